import { InputError } from '../core/errors.js';
import { distinctNamesAt } from '../core/fields.js';
import type { EnsembleData } from '../instance/combinatorial.js';
import { cellText, faultAt, formatTable, type Table } from './table.js';

/** One set a line, with or without braces round it. */
export function readSets({ rows }: Table): EnsembleData {
  const sets = rows.map((row) => {
    const cells = [...row.cells];
    if (cells[0].startsWith('{')) {
      const last = cells.length - 1;
      if (!cells[last].endsWith('}')) throw faultAt(row, 'the brace is not closed');
      cells[last] = cells[last].slice(0, -1).trim();
      cells[0] = cells[0].slice(1).trim();
    }
    return distinctNamesAt(cells.filter(Boolean).map(cellText), `line ${row.line}`);
  });
  return { problem: 'ensemble', sets };
}

export function writeSets({ sets, ...declared }: EnsembleData, delimiter: string): Promise<string> {
  if (sets.some((set) => set.length === 0)) throw new InputError('a line cannot hold an empty set: use json');
  return formatTable(delimiter, declared, sets);
}
