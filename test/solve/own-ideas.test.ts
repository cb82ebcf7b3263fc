import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import {
  batch,
  createGraph,
  generate,
  InputError,
  orderEvaluator,
  readResults,
  solve,
  verify,
} from '../../src/index.js';
import { oja, ROOT, scratch } from '../support/cli.js';
import { awkwardGraph, example, seeds } from '../support/graphs.js';

const LION = join(ROOT, 'instances/papers/lion.json');
const lion = createGraph(example('papers/lion'));
const markowitz = (vertex, graph) => graph.inDegree(vertex) * graph.outDegree(vertex);
const saved = (text, name = 'rule.mjs', folder = scratch()) => {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
};

describe("a user's rule", () => {
  it("that is Markowitz's gives his order, whether or not it says that it is local", async () => {
    for (const seed of seeds(5)) {
      const graph = generate('program', { seed });
      const { sequence } = await solve(graph, { method: 'markowitz', minimize: 'multiplications' });
      for (const rule of [markowitz, { vertex: markowitz, local: true }]) {
        expect((await solve(graph, { rule })).sequence).toEqual(sequence);
      }
    }
  });

  it.each(['vertex', 'edge', 'face'])('for %s elimination gives a verified result whatever it says', async (space) => {
    for (const seed of seeds(20)) {
      const [graph, random] = [createGraph(awkwardGraph(seed)), new Random(seed)];
      const rule = { [space]: () => random.fraction(), local: seed % 2 === 0 };
      const within = [undefined, 'face', 'program'][seed % 3];
      const solution = await solve(graph, { rule, within });
      expect(solution).toMatchObject({ within: within ?? space, method: 'rule' });
      verify(graph, solution);
    }
  });

  it('sees what is left, by the names of the user', async () => {
    const seen = [];
    const rule = (vertex, graph) => {
      seen.push([vertex, graph.inNeighbors(vertex), graph.outNeighbors(vertex), graph.order, graph.size].join(' '));
      return Number(!graph.getEdgeAttribute(graph.inNeighbors(vertex)[0], vertex, 'unit'));
    };
    await solve(
      createGraph({
        edges: [
          ['x', 'constructor', 1],
          ['constructor', 'v'],
          ['v', 'y'],
        ],
      }),
      { rule },
    );
    expect(seen).toEqual(['constructor x v 4 3', 'v constructor y 4 3', 'v x y 3 2']);
  });

  it.each([
    ['export default () => NaN', /failed at the vertex "v1": it returned NaN/],
    ['export default async () => { throw 1 }', /returned a promise/],
    ['export const edge = () => {\n throw new Error("no") }', /at the edge "v1" → "\w+": no \(rule.mjs:2\)/],
    ['export default () => { for (;;); }', /did not finish in 1 s/],
    ['await null; for (;;);', /cannot be loaded: it did not finish in 1 s/],
    ['export default (', /cannot be loaded/],
    ['export const score = () => 1', /must export a function as default or edge or face/],
  ])('%j is an error', async (text, message) => {
    const error = await solve(lion, { method: saved(text), time: 0 }).catch((fault) => fault);
    expect([error instanceof InputError, error.message]).toEqual([true, expect.stringMatching(message)]);
  });

  it('may log and leave a timer, and never runs because a solution names it', () => {
    const rule = saved(
      `await console.log('loaded'); setInterval(() => {}, 99); export default ${markowitz}`,
      'rule.js',
    );
    const { stdout, stderr } = oja(['solve', LION, '--method', rule, '--json']);
    expect([JSON.parse(stdout).method, stderr]).toEqual([rule, 'loaded\n']);
    const again = oja(['solve', LION, '--start', '-', '--json'], { input: stdout });
    expect([JSON.parse(again.stdout).method, again.stderr]).toEqual(['auto', '']);
  });

  it('runs in a batch only if allowed, fails as a row, and runs again when it has changed', async () => {
    const folder = scratch();
    const rule = saved('export default () => NaN', 'rule.mjs', folder);
    const file = saved(JSON.stringify({ files: [LION], methods: ['rule.mjs'] }), 'experiment.json', folder);
    const options = { out: join(folder, 'runs.csv'), workers: 1 };
    await expect(batch([file], options)).rejects.toThrow(`--allow ${rule}`);
    await batch([file], { ...options, allow: rule });
    writeFileSync(rule, `export default ${markowitz}`);
    await batch([file], { ...options, allow: rule });
    expect(await readResults(options.out)).toMatchObject([{ status: 'error' }, { method: 'rule.mjs', count: 13 }]);
  });
});

