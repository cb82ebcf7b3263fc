import { createWriteStream, fstatSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { faultIn, saveFile } from '../core/files.js';

/** Prints a result, whole or in pieces, or saves it if a file is named. */
export async function emit(text: string | Iterable<string>, file?: string): Promise<void> {
  const pieces = withFinalNewline(typeof text === 'string' ? [text] : text);
  if (file !== undefined && file !== '-') return saveFile(file, pieces);
  // Into a file, Node's own standard output takes a write that a full disk cuts short for a success.
  const output: Writable = fstatSync(1).isFile() ? createWriteStream('', { fd: 1, autoClose: false }) : process.stdout;
  // The callback of the write gets the error as well.
  output.once('error', () => {});
  for (const piece of pieces) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) => output.write(piece, done));
    // A reader such as `head` may close the pipe early.
    if (error?.code === 'EPIPE') return;
    if (error) throw faultIn('standard output', error);
  }
}

function* withFinalNewline(pieces: Iterable<string>): Generator<string> {
  let last = '';
  for (last of pieces) yield last;
  if (!last.endsWith('\n')) yield '\n';
}

/** Aligns rows of cells: the first column to the left, and the others as asked. */
export function table(rows: readonly (readonly (string | number)[])[], align: 'left' | 'right' = 'right'): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, String(cell).length);
  const pad = (cell: string | number, i: number) =>
    i === 0 || align === 'left' ? String(cell).padEnd(widths[i]) : String(cell).padStart(widths[i]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
