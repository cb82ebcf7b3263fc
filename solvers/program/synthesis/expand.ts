import { nodeOf } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import { type LeafNetwork, networkOf } from '../../entries/network.js';
import { type Meter, requireRoom } from './meter.js';
import { cancelled, Monomials, type Polynomial, sorted } from './polynomial.js';

/** The iterations that each piece of work takes. */
const WORK = { scan: 0.02, sum: 0.5, term: 0.2 };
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

/** The entries of one input. One that is too large is undefined. */
export interface ExpandedColumn {
  readonly input: number;
  readonly entries: readonly (readonly [output: number, entry: Polynomial | undefined])[];
}

/** Baur's formula: each entry as the sum over its paths. If terms may `cancel` they do, and zeros are left out. */
export function expand(dag: Dag, cancel: boolean, meter: Meter): Expansion {
  requireRoom(dag.from.length + dag.labels.operator.length <= MAX_EDGES);
  const monomials = new Monomials(dag.labels.leaves, meter);
  const rows: number[] = [];
  const columns: number[] = [];
  const entries: Polynomial[] = [];
  for (const column of expandColumns(networkOf(dag), cancel, monomials, meter)) {
    for (const [output, entry] of column.entries) {
      requireRoom(entry !== undefined && monomials.variablesIn(entry).length <= MAX_VARIABLES);
      rows.push(output);
      columns.push(column.input);
      requireRoom(entries.push(entry) <= MAX_ENTRIES);
    }
  }
  return { rows: Int32Array.from(rows), columns: Int32Array.from(columns), entries, monomials };
}

export function* expandColumns(
  { size, sources, targets, from, to, label }: LeafNetwork,
  cancel: boolean,
  monomials: Monomials,
  meter: Meter,
): Generator<ExpandedColumn> {
  const terms = label.map((literal) => monomials.termOf(literal < 2 ? [] : [nodeOf(literal)]) | (literal & 1));
  for (const input of sources) {
    meter.book(WORK.scan * (size + from.length));
    const sums: (Polynomial | undefined)[] = new Array(size).fill([]).with(input, [0]);
    terms.forEach((term, edge) => {
      const [before, present] = [sums[from[edge]], sums[to[edge]]];
      if (before?.length === 0) return;
      sums[to[edge]] = undefined;
      if (!before || !present) return;
      const sum = sorted([...present, ...monomials.product(before, [term])]);
      meter.book(WORK.sum + WORK.term * sum.length);
      const fits = sum.length <= MAX_TERMS && sum.every((term) => monomials.degree(term) <= MAX_DEGREE);
      if (fits) sums[to[edge]] = cancel ? cancelled(sum) : sum;
    });
    const entries = Array.from(targets, (output) => [output, sums[output]] as const);
    yield { input, entries: entries.filter(([, entry]) => entry?.length !== 0) };
  }
}
