import { expect, test } from 'vitest';
import { fingerprints, freeAlgebra } from '../../../solvers/program/anneal/algebra.js';
import { ProgramAnnealer } from '../../../solvers/program/anneal/annealer.js';
import { throughBottlenecks } from '../../../solvers/program/anneal/bottlenecks.js';
import { pricesOf } from '../../../solvers/program/anneal/prices.js';
import { reshape } from '../../../solvers/program/anneal/reshape.js';
import { programSpace } from '../../../solvers/program/space.js';
import { Budget } from '../../../src/core/budget.js';
import { literalOf, ProgramBuilder } from '../../../src/core/program.js';
import { Random } from '../../../src/core/random.js';
import { Search } from '../../../src/core/search.js';
import { awkwardGraph, seeds, taskOf } from '../../support/graphs.js';

const prices = pricesOf('total', 1);
const forward = (task) => programSpace.fromOrder(task, task.dag.intermediates).program;

test.each([false, true])('melting and crossing keep every value (cancels %s)', (cancels) => {
  for (const seed of seeds(100)) {
    const random = new Random(seed);
    const start = forward(taskOf(awkwardGraph(seed, 9)));
    const annealer = new ProgramAnnealer(freeAlgebra(start.leaves, cancels, random), random);
    const [first, second] = [3, 0.4].map((first) =>
      annealer.anneal(start, { sweeps: 60, first, last: 0.1, prices }, new Budget()),
    );
    const crossed = annealer.cross(first, second, prices, new Budget());
    const control = freeAlgebra(start.leaves, cancels, random);
    for (const program of [first, second, crossed])
      expect(fingerprints(program, control)).toEqual(fingerprints(start, control));
    if (!cancels)
      expect(crossed.operator.length).toBeLessThanOrEqual(Math.min(first.operator.length, second.operator.length));
  }
});

test('a crossover takes the better half of each parent', () => {
  const [a, b, c, d, e, f] = seeds(6).map(literalOf);
  const parent = (factored) => {
    const p = new ProgramBuilder(7);
    const half = (x, y, z, short) => (short ? p.multiply(x, p.add(y, z)) : p.add(p.multiply(x, y), p.multiply(x, z)));
    return p.build([half(a, b, c, factored), half(d, e, f, !factored)]);
  };
  const random = new Random(1);
  const child = new ProgramAnnealer(freeAlgebra(7, false, random), random).cross(
    parent(true),
    parent(false),
    prices,
    new Budget(),
  );
  expect(child.operator).toHaveLength(4);
});

test('dot products are turned where they then share their inner sums', () => {
  const [size, random] = [6, new Random(1)];
  const p = new ProgramBuilder(1 + 3 * size + 2 * size);
  const vector = (k) => seeds(size).map((i) => literalOf(k * size + i) ^ random.below(2));
  const [v, w, q, a, c] = [0, 1, 2, 3, 4].map(vector);
  const dot = (j) =>
    v.map((x, i) => p.multiply(x, p.add(p.multiply(a[j], w[i]), p.multiply(q[i], c[j])))).reduce((x, y) => p.add(x, y));
  const many = p.build([...a.keys()].map(dot));
  expect(
    throughBottlenecks(
      { ...many, operator: many.operator.slice(0, 5 * size - 1), roots: many.roots.slice(0, 1) },
      new Budget(),
    ),
  ).toBeUndefined();

  const algebra = freeAlgebra(many.leaves, false, random);
  const turned = throughBottlenecks(many, new Budget());
  const merged = new ProgramAnnealer(algebra, random).anneal(
    turned,
    { sweeps: 0, first: 0, last: 0, prices },
    new Budget(),
  );
  expect(fingerprints(merged, algebra)).toEqual(fingerprints(many, algebra));
  expect(merged.operator).toHaveLength(2 * (2 * size - 1) + 3 * size);
});

test.each(['tangent', 'adjoint'])('reshaping the %s sweep keeps the Jacobian', (direction) => {
  for (const seed of seeds(100)) {
    const task = taskOf(awkwardGraph(seed, 9));
    const algebra = freeAlgebra(task.dag.labels.leaves, false, new Random(seed));
    const dag = reshape(task.dag, direction, algebra, new Search(new Budget({ iterations: 500 })));
    expect(fingerprints(forward({ ...task, dag }), algebra)).toEqual(fingerprints(forward(task), algebra));
  }
});
