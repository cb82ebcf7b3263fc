import { createInstance, type Instance, type InstanceData } from '../core/instance.js';
import { inFile, readText } from './files.js';
import { parseJson } from './json-reader.js';
import type { ReadOptions } from './options.js';

/** Reads any JSON file, such as a solution. */
export async function readJson(file: string): Promise<unknown> {
  const text = await readText(file);
  return inFile(file, () => parseJson(text));
}

export async function readInstance(file: string, _options: ReadOptions = {}): Promise<Instance> {
  const data = await readJson(file);
  return inFile(file, () => createInstance(data as InstanceData));
}
