import { expect, test } from 'vitest';
import { OBJECTIVES, PROBLEMS } from '../../../src/core/options.js';
import { Random } from '../../../src/core/random.js';
import { createBiclique, createEnsemble, createGraph, generate, solve } from '../../../src/index.js';
import { DualState } from '../../../src/verify/certificate/dual.js';
import { edgeSteps, faceSteps } from '../../../src/verify/certificate/eliminations.js';
import { readGraph } from '../../../src/verify/certificate/graph.js';
import { productOf, productsOf, textOf } from '../../../src/verify/certificate/polynomials.js';
import { ProofReader } from '../../../src/verify/certificate/reader.js';
import { expectCertified, mostGranted, proofOf } from '../../support/certificates.js';
import { edgesOf, successorsOf } from '../../support/edge-sequences.js';
import { faceOptima } from '../../support/faces.js';
import { awkwardGraph, seeds, taskOf } from '../../support/graphs.js';
import {
  bicliqueOf,
  coverOf,
  ensembleOf,
  fewestBicliques,
  fewestUnions,
  fewestVertices,
  randomMasks,
} from '../../support/patterns.js';
import { shortestProgram, tinyGraph } from '../../support/programs.js';

const scopeOf = (seed, within) => ({ within, problem: PROBLEMS[seed % 3], minimize: OBJECTIVES[(seed >> 2) % 3] });

/** The optimum by the checker's own steps, with nothing pruned. */
function cheapest(state, steps, minimize, known = new Map()) {
  if (!known.has(state.key())) {
    const costs = steps(state).map(([, faces]) => {
      const next = state.after(faces);
      const { multiplications, additions } = next;
      return (
        { multiplications, additions, total: multiplications + additions }[minimize] +
        cheapest(next, steps, minimize, known)
      );
    });
    known.set(state.key(), costs.length > 0 ? Math.min(...costs) : 0);
  }
  return known.get(state.key());
}

function cheapestEdges(task, state, known = new Map()) {
  const key = JSON.stringify([...state.edges].sort());
  if (!known.has(key)) {
    const costs = successorsOf(task, state).next.map(
      (next) => next.cost[task.minimize] + cheapestEdges(task, next, known),
    );
    known.set(key, costs.length > 0 ? Math.min(...costs) : 0);
  }
  return known.get(key);
}

test.each(['face', 'edge'])('certificates for %s elimination equal brute force', async (within) => {
  let compared = 0;
  for (const seed of seeds(40)) {
    const [data, scope] = [awkwardGraph(seed, 2 + (seed % 2)), scopeOf(seed, within)];
    const [graph, task] = [createGraph(data), taskOf(data, scope)];
    const faces = faceOptima(task.dag, true, 120)?.[scope.minimize];
    if (faces === undefined) continue;
    const parallel = scope.minimize === 'multiplications' ? 0 : task.dag.labels.operator.length;
    const optimum = within === 'face' ? faces : parallel + cheapestEdges(task, edgesOf(task));
    const [, vertices] = await expectCertified(graph, scope, optimum);
    const start = DualState.of(readGraph(graph, scope.problem, new ProofReader([JSON.stringify(vertices)])));
    expect(parallel + cheapest(start, within === 'face' ? faceSteps : edgeSteps, scope.minimize)).toBe(optimum);
    compared++;
  }
  expect(compared).toBeGreaterThan(20);
});

test('certificates for programs equal brute force, whatever constant is put for a variable', async () => {
  for (const seed of seeds(50)) {
    const scope = { ...scopeOf(seed, 'program'), problem: seed % 5 ? 'oja' : 'soja1' };
    const data = tinyGraph(seed, 4);
    const graph = createGraph(data);
    const { cost } = await solve(graph, { ...scope, method: 'branch-and-bound', threads: 1, iterations: 1e6 });
    const optimum = shortestProgram(data, scope, cost[scope.minimize]);
    const lines = await expectCertified(graph, scope, optimum);
    const entries = lines.filter((line) => line[0] === 'entries');
    for (const on of seeds(4).flatMap((x) => [
      ['zero', x],
      ['one', x],
    ])) {
      const section = [['section', 'monotone', scope.minimize], ...entries, ['split', ...on], ['case', ''], ['join']];
      expect(mostGranted(graph, [...lines.slice(0, 2), ...section])).toBeLessThanOrEqual(optimum);
    }
  }
});

test('with subtraction, no program is shorter than its certificate says', async () => {
  let bounds = 0;
  for (const seed of seeds(40)) {
    const [data, scope] = [tinyGraph(seed, 6, 5), { within: 'program', minimize: 'total', subtraction: true }];
    const [{ bound }] = await proofOf(createGraph(data), scope, 99);
    if (bound > 0) expect(shortestProgram(data, scope, Math.min(bound - 1, 3))).toBeUndefined();
    bounds += bound;
  }
  expect(bounds).toBeGreaterThan(40);
});

