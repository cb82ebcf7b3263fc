import { expect } from 'vitest';
import { Random } from '../../src/core/random.js';
import { createInstance, solve } from '../../src/index.js';

// Small instances of the combinatorial problems as rows of bit masks, and their optima by brute force.

export const bitsOf = (mask) => [...Array(32 - Math.clz32(mask)).keys()].filter((bit) => (mask >> bit) & 1);

export function randomMasks(seed, height, width, density = 0.55) {
  const random = new Random(seed);
  const mask = () => [...Array(width).keys()].reduce((sum, bit) => sum | (+(random.fraction() < density) << bit), 0);
  return Array.from({ length: height }, mask);
}

/** Every list of three masks of three bits, up to the order of the masks and of the bits. */
export function allTriples() {
  const orders = ['012', '021', '102', '120', '201', '210'];
  const renamed = (mask, order) => bitsOf(mask).reduce((sum, bit) => sum | (1 << order[bit]), 0);
  const forms = (masks) =>
    orders.map((order) =>
      masks
        .map((mask) => renamed(mask, order))
        .sort()
        .join(),
    );
  return [...allMasks(3, 3)].filter((masks) => forms(masks).sort()[0] === masks.join());
}

/** Every list of `height` masks in ascending order, repeats included. */
function* allMasks(height, width, least = 0) {
  if (height === 0) return yield [];
  for (let mask = least; mask < 2 ** width; mask++) {
    for (const rest of allMasks(height - 1, width, mask)) yield [mask, ...rest];
  }
}

export const ensembleOf = (masks) =>
  createInstance({ problem: 'ensemble', sets: masks.map((mask) => bitsOf(mask).map((bit) => `e${bit}`)) });

export const bicliqueOf = (masks) =>
  createInstance({
    problem: 'biclique',
    rows: masks.map((_, row) => `a${row}`),
    edges: masks.flatMap((mask, row) => bitsOf(mask).map((bit) => [`a${row}`, `b${bit}`])),
  });

/** Only the bits below the diagonal count. */
export const coverOf = (masks) =>
  createInstance({
    problem: 'vertex-cover',
    vertices: masks.map((_, vertex) => `v${vertex}`),
    edges: masks.flatMap((mask, vertex) => bitsOf(mask % 2 ** vertex).map((bit) => [`v${bit}`, `v${vertex}`])),
  });

/** Tries every split of the largest set that is still to be built. */
export function fewestUnions(masks) {
  const known = new Map();
  const fewest = (sets) => {
    const [largest, ...rest] = [...new Set(sets)].filter((set) => set & (set - 1)).sort((a, b) => b - a);
    if (largest === undefined) return 0;
    const key = `${largest} ${rest}`;
    if (known.has(key)) return known.get(key);
    let best = Infinity;
    for (let part = (largest - 1) & largest; part > (largest ^ part); part = (part - 1) & largest) {
      best = Math.min(best, 1 + fewest([...rest, part, largest ^ part]));
    }
    known.set(key, best);
    return best;
  };
  return fewest(masks);
}

/** Tries every biclique that holds the first one. */
export function fewestBicliques(masks, known = new Map()) {
  const first = masks.findIndex((mask) => mask !== 0);
  if (first < 0) return 0;
  const key = masks.toSorted().join();
  if (known.has(key)) return known.get(key);
  let best = Infinity;
  const row = masks[first];
  for (let columns = row; columns > 0; columns = (columns - 1) & row) {
    if (!(columns & row & -row)) continue;
    const able = masks.reduce((rows, mask, i) => rows | (+((mask & columns) === columns) << i), 0);
    for (let rows = able; rows > 0; rows = (rows - 1) & able) {
      const rest = masks.map((mask, i) => ((rows >> i) & 1 ? mask ^ columns : mask));
      if ((rows >> first) & 1) best = Math.min(best, 1 + fewestBicliques(rest, known));
    }
  }
  known.set(key, best);
  return best;
}

export function fewestVertices(masks) {
  const covers = (cover) => masks.every((mask, vertex) => (cover >> vertex) & 1 || !((mask % 2 ** vertex) & ~cover));
  return Math.min(...[...Array(2 ** masks.length).keys()].filter(covers).map((cover) => bitsOf(cover).length));
}

export const patternOf = (masks, width) => ({ width, rows: masks.map(bitsOf) });

/** Solves on this thread, repeatably. */
export const solveNow = (instance, options = {}) => solve(instance, { threads: 1, iterations: 300_000, ...options });

/** Each method's bound and witness enclose the optimum, and those of the exact ones meet. */
export async function expectOptimum(instance, optimum, heuristics, exact) {
  for (const method of heuristics) {
    const { lowerBound, size } = await solveNow(instance, { method, iterations: 3000 });
    expect(lowerBound, method).toBeLessThanOrEqual(optimum);
    expect(size, method).toBeGreaterThanOrEqual(optimum);
  }
  for (const method of exact) {
    expect(await solveNow(instance, { method }), method).toMatchObject({
      size: optimum,
      optimal: true,
      stopped: 'proven',
    });
  }
}
