import { stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../core/errors.js';

/** Refuses, before any work is done, a destination that cannot be written or that is the input itself. */
export async function checkDestination(out: unknown, input: unknown): Promise<void> {
  if (typeof out !== 'string' || out === '-') return;
  const [folder, target, source] = await Promise.all(
    [dirname(out), out, String(input)].map((path) => stat(path).catch(() => undefined)),
  );
  if (!folder?.isDirectory()) throw new InputError(`--out: there is no folder ${dirname(out)}`);
  if (target?.isFile() && target.ino === source?.ino && target.dev === source.dev) {
    throw new InputError(`--out would overwrite the input ${out}`);
  }
}

/** Prints a result, whole or in pieces, or saves it if a file is named. */
export async function emit(text: string | Iterable<string>, file?: string): Promise<void> {
  const pieces = withFinalNewline(typeof text === 'string' ? [text] : text);
  if (file === undefined || file === '-') for (const piece of pieces) process.stdout.write(piece);
  else await writeFile(file, pieces);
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
