// Which seeds share a vector. A sweep does an edge once for each vector that reaches it, so seeds that reach the same
// edges belong together. Two seeds that reach no common result may even share a lane, as in the colouring of Curtis,
// Powell and Reid. Against that stands the storing: a vector of neighbours is stored at once, any other lane by lane.
import type { Random } from '../../src/core/random.js';

/** The price of storing a vector at once, and of storing one lane of it. */
const STORE = { vector: 1, lane: 1.6 };
const MOVES_PER_SEED = 150;
const MOST_MOVES = 6000;
/** The starting temperature, as a share of the first price. */
const WARMTH = 0.01;

/** For each lane, its seeds. */
export type Group = readonly (readonly number[])[];

/** The seeds that reach a vertex, as bits, with the edges that leave all such vertices and the results among them. */
export interface ReachClass {
  readonly seeds: bigint;
  edges: number;
  results: number;
}

export const maskOf = (seeds: readonly number[]): bigint =>
  seeds.reduce((mask, seed) => mask | (1n << BigInt(seed)), 0n);

/** `areNeighbours` says that the results for consecutive seeds lie next to each other. */
export function chooseGroups(
  count: number,
  width: number,
  classes: readonly ReachClass[],
  areNeighbours: boolean,
  random: Random,
): { groups: Group[]; stores: number } {
  const seeds = Array.from({ length: count }, (_, seed) => seed);
  const reached = seeds.map((seed) => [...classes.keys()].filter((c) => (classes[c].seeds >> BigInt(seed)) & 1n));
  const hits = new Int32Array(classes.length);
  const priceOf = (group: Group, edgePrice = 1) => {
    const touched: number[] = [];
    for (const lane of group)
      for (const seed of lane) for (const c of reached[seed]) if (hits[c]++ === 0) touched.push(c);
    const isRun = areNeighbours && group.every((lane, i) => lane.length === 1 && lane[0] === group[0][0] + i);
    let price = 0;
    for (const c of touched) {
      price += edgePrice * classes[c].edges + classes[c].results * (isRun ? STORE.vector : hits[c] * STORE.lane);
      hits[c] = 0;
    }
    return price;
  };
  const groupOf = (run: readonly number[]): Group =>
    Array.from({ length: width }, (_, lane) => run.slice(lane, lane + 1));

  // The best way to cut the seeds into runs, by dynamic programming.
  const cuts = [{ price: 0, groups: [] as Group[] }];
  for (let end = 1; end <= count; end++) {
    const ways = seeds.slice(Math.max(0, end - width), end).map((begin) => {
      const group = groupOf(seeds.slice(begin, end));
      return { price: cuts[begin].price + priceOf(group), groups: [...cuts[begin].groups, group] };
    });
    cuts.push(ways.reduce((a, b) => (b.price < a.price ? b : a)));
  }

  const areApart = (a: number, b: number) => !reached[a].some((c) => (classes[c].seeds >> BigInt(b)) & 1n);
  const groups = [...cuts[count].groups, groupOf([])];
  let { price } = cuts[count];
  let best = cuts[count];
  const moves = Math.min(MOST_MOVES, MOVES_PER_SEED * count);
  for (let move = 0; move < moves; move++) {
    const [g, h, i, j] = [groups.length, groups.length, width, width].map((bound) => random.below(bound));
    const [from, to] = [groups[g][i], groups[h][j]];
    if (g === h || from.length === 0) continue;
    const seed = random.pick(from);
    const joins = random.below(2) === 0 && to.every((other) => areApart(seed, other));
    const first = groups[g].with(i, joins ? from.filter((other) => other !== seed) : to);
    const second = groups[h].with(j, joins ? [...to, seed] : from);
    const change = priceOf(first) + priceOf(second) - priceOf(groups[g]) - priceOf(groups[h]);
    if (change > -Math.log(random.fraction()) * WARMTH * cuts[count].price * (1 - move / moves)) continue;
    [groups[g], groups[h]] = [first, second];
    price += change;
    if (price < best.price - 1e-6) best = { price, groups: [...groups] };
  }
  const chosen = best.groups.filter((group) => group.flat().length > 0);
  return { groups: chosen, stores: chosen.reduce((sum, group) => sum + priceOf(group, 0), 0) };
}
