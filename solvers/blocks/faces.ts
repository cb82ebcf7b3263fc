import type { Search } from '../../src/core/search.js';
import type { SplitPrice } from './chain.js';
import { BlockDual, type FaceState, keyOf } from './dual.js';
import type { BlockPlan } from './plan.js';
import type { Dealing, ShapeRelaxation } from './relaxation.js';
import { offerPlan } from './schedule.js';

const BYTES_PER_CHARACTER = 2;
/** The microseconds that a move takes for each path, and that a bracketing of one takes. */
const WORK = { move: 2, bracketing: 4 };

/**
 * Searches all face eliminations, and raises the bound if it finishes. The shares of the paths bound what is left of an
 * elimination as they bound the whole. The relaxation must have all paths.
 */
export function searchBlockFaces(
  relaxation: ShapeRelaxation,
  dealing: Dealing,
  search: Search<BlockPlan>,
  memory: number,
): void {
  const { paths, table } = relaxation;
  const dual = new BlockDual(table, paths);
  const shares = paths.map((_, path) => relaxation.shareOf(dealing, path));
  const visited = new Map<string, number>();
  let room = (memory * 2 ** 20) / BYTES_PER_CHARACTER;

  const visit = (state: FaceState): void => {
    const key = keyOf(state);
    if ((visited.get(key) ?? Infinity) <= state.cost) return;
    room -= key.length;
    if (room > 0) visited.set(key, state.cost);
    const plan = dual.plan(state);
    if (plan) offerPlan(search, plan);
    const children = [];
    for (const [cheapest] of dual.moves(state)) {
      if (!cheapest) continue;
      if (!search.spend((WORK.move + WORK.bracketing) * paths.length)) return;
      const child = dual.apply(state, cheapest);
      const rest = shares.reduce((sum, share, path) => sum + dual.rest(child, path, share), 0);
      children.push({ child, bound: child.cost + Math.ceil(rest / dealing.scale), luck: search.random.fraction() });
    }
    children.sort((a, b) => a.bound - b.bound || a.luck - b.luck);
    for (const { child, bound } of children) if (bound < search.incumbent.cutoff && search.spend(0)) visit(child);
  };
  visit(dual.start);
  if (search.spend(0)) search.incumbent.raise(search.incumbent.cutoff);
}

/**
 * Tries to do the products of a block program as a face elimination. It takes any step of a shape that the program still
 * has, after which each path can be finished with the others. If it gets stuck, it finishes by the cheapest steps.
 */
export function followProgram(dual: BlockDual, program: BlockPlan, search: Search<BlockPlan>): void {
  const { table, paths } = dual;
  const left = new Map<number, number>();
  const count = (shape: number, change: number) => left.set(shape, (left.get(shape) ?? 0) + change);
  for (const shape of table.shapesOf(program)) count(shape, 1);
  const prices = paths.map(
    (path): SplitPrice =>
      (start, split, end) => {
        const shape = table.along(path, start, split, end);
        return left.get(shape) ? 0 : table.shapes[shape].cost;
      },
  );
  const lack = (state: FaceState, limit: number) => {
    let sum = 0;
    for (let path = 0; path < paths.length && sum <= limit && search.spend(WORK.bracketing); path++) {
      sum += dual.rest(state, path, prices[path]);
    }
    return sum;
  };

  let [state, owed] = [dual.start, 0];
  while (search.spend(WORK.move * paths.length)) {
    const moves = search.random.shuffle([...dual.moves(state)].flat());
    if (moves.length === 0) break;
    let best = { state, shape: 0, owed: Infinity, regret: Infinity };
    for (const move of moves.sort((a, b) => Number(!left.get(a.shape)) - Number(!left.get(b.shape)))) {
      const { shape } = move;
      if (best.regret <= 0 || !search.spend(WORK.move * paths.length)) break;
      const isPlanned = (left.get(shape) ?? 0) > 0;
      const child = dual.apply(state, move);
      const price = isPlanned ? 0 : table.shapes[shape].cost;
      if (isPlanned) count(shape, -1);
      const next = lack(child, best.regret + owed - price);
      if (isPlanned) count(shape, 1);
      if (price + next - owed < best.regret) best = { state: child, shape, owed: next, regret: price + next - owed };
    }
    if (left.get(best.shape)) count(best.shape, -1);
    ({ state, owed } = best);
  }
  const plan = dual.plan(state);
  if (plan) offerPlan(search, plan);
}
