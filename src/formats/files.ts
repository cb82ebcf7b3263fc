import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { inFile } from '../core/files.js';
import { checkLength } from './limits.js';
import { formatOfFile } from './options.js';

/** Reads a file, or standard input for `-`, and stops as soon as it passes the limit on size. */
export function readText(file: string): Promise<string> {
  return inFile(file, async () => {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 20 })) {
      size += chunk.length;
      checkLength(size);
      chunks.push(chunk);
    }
    const bytes = Buffer.concat(chunks);
    // Excel's Unicode text and PowerShell's redirection write UTF-16, and mark it.
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      throw new InputError('not text in UTF-8: save it with that encoding');
    }
  });
}

/** Replaces each folder by the instance files in it and below it, sorted. A file that is named twice is listed once. */
export async function instanceFiles(paths: readonly string[]): Promise<string[]> {
  const lists: string[][] = [];
  for (const path of paths) {
    const isFolder = path !== '-' && (await inFile(path, () => stat(path))).isDirectory();
    const files = isFolder ? await inFile(path, () => filesBelow(path)) : [path];
    if (files.length === 0) throw new InputError(`${path}: the folder holds no instance files`);
    lists.push(files);
  }
  return [...new Set(lists.flat())];
}

async function filesBelow(folder: string): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) for (const file of await filesBelow(path)) files.push(file);
    else if (formatOfFile(path)) files.push(path);
  }
  return files.sort();
}
