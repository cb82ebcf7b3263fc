import { expect, test } from 'vitest';
import { modelBound } from '../../../solvers/blocks/bound.js';
import { BlockOrder } from '../../../solvers/blocks/elimination.js';
import { searchBlockFaces } from '../../../solvers/blocks/faces.js';
import { accumulationCost, countPaths } from '../../../solvers/blocks/graph.js';
import { RootBound } from '../../../solvers/blocks/root.js';
import { searchWirings } from '../../../solvers/blocks/wiring.js';
import { Random } from '../../../src/core/random.js';
import { Search } from '../../../src/core/search.js';
import { blockBaselines, createBlocks, generate, instanceData, solve } from '../../../src/index.js';
import { bruteForceBlocks, graphOf, smallBlocks } from '../../support/blocks.js';

const SEARCH = { iterations: 1_000_000, threads: 1 };
const range = (length) => [...Array(length).keys()];
const SMALL = range(120)
  .map((seed) => smallBlocks(seed))
  .filter((instance) => countPaths(graphOf(instance)) <= 6)
  .map((instance) => ({ instance, graph: graphOf(instance), optimum: bruteForceBlocks(instance) }));

function rooted(graph, ceiling) {
  const root = new RootBound(graph, () => ceiling);
  Array.from(root.ascent);
  return { relaxation: root.tree.relaxation, tree: root.tree, dealing: root.tree.root };
}

test('the default method proves the optimum of brute force', async () => {
  expect(SMALL.length).toBeGreaterThan(80);
  for (const { instance, optimum } of SMALL) {
    expect(await solve(instance, SEARCH)).toMatchObject({ cost: { total: optimum }, optimal: true });
  }
});

test('no bound exceeds the optimum, and the search of all programs finds it unaided', () => {
  for (const { graph, optimum } of SMALL) {
    const { relaxation, tree, dealing } = rooted(graph, 2 * optimum + 1);
    const branching = tree.branch(Infinity);
    let step = branching.next();
    while (!step.done) step = branching.next();
    expect(Math.max(modelBound(graph), dealing.bound, step.value)).toBeLessThanOrEqual(optimum);
    const search = new Search();
    searchWirings(relaxation, dealing, search);
    expect([search.incumbent.best.count, search.incumbent.lowerBound]).toEqual([optimum, optimum]);
  }
});

test('the shares prune no face elimination that a search without them finds', async () => {
  for (const { instance, graph, optimum } of SMALL.filter(({ graph }) => countPaths(graph) <= 4).slice(0, 30)) {
    const { relaxation, dealing } = rooted(graph, optimum + 1);
    const blind = new Search();
    searchBlockFaces(relaxation, { ...dealing, shares: dealing.shares.map(() => 0) }, blind, 64);
    const { count } = blind.incumbent.best;
    expect(count).toBeGreaterThanOrEqual(optimum);
    const guided = new Search();
    searchBlockFaces(relaxation, dealing, guided, 64);
    expect(guided.incumbent.best.count).toBe(count);
    expect(await solve(instance, { ...SEARCH, within: 'face' })).toMatchObject({
      cost: { total: count },
      optimal: true,
    });
  }
});

test('an order that has moved costs what its program does', () => {
  for (const seed of range(30)) {
    const graph = graphOf(smallBlocks(seed, { vertices: 12, edges: 24 }));
    const random = new Random(seed);
    const order = new BlockOrder(graph, graph.intermediates);
    let { cost } = order;
    for (const _ of range(100)) cost += order.hop(random.pick(graph.intermediates), random.below(2) === 0) || 0;
    expect(cost).toBe(new BlockOrder(graph, order.order).cost);
    const direct = [...graph.from.keys()].filter(
      (e) => graph.inputs.includes(graph.from[e]) && graph.outputs.includes(graph.to[e]),
    );
    const total = (costs) => costs.reduce((sum, one) => sum + one, 0);
    expect(total(order.plan().costs)).toBe(cost + total(direct.map((edge) => accumulationCost(graph, edge))));
  }
});

test.each(['forward', 'reverse', 'anneal', 'branch-and-bound'])(
  '%s gives verified plans in both spaces',
  async (method) => {
    for (const seed of range(10)) {
      const instance = smallBlocks(seed, { vertices: 8, edges: 13 });
      for (const within of ['program', 'face']) {
        const { cost, lowerBound } = await solve(instance, { method, within, iterations: 5000, threads: 1 });
        expect(lowerBound).toBeLessThanOrEqual(cost.total);
      }
    }
  },
);

test('a chain is proven by its programme, at the cost of brute force', async () => {
  for (const seed of range(20)) {
    const chain = generate('block-chain', { length: 6, size: 9, given: 0.3, seed });
    expect(await solve(chain, SEARCH)).toMatchObject({ cost: { total: bruteForceBlocks(chain) }, optimal: true });
  }
  expect((await solve(generate('block-chain', { length: 300 }), { iterations: 100_000, threads: 1 })).optimal).toBe(
    true,
  );
});

test('reversing all edges, with tangents for adjoints, keeps the optimum of a graph of twenty vertices', async () => {
  const instance = generate('blocks', { seed: 3 });
  const data = instanceData(instance);
  const edges = data.edges.map(([from, to, models]) => [
    to,
    from,
    { tangent: models.adjoint, adjoint: models.tangent },
  ]);
  const solution = await solve(instance, SEARCH);
  expect(await solve(createBlocks({ ...data, edges }), SEARCH)).toMatchObject({ cost: solution.cost, optimal: true });
});

test('a graph of a thousand vertices beats every plain mode', async () => {
  const instance = generate('blocks', { intermediates: 996 });
  const { cost } = await solve(instance, { iterations: 50_000, threads: 1 });
  for (const plain of Object.values(blockBaselines(instance))) expect(cost.total).toBeLessThan(plain / 2);
});
