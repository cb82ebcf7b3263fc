import type { Budget } from '../../src/core/budget.js';
import { AT_HAND, type Bracketing, partsOf, pathOf, pricesAlong } from './chain.js';
import type { BlockGraph } from './graph.js';

// Märtens and Naumann's dynamic programme for a chain on several processors: the two sides of a product run in
// turn on all of them, or side by side on a part each. It is a heuristic, as a processor that is done could help out.

const STEPS_PER_MICROSECOND = 100;
const MOST_CELLS = 20_000_000;

/** The bracketing of a graph that is one path, if the budget allows for it. */
export function bracketInParallel(graph: BlockGraph, processors: number, budget: Budget): Bracketing | undefined {
  const path = pathOf(graph);
  const price = pricesAlong(graph, path);
  const [width, depth] = [path.length + 1, processors + 1];
  const work = (path.length ** 3 * processors) / 6 / STEPS_PER_MICROSECOND;
  if (work > budget.iterationsLeft || width ** 2 * depth > MOST_CELLS) return undefined;
  const times = new Float64Array(width ** 2 * depth);
  const splits = new Int32Array(times.length).fill(AT_HAND);
  /** The processors of the earlier side, or 0 if the sides take turns. */
  const shares = new Int32Array(times.length);
  const cellOf = ([start, end]: [number, number]) => (start * width + end) * depth;

  for (let end = 1; end < width; end++) {
    for (let start = graph.given[path[end - 1]] ? end - 2 : end - 1; start >= 0; start--) {
      const whole = cellOf([start, end]);
      times.fill(Infinity, whole, whole + depth);
      for (let split = start; split <= end; split++) {
        const early = cellOf([start, Math.min(split, end - 1)]);
        const late = cellOf([Math.max(split, start + 1), end]);
        const cost = price(start, split, end);
        // Each further processor goes to the slower side.
        for (let count = 1, share = 1; count <= processors; count++) {
          if (count > 2 && times[early + share] > times[late + count - 1 - share]) share++;
          const inTurn = times[early + count] + times[late + count];
          const beside = count > 1 ? Math.max(times[early + share], times[late + count - share]) : Infinity;
          if (cost + Math.min(inTurn, beside) >= times[whole + count]) continue;
          times[whole + count] = cost + Math.min(inTurn, beside);
          splits[whole + count] = split;
          shares[whole + count] = beside < inTurn ? share : 0;
        }
      }
    }
    if (!budget.spend((3 * work * end ** 2) / path.length ** 3)) return undefined;
  }

  const chosen = new Map<number, number>();
  const descend = (part: [number, number], count: number) => {
    const [split, share] = [splits[cellOf(part) + count], shares[cellOf(part) + count]];
    chosen.set(cellOf(part), split);
    if (split === AT_HAND) return;
    const [early, late] = partsOf(part[0], split, part[1]);
    descend(early, share || count);
    descend(late, count - share);
  };
  descend([0, path.length], processors);
  return {
    cost: times[cellOf([0, path.length]) + processors],
    splitOf: (...part) => chosen.get(cellOf(part)) as number,
  };
}
