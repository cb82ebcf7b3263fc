import { groupBy } from '../support/groups.js';
import { ascending } from '../support/pattern.js';
import { partsOf } from './chain.js';
import { type BlockPlan, NONE, PlanBuilder } from './plan.js';
import type { BlockPath } from './relaxation.js';
import type { ShapeTable } from './shapes.js';

// From a set of shapes to a program, where the paths are few enough to list. Each segment of a path takes its cheapest
// split, and among equals the shape of the highest priority. Segments that are needed together and split alike share a
// product, as far as they are all the pairs of some first parts and some second parts.

/** The segment without edges. */
const EMPTY = 0;
/** Writing a sum of segments takes as long as looking at so many splits. */
const SUM_WORK = { once: 400, perSegment: 100 };

export class Segments {
  /** The shapes that the latest `split` uses. */
  used: number[] = [];
  /** The work done so far, in splits looked at. */
  work = 0;
  /** The splits of segment `s` are those from `firsts[s]` up to `firsts[s + 1]`. Parts come before their wholes. */
  private readonly firsts = [0, 0];
  private readonly shapes: number[] = [];
  private readonly earlies: number[] = [];
  private readonly lates: number[] = [];
  /** The edge of a segment that is a given block. It has no splits. */
  private readonly blocks = new Map<number, number>();
  /** The whole paths of each block of the Jacobian. */
  private readonly results: number[][];
  private readonly costs: Float64Array;
  private readonly choices: Int32Array;

  constructor(
    readonly table: ShapeTable,
    paths: readonly BlockPath[],
  ) {
    const { from, to, given } = table.graph;
    const numbers = new Map<number, number>();
    const wholes = paths.map((path) => {
      const ids = Array.from({ length: path.length + 1 }, () => new Int32Array(path.length + 1));
      for (let end = 1; end <= path.length; end++) {
        for (let start = end - 1; start >= 0; start--) {
          const key = ids[start][end - 1] * from.length + path[end - 1];
          ids[start][end] = numbers.get(key) ?? numbers.size + 1;
          if (numbers.has(key)) continue;
          numbers.set(key, ids[start][end]);
          if (start === end - 1 && given[path[start]]) this.blocks.set(ids[start][end], path[start]);
          for (let split = start; split <= end && !this.blocks.has(ids[start][end]); split++) {
            const [early, late] = partsOf(start, split, end).map(([first, last]) => ids[first][last]);
            this.shapes.push(table.along(path, start, split, end));
            this.earlies.push(early);
            this.lates.push(late);
          }
          this.firsts.push(this.shapes.length);
        }
      }
      return { id: ids[0][path.length], ends: `${from[path[0]]} ${to[path[path.length - 1]]}` };
    });
    this.results = groupBy(wholes, ({ ends }) => ends).map((group) => group.map(({ id }) => id));
    this.costs = new Float64Array(numbers.size + 1);
    this.choices = new Int32Array(numbers.size + 1);
  }

  /** Chooses the split of each segment, as `bracket` would. Returns the full cost of the shapes in use. */
  split(prices: Float64Array, priorities: Float64Array, overlap: number): number {
    const { firsts, shapes, earlies, lates, costs, choices } = this;
    for (let segment = 1; segment < costs.length; segment++) {
      let [least, best] = [0, NONE];
      for (let split = firsts[segment]; split < firsts[segment + 1]; split++) {
        const early = costs[earlies[split]];
        const late = costs[lates[split]];
        const cost =
          prices[shapes[split]] + (early > late ? early + (1 - overlap) * late : late + (1 - overlap) * early);
        if (best === NONE || cost < least || (cost === least && priorities[shapes[split]] > priorities[shapes[best]])) {
          least = cost;
          best = split;
        }
      }
      costs[segment] = least;
      choices[segment] = best;
    }
    this.work += shapes.length + costs.length;
    if (this.results.some((wholes) => wholes.some((whole) => costs[whole] === Infinity))) return Infinity;
    const isNeeded = new Uint8Array(costs.length);
    const isUsed = new Uint8Array(prices.length);
    for (const wholes of this.results) for (const whole of wholes) isNeeded[whole] = 1;
    this.used = [];
    for (let segment = costs.length - 1; segment > EMPTY; segment--) {
      const split = choices[segment];
      if (!isNeeded[segment] || split === NONE) continue;
      isNeeded[earlies[split]] = isNeeded[lates[split]] = 1;
      if (!isUsed[shapes[split]]) this.used.push(shapes[split]);
      isUsed[shapes[split]] = 1;
    }
    return this.used.reduce((sum, shape) => sum + this.table.shapes[shape].cost, 0);
  }

  /** The program of the latest `split`. */
  plan(): BlockPlan {
    const { shapes, earlies, lates, choices, blocks, table } = this;
    const builder = new PlanBuilder(table.graph);
    const values = new Map<string, number>();
    const once = (key: string, make: () => number) => {
      if (!values.has(key)) values.set(key, make());
      return values.get(key) as number;
    };
    const productsOf = (splits: number[]) => {
      const rows = groupBy(splits, (split) => earlies[split]).map((row) => ({
        early: earlies[row[0]],
        late: row.map((split) => lates[split]).sort(ascending),
      }));
      return groupBy(rows, ({ late }) => late.join()).map((rectangle) => {
        const [shape, early, late] = [
          shapes[splits[0]],
          rectangle.map((row) => row.early).sort(ascending),
          rectangle[0].late,
        ];
        return once(`${shape} ${early} ${late}`, () => builder.perform(table.shapes[shape], sumOf(late), sumOf(early)));
      });
    };
    const sumOf = (segments: number[]): number =>
      once(segments.join(), () => {
        if (segments[0] === EMPTY) return NONE;
        this.work += SUM_WORK.once + SUM_WORK.perSegment * segments.length;
        const splits = segments.map((segment) => choices[segment]).filter((split) => split !== NONE);
        const terms = [
          ...segments.flatMap((segment) => blocks.get(segment) ?? []),
          ...groupBy(splits, (split) => shapes[split]).flatMap(productsOf),
        ];
        return terms.reduce((sum, term) => builder.sum(sum, term));
      });
    return builder.build(this.results.map(sumOf));
  }
}
