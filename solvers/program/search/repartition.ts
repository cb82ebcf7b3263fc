import type { Search } from '../../../src/core/search.js';
import { type Partition, searchBicliques } from '../../combinatorial/biclique/index.js';
import { submit, type Task } from '../../space.js';
import { groupBy } from '../../support/groups.js';
import { ascending, onesOf } from '../../support/pattern.js';
import { startProgram } from '../anneal/anneal.js';
import { type Accumulation, programSpace } from '../space.js';
import { bilinearParts, type RankOneTerm, replacePart } from '../subtraction/bilinear.js';
import { Draft } from '../subtraction/draft.js';
import { type Form, identify } from '../subtraction/form.js';
import { regroup } from './regroup.js';

// Products of sums that are added up together are a bilinear form. If its matrix holds only zeros and ones, the ways to
// write it without subtraction are its partitions into bicliques, and the engine for those sees further than rewriting.

/** Rewriting finds the best form of fewer products by itself. */
const FEWEST_PRODUCTS = 8;
/** What the engine gets for one form: a share of what is left, and at most so many iterations for each pair of products. */
const ENGINE = { share: 0.3, cap: 200 };

export async function repartition(task: Task, search: Search<Accumulation>): Promise<void> {
  const start = startProgram(task, search);
  const { left, right, leaves } = start.program;
  // Forms add up their signed coefficients, which would let terms cancel.
  const hasSigns = [left, right].some((operands) => operands.some((literal) => literal & 1));
  if (task.minimize === 'additions' || hasSigns || !search.spend(leaves + left.length)) return;
  const draft = new Draft(start);
  for (const part of bilinearParts(draft, { late: false, open: true }, search.budget)) {
    const forms = groupBy([...part.keys()], ([, , uses]) => identify(uses).name);
    const terms: RankOneTerm[] = [];
    for (const form of forms) for (const term of await shorten(form, search)) terms.push(term);
    if (terms.length < part.size) replacePart(draft, part, terms);
  }
  if (!draft.edited) return;
  // The new factors share no additions yet, so they are judged only once they have been regrouped.
  const trial = search.fork<Accumulation>(1);
  submit(programSpace, task, trial, draft.finish());
  await regroup(task, trial);
  submit(programSpace, task, search, startProgram(task, trial));
}

/** The terms all have the same uses. */
async function shorten(terms: readonly RankOneTerm[], search: Search<Accumulation>): Promise<readonly RankOneTerm[]> {
  const isPlain = (form: Form) => [...form.values()].every((coefficient) => coefficient === 1);
  const ones = terms.reduce((sum, [a, b]) => sum + a.size * b.size, 0);
  if (terms.length < FEWEST_PRODUCTS || !terms.every(([a, b]) => isPlain(a) && isPlain(b))) return terms;
  if (!search.spend(ones)) return terms;
  const [lefts, rights] = [0, 1].map((side) => [...new Set(terms.flatMap((term) => [...term[side].keys()]))]);
  const columnOf = new Map(rights.map((node, column) => [node, column]));
  const rowOf = new Map(lefts.map((node) => [node, new Set<number>()]));
  for (const [a, b] of terms) {
    for (const row of a.keys()) for (const node of b.keys()) rowOf.get(row)?.add(columnOf.get(node) as number);
  }
  const pattern = { width: rights.length, rows: Array.from(rowOf.values(), (row) => [...row].sort(ascending)) };
  if (onesOf(pattern) < ones) return terms;

  const found = search.fork<Partition>(ENGINE.share, ENGINE.cap * terms.length ** 2);
  await searchBicliques(pattern, found);
  const partition = found.incumbent.best?.witness;
  if (!partition || partition.length >= terms.length) return terms;
  const formOf = (nodes: readonly number[], indexes: readonly number[]): Form =>
    new Map(indexes.map((i) => [nodes[i], 1]));
  return partition.map(({ rows, columns }) => [formOf(lefts, rows), formOf(rights, columns), terms[0][2]]);
}
