import { writeFile } from 'node:fs/promises';

/** Prints a result, or saves it if a file is named. */
export async function emit(text: string, file?: string): Promise<void> {
  const whole = text.endsWith('\n') ? text : `${text}\n`;
  if (file === undefined || file === '-') process.stdout.write(whole);
  else await writeFile(file, whole);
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
