import { fstatSync, type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { destinationOf } from '../core/files.js';
import { instanceFiles, isResultsFile } from '../index.js';

/** Refuses, before any work is done, files that cannot be written, or that hold an input or the results of a batch. */
export async function checkDestinations(destinations: readonly string[], inputs: readonly string[]): Promise<void> {
  const taken = new Set<string>();
  for (const file of destinations.filter((name) => name !== '-')) {
    const { path, mode, isStream } = await destinationOf(file);
    if (isStream) continue;
    if (taken.has(resolve(path))) throw new InputError(`${file} is named for two results`);
    taken.add(resolve(path));
    if (mode === undefined) continue;
    const { ino, dev } = statSync(path);
    if ((await statsOf(inputs)).some((input) => input.ino === ino && input.dev === dev)) {
      throw new InputError(`writing ${file} would overwrite the input: name another file`);
    }
    if (await isResultsFile(path)) {
      throw new InputError(`writing ${file} would overwrite the results of a batch: name another file`);
    }
  }
}

/** An input that is missing is left to its reader, who says so. */
async function statsOf(inputs: readonly string[]): Promise<Stats[]> {
  const files = await Promise.all(inputs.map((input) => instanceFiles([input]).catch(() => [])));
  return files
    .flat()
    .flatMap((file) => (file === '-' ? fstatSync(0) : statSync(file, { throwIfNoEntry: false })) ?? []);
}
