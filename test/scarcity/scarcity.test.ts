import { describe, expect, test } from 'vitest';
import { createEnsemble, createGraph, generateData, scarcity, verifyRemainder } from '../../src/index.js';
import { choicesAmong } from '../../src/scarcity/choices.js';
import { oja } from '../support/cli.js';
import { awkwardGraph, example, seeds } from '../support/graphs.js';

const run = (data, options) => scarcity(createGraph(data), { threads: 1, iterations: 30_000, ...options });
const range = (count) => Array.from({ length: count }, (_, i) => i);
const edgesOf = (text) => ({ edges: text.split(', ').map((edge) => edge.split(' ')) });
const rankOne = (n, m) => ({ edges: [...range(n).map((i) => [`x${i}`, 'v']), ...range(m).map((j) => ['v', `y${j}`])] });

describe("the paper's example", () => {
  test.each(['auto', 'lyons-utke', 'branch-and-bound'])('%s gives 5p, 4 + 4p and 2 + 3p', async (method) => {
    expect(await run(example('papers/scarce'), { method })).toMatchObject({
      baselines: { none: { preaccumulation: 0, nonUnitEdges: 5 }, full: { preaccumulation: 4, nonUnitEdges: 4 } },
      cost: { multiplications: 2 },
      nonUnitEdges: 3,
      optimal: true,
      choices: [
        { fromVectors: 1, name: 'none' },
        { fromVectors: 2, name: 'partial' },
      ],
    });
  });

  test('the command prints the three costs', () => {
    const { stdout, status } = oja(['scarcity', 'instances/papers/scarce.json', '--vectors', '8']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/none.* 5p +40\nfull.* 4 \+ 4p +36\nfound.* 2 \+ 3p +26\n/);
  });
});

describe('structure', () => {
  test.each(['auto', 'lyons-utke'])('%s: rank one takes n + m edges, one fewer with division', async (method) => {
    const plain = await run(rankOne(4, 6), { method });
    expect(plain).toMatchObject({ nonUnitEdges: 10, lowerBound: 9, optimal: false, gap: 1, program: [] });
    expect(await run(rankOne(4, 6), { method, division: true })).toMatchObject({ nonUnitEdges: 9, optimal: true });
  });

  test.each(['auto', 'lyons-utke'])('%s: reroutings bring rank two down to its dimension', async (method) => {
    const data = generateData('matrix-chain', { widths: '4,2,4' });
    expect((await run(data, { method })).nonUnitEdges).toBe(16);
    expect(await run(data, { method, division: true })).toMatchObject({ nonUnitEdges: 12, optimal: true });
  });

  test('a block too large to accumulate is only normalized', async () => {
    const solution = await run(rankOne(1500, 1500), { time: 20, iterations: 100_000, division: true });
    expect(solution.nonUnitEdges).toBe(2999);
    expect(solution.baselines.full).toBeUndefined();
  });

  test('a repeated label is factored out, if the problem lets it be seen', async () => {
    const data = edgesOf('x1 y1 a, x2 y1 -a, w1 y1 a, x1 y2 a, x2 y2 -a, w1 y2 a');
    expect(await run(data)).toMatchObject({ nonUnitEdges: 1, optimal: true, program: [] });
    expect(await run(data, { problem: 'soja1' })).toMatchObject({ nonUnitEdges: 6, optimal: true });
  });

  test('an entry that cancels takes no edge, and its output stays declared', async () => {
    const { remainder } = await run(edgesOf('x u a, u y b, x v -b, v y a'));
    expect(remainder).toEqual({ inputs: ['x'], outputs: ['y'], vertices: ['y'], edges: [] });
  });

  test('the empty graph has an empty remainder', async () => {
    expect(await run({ edges: [] })).toMatchObject({ nonUnitEdges: 0, optimal: true });
  });

  test('powers of one label need an edge each, which only the span shows', async () => {
    const data = { ...edgesOf('x y1 a, y1 y2 a, y2 y3 a'), outputs: ['y1', 'y2', 'y3'] };
    expect(await run(data)).toMatchObject({ nonUnitEdges: 3, lowerBound: 3 });
  });
});

