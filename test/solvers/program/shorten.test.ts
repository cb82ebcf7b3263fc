import { expect, test } from 'vitest';
import { fingerprints, freeAlgebra } from '../../../solvers/program/anneal/algebra.js';
import { shortenProgram } from '../../../solvers/program/anneal/shorten.js';
import { programSpace } from '../../../solvers/program/space.js';
import { add, invert, multiply, subtract } from '../../../solvers/support/modular.js';
import { Budget } from '../../../src/core/budget.js';
import { literalOf, ProgramBuilder } from '../../../src/core/program.js';
import { Random } from '../../../src/core/random.js';
import { awkwardGraph, seeds, taskOf } from '../../support/graphs.js';

const shorten = (program, algebra, samples, iterations = 100_000) =>
  shortenProgram(program, algebra, samples, new Budget({ iterations }));

/** The leaves after 1 are a cosine and a sine for each angle. */
function onUnitCircle(angles, random) {
  const algebra = freeAlgebra(1 + 2 * angles, true, random);
  for (const point of [algebra.first, algebra.second]) {
    for (let leaf = 1; leaf < point.length; leaf += 2) {
      const [slope, square] = [point[leaf], multiply(point[leaf], point[leaf])];
      point[leaf] = multiply(subtract(1, square), invert(add(1, square)));
      point[leaf + 1] = multiply(add(slope, slope), invert(add(1, square)));
    }
  }
  const draw = () => seeds(angles).map(() => 6 * random.fraction());
  return { algebra, samples: seeds(8).map(() => [1, ...draw().flatMap((q) => [Math.cos(q), Math.sin(q)])]) };
}

test('a rotation and its inverse cancel', () => {
  const { algebra, samples } = onUnitCircle(2, new Random(1));
  const p = new ProgramBuilder(5);
  const [c, s, x, y] = seeds(4).map(literalOf);
  const dot = (a, b, u, v) => p.add(p.multiply(a, b), p.multiply(u, v));
  const back = dot(c, dot(c, x, s ^ 1, y), s, dot(s, x, c, y));
  expect(shorten(p.build([back]), algebra, samples)).toMatchObject({ operator: { length: 0 }, roots: { 0: x } });
});

test('redefinition finds the cross products in the Jacobian of a chain of rotations, and always the same ones', () => {
  const angles = 6;
  const { algebra, samples } = onUnitCircle(angles, new Random(1));
  const p = new ProgramBuilder(1 + 2 * angles);
  const times = (a, b) => (b === undefined ? undefined : p.multiply(a, b));
  const plus = (a, b) => (a === undefined || b === undefined ? (a ?? b) : p.add(a, b));
  // A turn about the third axis, after which the axes change places. Its derivative is a turn by a right angle more.
  const chain = (derived) =>
    [0, 1, 2].flatMap((axis) =>
      seeds(angles).reduce(
        ([x, y, z], k) => {
          const [cos, sin] = [literalOf(2 * k - 1), literalOf(2 * k)];
          const [c, s] = k === derived ? [sin ^ 1, cos] : [cos, sin];
          return [k === derived ? undefined : z, plus(times(c, x), times(s ^ 1, y)), plus(times(s, x), times(c, y))];
        },
        [0, 1, 2].map((i) => (i === axis ? 0 : undefined)),
      ),
    );
  const program = p.build([0, ...seeds(angles)].flatMap(chain).filter((root) => root !== undefined));
  const [first, second] = [0, 0].map(() => shorten(program, algebra, samples, 120_000));
  const unrelated = shorten(program, freeAlgebra(program.leaves, true, new Random(1)), samples, 120_000);
  expect(first).toEqual(second);
  expect(first.operator.length).toBeLessThan(0.95 * unrelated.operator.length);
  const control = onUnitCircle(angles, new Random(2)).algebra;
  expect(fingerprints(first, control)).toEqual(fingerprints(program, control));
});

test.each([
  [1e-3, 1],
  [1e3, 2],
])('a · b · c is taken from a sum with a term of size %d only if that is accurate', (size, length) => {
  const random = new Random(1);
  const algebra = freeAlgebra(6, true, random);
  for (const at of [algebra.first, algebra.second]) at[5] = add(at[4], multiply(multiply(at[1], at[2]), at[3]));
  const samples = seeds(8).map(() => {
    const [a, b, c, d] = [1, 1, 1, size].map((scale) => scale * (1 + random.fraction()));
    return [1, a, b, c, d, d + a * b * c];
  });
  const p = new ProgramBuilder(6);
  const program = p.build([p.multiply(p.multiply(literalOf(1), literalOf(2)), literalOf(3))]);
  expect(shorten(program, algebra, samples).operator).toHaveLength(length);
});

test.each([false, true])('it keeps every value and never lengthens (cancels %s)', (cancels) => {
  for (const seed of seeds(12)) {
    const random = new Random(seed);
    const task = taskOf(awkwardGraph(seed, 9));
    const { program } = programSpace.fromOrder(task, task.dag.intermediates);
    const samples = seeds(4).map(() => seeds(program.leaves).map(() => random.fraction() - 0.5));
    const short = shorten(program, freeAlgebra(program.leaves, cancels, random), samples, 8000);
    const control = freeAlgebra(program.leaves, cancels, random);
    expect(fingerprints(short, control)).toEqual(fingerprints(program, control));
    expect(short.operator.length).toBeLessThanOrEqual(program.operator.length);
  }
});
