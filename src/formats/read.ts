import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { createInstance, type Instance } from '../core/instance.js';

/** Reads a file, or standard input for `-`. */
export async function readText(file: string): Promise<string> {
  return new TextDecoder().decode(file === '-' ? await buffer(process.stdin) : await readFile(file));
}

export async function readInstance(file: string): Promise<Instance> {
  return createInstance(JSON.parse(await readText(file)));
}