describe('on awkward graphs', () => {
  test.each([false, true])('search ≤ heuristic ≤ baselines, and all ≥ the bound (division %s)', async (division) => {
    for (const seed of seeds(45)) {
      const options = { division, problem: ['oja', 'soja1', 'soja'][seed % 3], iterations: 10_000 };
      const heuristic = await run(awkwardGraph(seed, 7), { ...options, method: 'lyons-utke' });
      const { nonUnitEdges, lowerBound, baselines, program } = await run(awkwardGraph(seed, 7), options);
      expect(lowerBound).toBeLessThanOrEqual(nonUnitEdges);
      expect(nonUnitEdges).toBeLessThanOrEqual(heuristic.nonUnitEdges);
      expect(heuristic.nonUnitEdges).toBeLessThanOrEqual(baselines.none.nonUnitEdges);
      expect(heuristic.nonUnitEdges).toBeLessThanOrEqual(baselines.full.nonUnitEdges);
      if (!division) expect(program.map(([, operator]) => operator)).not.toContain('/');
    }
  });

  test('for a number of vectors, the total is at most that of either baseline', async () => {
    for (const seed of seeds(20)) {
      const count = 1 + (seed % 4);
      const { vectors, baselines } = await run(awkwardGraph(seed, 7), { vectors: count, iterations: 5000 });
      for (const { preaccumulation, nonUnitEdges } of Object.values(baselines)) {
        expect(vectors.multiplications).toBeLessThanOrEqual(preaccumulation + count * nonUnitEdges);
      }
    }
  });

  test('a run repeats exactly', async () => {
    const data = generateData('program', { intermediates: 40, repeats: 0.3, inputs: 8, outputs: 8 });
    expect(await run(data, { division: true })).toEqual(await run(data, { division: true }));
  });
});

test('the choice changes where another line becomes lower', () => {
  const ways = [
    { name: 'none', preaccumulation: 0, nonUnitEdges: 10 },
    { name: 'full', preaccumulation: 50, nonUnitEdges: 4 },
    { name: 'partial', preaccumulation: 8, nonUnitEdges: 6 },
  ];
  const changes = choicesAmong(ways).map(({ fromVectors, name }) => `${name} ${fromVectors}`);
  expect(changes).toEqual(['none 1', 'partial 3', 'full 22']);
});

test('bad requests are refused by name', async () => {
  await expect(run(rankOne(2, 2), { vectors: 0 })).rejects.toThrow('--vectors must be');
  await expect(run(rankOne(2, 2), { method: 'reverse' })).rejects.toThrow('no method reverse for scarcity');
  await expect(scarcity(createEnsemble({ sets: [['a', 'b']] }))).rejects.toThrow('scarcity needs a graph');
});

describe('the verifier', () => {
  const graph = createGraph(edgesOf('x1 v a, x2 v b, v y1 c, v y2 d'));
  const remainder = (text) => ({ remainder: edgesOf(text) });
  const claim = {
    nonUnitEdges: 3,
    program: ['p * a c', 'q * b c', 'r / d c'].map((statement) => statement.split(' ')),
    ...remainder('x1 v p, x2 v q, v y1 1, v y2 r'),
  };

  test('accepts a remainder made elsewhere', () => {
    expect(() => verifyRemainder(graph, claim)).not.toThrow();
  });

  test.each([
    [remainder('x1 v p, x2 v q, v y1 -1, v y2 r'), 'the entry ("y1", "x1") is wrong'],
    [remainder('x1 v p, x2 v q, v y1 1, v y2 s'), 'neither a label nor an earlier target'],
    [remainder('x1 v p, x2 v q, v y1 1, v y2'), 'has no label'],
    [remainder('x1 v p, x2 v q, v y1 1'), 'differ in "y2"'],
    [remainder('x1 v p, v u 1, u v 1'), 'cycle'],
    [{ nonUnitEdges: 2 }, 'nonUnitEdges is 2'],
    [{ division: false }, 'division is not allowed'],
    [{ lowerBound: 4 }, 'exceeds'],
    [{ vectors: { count: 2, multiplications: 8 } }, 'the count is 9'],
  ])('refuses %j', (change, message) => {
    expect(() => verifyRemainder(graph, { ...claim, ...change })).toThrow(message);
  });
});
