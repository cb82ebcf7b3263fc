import { closeSync, openSync, readSync } from 'node:fs';
import { faultIn } from '../core/files.js';
import { checkLength } from './limits.js';

const CHUNK_BYTES = 2 ** 20;

/** The lines of a text file of any length, read as they are asked for. One line has the limit of a whole file. */
export function* readLines(file: string): Generator<string> {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  const decoder = new TextDecoder();
  let descriptor: number | undefined;
  let rest = '';
  try {
    descriptor = file === '-' ? 0 : openSync(file, 'r');
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      const lines = decoder.decode(chunk.subarray(0, size), { stream: true }).split(/\r\n?|\n/);
      lines[0] = rest + lines[0];
      rest = lines.pop() as string;
      checkLength(rest.length);
      yield* lines;
    }
    yield rest;
  } catch (error) {
    throw faultIn(file, error as NodeJS.ErrnoException);
  } finally {
    if (descriptor) closeSync(descriptor);
  }
}