test('the checker finds every factorization', () => {
  for (const seed of seeds(100)) {
    const random = new Random(seed);
    const term = () => [
      random.pick([1, -1]),
      ...seeds(random.below(3))
        .map(() => 1 + random.below(3))
        .sort(),
    ];
    const factors = [2, 3].map((most) => seeds(1 + random.below(most)).map(term));
    const upToSigns = (pair) => pair.map((f) => [textOf(f), textOf(productOf(f, [[-1]]))].sort()[0]).sort();
    expect([...productsOf(productOf(...factors))].map(upToSigns)).toContainEqual(upToSigns(factors));
  }
});

test.each([
  ['ensemble', ensembleOf, fewestUnions, [5, 5]],
  ['biclique', bicliqueOf, fewestBicliques, [5, 5]],
  ['vertex-cover', coverOf, fewestVertices, [11, 11]],
])('certificates for %s equal brute force', async (problem, instanceOf, optimumOf, shape) => {
  for (const seed of seeds(18)) {
    const masks = randomMasks(seed, ...shape, 0.25 + 0.1 * (seed % 6));
    await expectCertified(instanceOf(masks), { problem }, optimumOf(masks));
  }
});

test('no ranking makes the sweeps exceed an optimum', async () => {
  let tight = 0;
  for (const seed of seeds(30)) {
    const random = new Random(seed);
    const scope = { within: 'program', problem: PROBLEMS[seed % 2], minimize: OBJECTIVES[1 + ((seed >> 1) % 2)] };
    const graph = createGraph(awkwardGraph(seed, 3));
    const { cost } = await solve(graph, { ...scope, threads: 1, iterations: 3000 });
    const [header, vertices] = await proofOf(graph, scope, 0);
    const { inputs, outputs } = readGraph(graph, scope.problem, new ProofReader([JSON.stringify(vertices)]));
    const granted = seeds(10).map(() => {
      const start = random.pick([
        ['forward', [...inputs]],
        ['backward', [...outputs]],
      ]);
      return mostGranted(graph, [
        header,
        vertices,
        ['section', 'sweeps', scope.minimize],
        [...start, random.shuffle(seeds(12))],
      ]);
    });
    expect(Math.max(...granted)).toBeLessThanOrEqual(cost[scope.minimize]);
    if (Math.max(...granted) === cost[scope.minimize]) tight++;
  }
  expect(tight).toBeGreaterThan(7);
});

test('a long path is certified in every space, though its entry is not written out', async () => {
  const path = generate('path', { length: 2000 });
  for (const within of ['program', 'face', 'edge'])
    expect((await proofOf(path, { within, minimize: 'total' }, 1999))[0].bound).toBe(1999);
});

test('deviations prove the additions of an elimination that detours do not', async () => {
  const graph = generate('program', { intermediates: 12, seed: 2 });
  const found = await solve(graph, { within: 'edge', threads: 1, iterations: 1e6 });
  const lines = await proofOf(graph, { within: 'edge', minimize: 'total' }, found.lowerBound);
  expect([found.optimal, lines[0].bound]).toEqual([true, 41]);
  expect(lines).toContainEqual(['section', 'sums', 'additions', 8]);
});

test('sets cannot be cut in two to count their unions twice', async () => {
  const sets = [...'abcdef'].map((left) => [...'abcdef'.replace(left, '')]);
  const [header, section, part, ...rest] = await proofOf(createEnsemble({ sets }), { problem: 'ensemble' }, 12);
  const proof = rest.slice(0, -1);
  const twins = part.with(
    2,
    part[2].map((element) => element.toUpperCase()),
  );
  // Joining each element with its twin first takes 6 + 12 unions.
  const doubled = createEnsemble({
    sets: sets.map((set) => set.flatMap((element) => [element, element.toUpperCase()])),
  });
  expect(header.bound).toBe(12);
  expect(mostGranted(doubled, [header, section, part, ...proof, twins, ...proof])).toBe(0);
});

test('a biclique cannot be counted in two parts', () => {
  const parts = [
    ['part', ['r0'], ['c0']],
    ['part', ['r1'], ['c1']],
  ];
  const granted = (edges) =>
    mostGranted(createBiclique({ edges }), [{ minimize: 'total' }, ['section', 'parts', 'total'], ...parts]);
  const triangle = [
    ['r0', 'c0'],
    ['r1', 'c1'],
    ['r0', 'c1'],
  ];
  expect([granted(triangle), granted([...triangle, ['r1', 'c0']])]).toEqual([2, 0]);
});