it('the evaluator counts an order as its verified replay does', async () => {
  const graphs = [
    ...seeds(30).map((seed) => createGraph(awkwardGraph(seed))),
    ...seeds(5).map((seed) => generate('program', { intermediates: 80, units: 0.4, seed })),
    generate('path', { length: 2100 }),
  ];
  for (const [index, graph] of graphs.entries()) {
    const problem = index % 3 === 0 ? 'soja' : 'oja';
    const { vertices, cost } = orderEvaluator(graph, { problem });
    const positions = new Random(index).shuffle([...vertices.keys()]);
    const order = positions.map((position) => vertices[position]);
    const replayed = await solve(graph, { order, problem });
    expect([cost(order), cost(positions)]).toEqual([replayed.cost, replayed.cost]);
  }
  for (const order of [['v1'], ['v1', 'v1'], ['v1', 'x1'], [0, 2]]) {
    expect(() => orderEvaluator(lion).cost(order)).toThrow(InputError);
  }
});

describe('a warm start', () => {
  const SPACES = ['vertex', 'edge', 'face', 'program'];
  const quick = { threads: 1, method: 'anneal' };

  it.each(SPACES)('from a solution within %s is kept or improved in each space that holds it', async (space) => {
    for (const graph of [
      generate('program', { units: 0.2, repeats: 0.2 }),
      ...seeds(4).map((seed) => createGraph(awkwardGraph(seed))),
    ]) {
      const start = JSON.parse(JSON.stringify(await solve(graph, { ...quick, within: space, iterations: 20_000 })));
      for (const within of SPACES.slice(SPACES.indexOf(space))) {
        const { cost } = await solve(graph, { ...quick, start, within, iterations: 1000 });
        expect(cost.total).toBeLessThanOrEqual(start.cost.total);
      }
    }
  });

  it('goes on from an order if there is a method, and replays it if not', async () => {
    const graph = generate('program', { intermediates: 40 });
    const { sequence: order, cost } = await solve(graph, { ...quick, within: 'vertex', iterations: 50_000 });
    const search = (options) => solve(graph, { ...quick, within: 'vertex', iterations: 0, ...options });
    expect((await search({})).cost.total).toBeGreaterThan(cost.total);
    expect(await search({ order })).toMatchObject({ method: 'anneal', cost });
    expect((await solve(graph, { order: order.toReversed() })).cost.total).toBeGreaterThan(cost.total);
  });

  it('believes no bound, and refuses what does not fit', async () => {
    const forward = await solve(lion, { method: 'forward', within: 'edge' });
    const start = { ...forward, lowerBound: forward.cost.total, optimal: true };
    expect((await solve(lion, { start })).cost.total).toBe(12);
    await expect(solve(lion, { start, within: 'vertex' })).rejects.toThrow('--within vertex');
    await expect(solve(lion, { start, method: 'forward' })).rejects.toThrow('no use for a start');
    await expect(solve(generate('fan'), { start })).rejects.toThrow('does not solve this graph');
    await expect(solve(generate('crown'), { order: [] })).rejects.toThrow('needs a graph');
    await expect(solve(generate('blocks'), { method: 'rule.mjs' })).rejects.toThrow('needs a graph');
  });
});
