import { type Formulate, ModelOverflow, type ModelTerm } from '../../ilp/model.js';
import { holdersOf } from '../../support/groups.js';
import { type Pattern, transpose } from '../../support/pattern.js';
import type { Biclique, Partition } from './partition.js';

/** The terms are collected before the model sees them, so it cannot refuse them in time itself. */
const MAX_TERMS = 2_000_000;

/**
 * Set partitioning: a variable for each biclique and an equation for each one. Unlike a model that assigns cells to
 * numbered bicliques, it has no symmetry. A biclique of a single row may as well take that whole row from the others,
 * so no part of a row is listed.
 */
export function bicliqueModel(pattern: Pattern): Formulate<Partition> {
  return (model) => {
    model.notes.push('Biclique partition. x_i: biclique i is taken. Each edge has an equation.');
    const bicliques: Biclique[] = [];
    const holders = pattern.rows.map((row) => new Map(row.map((column) => [column, [] as ModelTerm[]])));
    let terms = 0;
    for (const { rows, columns } of bicliquesOf(pattern)) {
      terms += rows.length * columns.length;
      if (terms > MAX_TERMS) throw new ModelOverflow();
      const taken: ModelTerm = [1, model.binary(`x_${bicliques.push({ rows, columns })}`, 1)];
      for (const row of rows) for (const column of columns) holders[row].get(column)?.push(taken);
    }
    for (const row of holders) for (const equation of row.values()) model.constrain(equation, '=', 1);
    return { decode: (values) => bicliques.filter((_, variable) => values[variable] === 1) };
  };
}

function* bicliquesOf(pattern: Pattern): Generator<Biclique> {
  const inColumn = transpose(pattern).rows;
  if (inColumn.some(({ length }) => 2 ** length > MAX_TERMS)) throw new ModelOverflow();
  const widest = pattern.rows.flatMap((columns, row) => (columns.length > 0 ? [{ rows: [row], columns }] : []));
  for (const { rows, columns } of widest) {
    for (const chosen of rows.length === 1 ? [columns] : subsetsOf(columns)) yield { rows, columns: chosen };
    const common = holdersOf(columns, (column) => inColumn[column].filter((row) => row > rows[rows.length - 1]));
    for (const [row, shared] of common) widest.push({ rows: [...rows, row], columns: shared });
  }
}

/** All but the empty one. */
function* subsetsOf(items: readonly number[]): Generator<number[]> {
  const subsets: number[][] = [[]];
  for (const item of items) {
    for (const subset of subsets.slice()) yield subsets[subsets.push([...subset, item]) - 1];
  }
}
