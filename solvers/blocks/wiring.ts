import type { Search } from '../../src/core/search.js';
import { bracket, partsOf, type SplitPrice } from './chain.js';
import { type BlockPlan, NONE, PlanBuilder } from './plan.js';
import type { Dealing, ShapeRelaxation } from './relaxation.js';
import { offerPlan } from './schedule.js';

// The search of all block programs, for when the cheapest cover of the paths is not one. Sums are free, so a program is
// a set of products whose operands are lists of terms. Take a path that is not yet made, and try every way to make it,
// with old products or new ones. Operands only grow, so a path that is made twice stays so. Every program without waste
// is reached: follow its own bracketing of each path.

/** The iterations for a step and for counting a path, and the passes of the relaxation that a bound is worth. */
const WORK = { step: 2, count: 5, bound: 20 };

/** A given edge or a product. */
type WiredTerm = number | WiredProduct;

interface WiredProduct {
  readonly shape: number;
  readonly early: WiredTerm[];
  readonly late: WiredTerm[];
}

/** Needs all paths of the graph. Raises the bound if it finishes. */
export function searchWirings(relaxation: ShapeRelaxation, dealing: Dealing, search: Search<BlockPlan>): void {
  const { table, paths, work } = relaxation;
  const { shapes, graph } = table;
  const products = shapes.map((): WiredProduct[] => []);
  const results = new Map<string, WiredTerm[]>();
  const resultOf = paths.map((path) => {
    const ends = `${graph.from[path[0]]} ${graph.to[path[path.length - 1]]}`;
    return results.set(ends, results.get(ends) ?? []).get(ends) as WiredTerm[];
  });
  let cost = 0;

  /** How often the terms make a part of a path. */
  const count = (path: readonly number[], [start, end]: [number, number], terms: readonly WiredTerm[]): number => {
    if (start === end) return 1;
    let sum = end - start === 1 && terms.includes(path[start]) ? 1 : 0;
    for (let split = start; split <= end; split++) {
      const shape = table.along(path, start, split, end);
      const [early, late] = partsOf(start, split, end);
      for (const term of products[shape]) {
        if (terms.includes(term)) sum += count(path, early, term.early) * count(path, late, term.late);
      }
    }
    return sum;
  };

  // The shapes that have no product yet must still be paid for, so their shares bound what is to come.
  const isPromising = () => {
    const rest = paths.reduce((sum, path, index) => {
      const share = relaxation.shareOf(dealing, index);
      const price: SplitPrice = (...split) => (products[table.along(path, ...split)].length > 0 ? 0 : share(...split));
      return sum + bracket(path.length, price, (factor) => graph.given[path[factor]]).cost;
    }, 0);
    return search.spend(WORK.bound * work) && cost + Math.ceil(rest / dealing.scale) < search.incumbent.cutoff;
  };

  const withTerm = (terms: WiredTerm[], term: WiredTerm, then: () => undefined): undefined => {
    if (terms.includes(term)) return then();
    terms.push(term);
    then();
    terms.pop();
  };

  const make = (
    path: readonly number[],
    [start, end]: [number, number],
    terms: WiredTerm[],
    then: () => undefined,
  ): undefined => {
    if (!search.spend(WORK.step)) return;
    if (count(path, [start, end], terms) > 0) return then();
    if (end - start === 1 && graph.given[path[start]]) return withTerm(terms, path[start], then);
    for (const isNew of [false, true]) {
      for (let split = start; split <= end; split++) {
        const shape = table.along(path, start, split, end);
        const [early, late] = partsOf(start, split, end);
        const use = (product: WiredProduct) =>
          withTerm(terms, product, () => make(path, early, product.early, () => make(path, late, product.late, then)));
        if (!isNew) for (const product of [...products[shape]]) use(product);
        else if (cost + shapes[shape].cost < search.incumbent.cutoff) {
          const product = { shape, early: [], late: [] };
          products[shape].push(product);
          cost += shapes[shape].cost;
          if (isPromising()) use(product);
          cost -= shapes[shape].cost;
          products[shape].pop();
        }
      }
    }
  };

  const complete = (): undefined => {
    const counts = paths.map((path, index) => count(path, [0, path.length], resultOf[index]));
    if (!search.spend(WORK.count * paths.length) || counts.some((times) => times > 1)) return;
    const next = counts.indexOf(0);
    if (next >= 0) return make(paths[next], [0, paths[next].length], resultOf[next], complete);
    const builder = new PlanBuilder(graph);
    const values = new Map<WiredTerm, number>();
    const valueOfTerm = (term: WiredTerm): number => {
      if (typeof term === 'number') return term;
      if (!values.has(term)) values.set(term, builder.perform(shapes[term.shape], sum(term.late), sum(term.early)));
      return values.get(term) as number;
    };
    const sum = (terms: WiredTerm[]) => terms.map(valueOfTerm).reduce((a, b) => builder.sum(a, b), NONE);
    offerPlan(search, builder.build([...results.values()].map(sum)));
  };

  complete();
  if (search.spend(0)) search.incumbent.raise(search.incumbent.cutoff);
}
