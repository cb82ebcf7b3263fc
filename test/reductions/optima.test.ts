import { expect, test } from 'vitest';
import { checkReduction, createInstance, generate, REDUCTIONS, reduce } from '../../src/index.js';
import { example, seeds } from '../support/graphs.js';
import {
  allTriples,
  bicliqueOf,
  coverOf,
  ensembleOf,
  fewestBicliques,
  fewestUnions,
  fewestVertices,
  randomMasks,
  solveNow,
} from '../support/patterns.js';

// The Jacobian side is solved by the general program solver, and the source is also compared with brute force.

const LIMITS = { iterations: 2_000_000, threads: 1 };
const formsOf = (name) => REDUCTIONS[name].variants.map((variant) => [name, variant]);

async function expectCorrespondence(reduction, optimum, minimize) {
  const { source, target, outcome } = await checkReduction(reduction, { ...LIMITS, minimize });
  const reduced = reduction.budget(optimum ?? source.count);
  expect({ outcome, source, target }).toMatchObject({
    outcome: 'confirmed',
    source: { count: optimum ?? source.count, mapped: reduced },
    target: { count: reduced, mapped: source.count },
  });
}

test.each([...formsOf('ensemble-oja'), ...formsOf('ensemble-soja1')])(
  '%s, %s: all ensembles of three sets over three elements, and random ones',
  async (name, variant) => {
    const width = variant === 'permutations' ? 3 : 5;
    // Each variant gets random ones of its own.
    const first = 10 * REDUCTIONS[name].variants.indexOf(variant);
    const instances = [[], ...allTriples(), ...seeds(2).map((seed) => randomMasks(first + seed, 5, width))];
    for (const [index, masks] of instances.entries()) {
      const minimize = REDUCTIONS[name].objectives[index % 2];
      await expectCorrespondence(reduce(name, ensembleOf(masks), { variant }), fewestUnions(masks), minimize);
    }
  },
);

const MATRICES = [...allTriples(), ...seeds(6).map((seed) => randomMasks(seed, 5, 5))];

test.each(formsOf('biclique-soja1'))('%s, %s: all 3×3 matrices, and random ones', async (name, variant) => {
  for (const masks of MATRICES) {
    await expectCorrespondence(reduce(name, bicliqueOf(masks), { variant }), fewestBicliques(masks));
  }
});

test('biclique-ensemble: all 3×3 matrices, and random ones', async () => {
  for (const instance of MATRICES.map(bicliqueOf)) {
    await expectCorrespondence(reduce('biclique-ensemble', instance, { partition: await solveNow(instance) }));
  }
});

test('vertex-cover-ensemble: all graphs of four vertices, and random ones', async () => {
  const all = seeds(64).map((edges) => [0, edges, edges >> 1, edges >> 3]);
  for (const masks of [...all, ...seeds(10).map((seed) => randomMasks(seed, 10, 10, 0.4))]) {
    await expectCorrespondence(reduce('vertex-cover-ensemble', coverOf(masks)), fewestVertices(masks));
  }
});

test('elements may be named like numbers, negated labels, targets or partials', async () => {
  const sets = [
    ['1', '-a', 'a'],
    ['1', '1.0', '-1', 't1'],
    ['d1', 'a1', 'u1', '__proto__', '-a', 'a'],
  ];
  for (const [name, variant] of [['ensemble-oja', 'nonlinear'], ...formsOf('ensemble-soja1')]) {
    await expectCorrespondence(reduce(name, createInstance({ problem: 'ensemble', sets }), { variant }), 9);
  }
  const edges = [
    ['z', 'z1'],
    ['z1', 'u1'],
    ['u1', 'z'],
  ];
  await expectCorrespondence(reduce('vertex-cover-ensemble', createInstance({ problem: 'vertex-cover', edges })), 2);
});

test('a solution from any space and reading of the graph maps back', async () => {
  const source = createInstance(example('papers/biclique'));
  const { instance, back } = reduce('biclique-soja1', source, { variant: 'binary' });
  for (const problem of ['oja', 'soja1', 'soja']) {
    const solution = await solveNow(instance, { problem, method: 'reverse' });
    expect(back(solution).size).toBeLessThanOrEqual(solution.cost.multiplications);
  }
});

test('a wrong offset is refuted, and a check without a budget is unproven', async () => {
  const reduction = reduce('ensemble-oja', createInstance(example('ensembles/petersen')));
  expect((await checkReduction({ ...reduction, offset: 1 }, LIMITS)).outcome).toBe('refuted');
  expect((await checkReduction(reduction, { ...LIMITS, iterations: 0 })).outcome).toBe('unproven');
});

test('given only the reduced graph, the default method reaches the optimum', async () => {
  const sets = generate('ensemble', { elements: 9, sets: 14, size: 4 });
  const matrix = createInstance(example('bicliques/gonzalez-jaja'));
  for (const [name, source] of [
    ['ensemble-oja', sets],
    ['ensemble-soja1', sets],
    ['biclique-soja1', matrix],
  ]) {
    const [minimize] = REDUCTIONS[name].objectives;
    const { cost } = await solveNow(reduce(name, source).instance, { minimize, iterations: 30_000 });
    expect(cost[minimize]).toBe((await solveNow(source)).size);
  }
});
