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

/** Prints a result, or saves it if a file is named. */
export async function emit(text: string, file?: string): Promise<void> {
  const parts = text.endsWith('\n') ? [text] : [text, '\n'];
  if (file === undefined || file === '-') for (const part of parts) process.stdout.write(part);
  else await writeFile(file, parts);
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
