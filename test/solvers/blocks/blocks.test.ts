import { expect, test } from 'vitest';
import { modelBound } from '../../../solvers/blocks/bound.js';
import { BlockOrder } from '../../../solvers/blocks/elimination.js';
import { searchBlockFaces } from '../../../solvers/blocks/faces.js';
import { accumulationCost, countPaths } from '../../../solvers/blocks/graph.js';
import { allPaths, countSplits } from '../../../solvers/blocks/paths.js';
import { entriesOf } from '../../../solvers/blocks/relaxation.js';
import { RootBound } from '../../../solvers/blocks/root.js';
import { searchWirings } from '../../../solvers/blocks/wiring.js';
import { Random } from '../../../src/core/random.js';
import { Search } from '../../../src/core/search.js';
import { blockBaselines, createBlocks, generate, hunt, instanceData, solve } from '../../../src/index.js';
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
  for (const { instance, graph, optimum } of SMALL.filter(({ graph }) => countPaths(graph) <= 4).slice(0, 10)) {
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
    for (const seed of range(5)) {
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

test('the splits of all paths are counted without listing them', () => {
  for (const { graph } of SMALL) {
    expect(countSplits(graph)).toBe(allPaths(graph).reduce((sum, path) => sum + entriesOf(path.length), 0));
  }
});

test('a graph with too many paths to price gets its bound from samples', async () => {
  const instance = generate('blocks', { intermediates: 26, degree: 4, window: 4 });
  expect(countSplits(graphOf(instance))).toBeGreaterThan(500_000);
  const { cost, lowerBound } = await solve(instance, { iterations: 200_000, threads: 1 });
  expect(lowerBound).toBeGreaterThan(Math.max(modelBound(graphOf(instance)), 0.8 * cost.total));
});

/** The least makespan of a chain, up to a limit: every bracketing, and every order in which it can take the processors. */
function bruteForceMakespan({ sizes, models }, processors, limit) {
  const trees = (start, end) => {
    if (start === end) return [undefined];
    const splits = range(end - start - 1).map((i) => start + 1 + i);
    return [
      ...trees(start, end - 1).map((part) => ({ cost: sizes[start] * models[end - 1].tangent, parts: [part] })),
      ...trees(start + 1, end).map((part) => ({ cost: sizes[end] * models[start].adjoint, parts: [part] })),
      ...splits.flatMap((split) =>
        trees(start, split).flatMap((early) =>
          trees(split, end).map((late) => ({ cost: sizes[start] * sizes[split] * sizes[end], parts: [early, late] })),
        ),
      ),
    ];
  };
  const tasksOf = (tree) => (tree ? [tree, ...tree.parts.flatMap(tasksOf)] : []);
  const finish = (tasks, ends, free) => {
    if (Math.max(...free) > limit) return Infinity;
    const ready = tasks.filter((task) => !ends.has(task) && task.parts.every((part) => ends.has(part)));
    const times = ready.flatMap((task) =>
      free.map((time, processor) => {
        const end = task.cost + Math.max(time, ...task.parts.map((part) => ends.get(part)));
        return finish(tasks, new Map(ends).set(task, end), free.with(processor, end));
      }),
    );
    return ready.length === 0 ? Math.max(...free) : Math.min(...times);
  };
  const idle = range(processors).fill(0);
  const work = (tree) => tasksOf(tree).reduce((sum, { cost }) => sum + cost, 0);
  const hopeful = trees(0, models.length).filter((tree) => work(tree) <= processors * limit);
  return Math.min(...hopeful.map((tree) => finish(tasksOf(tree), new Map([[undefined, 0]]), idle)));
}

test('on two processors a short chain gets its least makespan, and no higher bound', async () => {
  for (const seed of range(6)) {
    const chain = generate('block-chain', { length: 4, size: 9, seed });
    const { cost, lowerBound } = await solve(chain, { processors: 2, iterations: 10_000, threads: 1 });
    expect(cost.makespan).toBe(bruteForceMakespan(chain, 2, cost.makespan));
    expect(lowerBound).toBeLessThanOrEqual(cost.makespan);
  }
});

test('awkward graphs get verified schedules that beat one processor', async () => {
  for (const seed of range(4)) {
    const instance = smallBlocks(seed, { vertices: 8, edges: 13 });
    const options = { within: seed % 2 ? 'face' : 'program', iterations: 20_000, threads: 1 };
    const [one, three] = await Promise.all([1, 3].map((processors) => solve(instance, { ...options, processors })));
    expect(three.cost.makespan).toBeLessThan(one.cost.makespan);
    expect(3 * three.cost.makespan).toBeGreaterThanOrEqual(one.lowerBound);
  }
});

test('a hunt finds and shrinks a block graph on which forward mode loses', async () => {
  const { found } = await hunt('forward', 'optimum', { blocks: true, graphs: 10, finds: 1 });
  const instance = createBlocks(found.graph);
  expect(found.optima.map(({ count }) => count)).toEqual([
    (await solve(instance, { method: 'forward' })).cost.total,
    bruteForceBlocks(instance),
  ]);
});
