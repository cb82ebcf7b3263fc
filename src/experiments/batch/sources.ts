import { createHash } from 'node:crypto';
import { basename, isAbsolute, join, normalize, relative, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { instanceFiles, readText } from '../../formats/files.js';
import { type GenerateOptions, memberOf } from '../../generators/generate.js';
import { isResultsFile } from '../results/csv.js';
import { combinations, type Grid, readExperiment } from './experiment.js';

/** An instance that is not yet read or generated. */
export interface InstanceSource {
  /** What its rows call it. */
  readonly name: string;
  /** The same wherever its folder lies, so that a batch can be resumed from another folder or machine. */
  readonly identity: string;
  /** Its extension tells the format. */
  readonly file?: string;
  text(): string | Promise<string>;
}

export const SOLUTION_SUFFIX = '.solution.json';

/** The letter keeps a spreadsheet from taking it for a number. */
export function digest(text: string): string {
  return `h${createHash('sha256').update(text).digest('hex').slice(0, 16)}`;
}

/** The instances among files and folders, by path. What experiments themselves leave in a folder is passed over. */
export async function listFiles(
  paths: readonly string[],
  base: string,
  skipped: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for (const path of paths) {
    if (path === '-') {
      names.set(path, path);
      continue;
    }
    for (const file of await instanceFiles([isAbsolute(path) ? path : join(base, path)])) {
      if (skipped.has(resolve(file)) || (await isOurs(file))) continue;
      names.set(resolve(file), isAbsolute(path) ? normalize(file) : relative(base, file));
    }
  }
  return names;
}

async function isOurs(file: string): Promise<boolean> {
  if (/\.(csv|tsv|txt)$/i.test(file)) return isResultsFile(file);
  return file.endsWith(SOLUTION_SUFFIX) || (await readExperiment(file).catch(() => undefined)) !== undefined;
}

/** A source for each path and name. Files with one name in different folders are told apart by their order. */
export function fileSources(names: ReadonlyMap<string, string>): Map<string, InstanceSource> {
  const namesakes = new Map<string, number>();
  const sources = new Map<string, InstanceSource>();
  for (const [path, name] of names) {
    const before = namesakes.get(basename(path)) ?? 0;
    namesakes.set(basename(path), before + 1);
    const renamed = (error: Error) => Promise.reject(new InputError(error.message.replace(path, () => name)));
    const text = () => readText(path).catch(renamed);
    sources.set(path, { name, identity: `${basename(path)}/${before}`, file: name, text });
  }
  return sources;
}

export function* familySources(families: readonly Grid[]): Generator<InstanceSource> {
  for (const grid of families) {
    for (const { family, ...parameters } of combinations(grid)) {
      const { name, build } = memberOf(family as string, parameters as GenerateOptions);
      yield { name, identity: name, text: () => JSON.stringify(build()) };
    }
  }
}
