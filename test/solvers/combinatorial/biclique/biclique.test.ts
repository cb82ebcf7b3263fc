import { expect, test } from 'vitest';
import { greedyFoolingSet, rankBound } from '../../../../solvers/combinatorial/biclique/bounds.js';
import { branchOnCells } from '../../../../solvers/combinatorial/biclique/branch.js';
import { searchFoolingSet } from '../../../../solvers/combinatorial/biclique/fooling.js';
import { Waste } from '../../../../solvers/combinatorial/biclique/waste.js';
import { PRIME, rank } from '../../../../solvers/support/modular.js';
import { Budget } from '../../../../src/core/budget.js';
import { Random } from '../../../../src/core/random.js';
import { Search } from '../../../../src/core/search.js';
import { createInstance, generate } from '../../../../src/index.js';
import { example, seeds } from '../../../support/graphs.js';
import {
  bicliqueOf,
  expectOptimum,
  fewestBicliques,
  patternOf,
  randomMasks,
  solveNow,
} from '../../../support/patterns.js';

/** Pairs of rows that add up to the same row. The optimum of such a matrix often exceeds its rank. */
function splitRows(seed, pairs, others, width) {
  const [whole] = randomMasks(-seed, 1, width, 0.8);
  const masks = randomMasks(seed, pairs + others, width, 0.5);
  return masks.flatMap((mask, row) => (row < pairs ? [whole & mask, whole & ~mask] : [mask]));
}

const small = (seed) => (seed % 2 ? splitRows(seed, 2, 1, 5) : randomMasks(seed, 5, 5));
const rankOf = (masks, width) => rankBound(patternOf(masks, width), new Search());

test('every method agrees with brute force', async () => {
  for (const seed of seeds(50)) {
    const exact = ['auto', 'branch-and-bound', 'ilp'];
    await expectOptimum(bicliqueOf(small(seed)), fewestBicliques(small(seed)), ['greedy', 'anneal'], exact);
  }
});

test('branch and bound finds the optimum without a kernel or a start, and no bound exceeds it', () => {
  let aboveRank = 0;
  for (const seed of seeds(150)) {
    const [pattern, optimum, search] = [patternOf(small(seed), 5), fewestBicliques(small(seed)), new Search()];
    branchOnCells(pattern, search);
    expect([search.incumbent.best.count, search.incumbent.lowerBound]).toEqual([optimum, optimum]);
    expect(greedyFoolingSet(pattern, new Budget()).length).toBeLessThanOrEqual(optimum);
    expect(rankBound(pattern, new Budget())).toBeLessThanOrEqual(optimum);
    if (optimum > rankOf(small(seed), 5)) aboveRank++;
  }
  expect(aboveRank).toBeGreaterThan(10);
});

test('a fooling set proves a band matrix of rank 9, and none exceeds an optimum', async () => {
  const band = seeds(16).map((shift) => ((0xff << shift) | (0xff >> (16 - shift))) & 0xffff);
  await expectOptimum(bicliqueOf(band), 16, [], ['branch-and-bound']);
  for (const seed of seeds(40)) {
    const search = new Search(new Budget({ iterations: 2000 }));
    const cells = await searchFoolingSet(patternOf(small(seed), 5), search);
    expect(cells.length).toBeLessThanOrEqual(fewestBicliques(small(seed)));
  }
});

test('the waste of a rectangle is the change in rank plus one', () => {
  const seen = new Set();
  for (const seed of seeds(500)) {
    const random = new Random(seed);
    const masks = randomMasks(seed, 4, 4);
    const [rows, columns] = [1 + random.below(15), 1 + random.below(15)];
    const cell = (row, column) => ((masks[row] >> column) & 1) - ((rows >> row) & (columns >> column) & 1);
    const rest = masks.map((_, row) => masks.map((_, column) => (cell(row, column) + PRIME) % PRIME));
    const waste = new Waste(4, 4);
    waste.analyse(Int32Array.from(masks));
    expect(waste.chooseRows(rows)).toBeLessThanOrEqual(waste.of(columns));
    expect(waste.of(columns)).toBe(rank(rest) - waste.rank + 1);
    seen.add(waste.of(columns));
  }
  expect(seen.size).toBe(3);
});

test('the two exact methods agree beyond the reach of brute force', async () => {
  for (const seed of seeds(6)) {
    const instance = bicliqueOf(splitRows(seed, 3, 1, 7));
    await expectOptimum(instance, (await solveNow(instance)).size, [], ['branch-and-bound', 'ilp']);
  }
});

test.each([
  ['papers/biclique', 3],
  ['bicliques/gonzalez-jaja', 7],
  ['bicliques/eight-cycle', 4],
  ['bicliques/crown-5', 5],
  ['bicliques/band-10-rank-6', 10],
  ['bicliques/split-rows-16-rank-11', 15],
])('%s takes %i', (name, optimum) => expectOptimum(createInstance(example(name)), optimum, [], ['branch-and-bound']));

test('16×16 matrices whose optimum exceeds their rank are proven', async () => {
  for (const seed of seeds(4)) {
    const masks = splitRows(seed, 4, 8, 16);
    const { size, optimal } = await solveNow(bicliqueOf(masks), { iterations: 2_000_000 });
    expect(optimal).toBe(true);
    expect(size).toBeGreaterThan(rankOf(masks, 16));
  }
});

test('the search recovers a partition planted in a 200×200 matrix', async () => {
  const instance = generate('planted', { rows: 200, columns: 200, parts: 40 });
  const { size, optimal } = await solveNow(instance, { method: 'anneal', iterations: 1_000_000 });
  expect(size).toBeLessThanOrEqual(40);
  expect(optimal).toBe(true);
});
