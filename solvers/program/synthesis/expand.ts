import { nodeOf } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import { networkOf } from '../bounds/network.js';
import { type Meter, requireRoom } from './meter.js';
import { cancelled, Monomials, type Polynomial, sorted } from './polynomial.js';

/** Past these sizes no search would end, so the entries are not even written out. */
const MAX_TERMS = 256;
const MAX_DEGREE = 256;
const MAX_VARIABLES = 128;
const MAX_ENTRIES = 400;
const MAX_EDGES = 1000;

export interface Expansion {
  readonly rows: Int32Array;
  readonly columns: Int32Array;
  readonly entries: readonly Polynomial[];
  readonly monomials: Monomials;
}

/** Baur's formula: each entry as the sum over its paths. If terms may `cancel` they do, and zeros are left out. */
export function expand(dag: Dag, cancel: boolean, meter: Meter): Expansion {
  requireRoom(dag.from.length + dag.labels.operator.length <= MAX_EDGES);
  const monomials = new Monomials(dag.labels.leaves, meter);
  const { from, to, label } = networkOf(dag);
  const terms = label.map((literal) => monomials.termOf(literal < 2 ? [] : [nodeOf(literal)]) | (literal & 1));
  const rows: number[] = [];
  const columns: number[] = [];
  const entries: Polynomial[] = [];
  for (const input of dag.inputs) {
    const sums: Polynomial[] = new Array(dag.size).fill([]).with(input, [0]);
    terms.forEach((term, edge) => {
      if (sums[from[edge]].length === 0) return;
      const sum = sorted([...sums[to[edge]], ...monomials.product(sums[from[edge]], [term])]);
      sums[to[edge]] = cancel ? cancelled(sum) : sum;
      meter.book(0.5 + 0.2 * sum.length);
      requireRoom(sum.length <= MAX_TERMS && sum.every((term) => monomials.degree(term) <= MAX_DEGREE));
    });
    for (const output of dag.outputs.filter((vertex) => sums[vertex].length > 0)) {
      requireRoom(monomials.variablesIn(sums[output]).length <= MAX_VARIABLES);
      rows.push(output);
      columns.push(input);
      requireRoom(entries.push(sums[output]) <= MAX_ENTRIES);
    }
  }
  return { rows: Int32Array.from(rows), columns: Int32Array.from(columns), entries, monomials };
}
