import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { CheckError, createGraph, InputError, solve, verify } from '../../src/index.js';
import { awkwardGraph, example, seeds } from '../support/graphs.js';

const rows = (text) => text.split(',').map((row) => row.trim().split(' '));
const cost = (multiplications, additions) => ({ multiplications, additions, total: multiplications + additions });

const tiny = createGraph({
  edges: [
    ['x1', 'v', 'a'],
    ['x2', 'v', 'b'],
    ['v', 'y1', 1],
    ['v', 'y2', '-a'],
  ],
});

// A solution in format 1. Every release must accept it as it stands.
const stored = {
  format: 1,
  problem: 'oja',
  minimize: 'total',
  within: 'program',
  cost: cost(2, 0),
  lowerBound: 2,
  optimal: true,
  program: rows('t1 * a a, t2 * a b'),
  jacobian: rows('y1 x1 a, y1 x2 b, y2 x1 -t1, y2 x2 -t2'),
};

test('a solution in format 1 is accepted', () => {
  expect(verify(tiny, stored).summary).toContain('2 operations');
});

test.each([
  [{ jacobian: rows('y1 x1 a, y1 x2 b, y2 x1 -t1, y2 x2 t2') }, 'the entry ("y2", "x2") is wrong'],
  [{ jacobian: rows('y1 x1 a, y2 x1 t1, y2 x2 t2') }, 'the entry ("y1", "x2") is wrong'],
  [{ jacobian: [...stored.jacobian, ['y1', 'x1', 'a']] }, 'listed twice'],
  [{ jacobian: [...stored.jacobian, ['v', 'x1', 'a']] }, '"v" is not an output'],
  [{ cost: cost(1, 0), lowerBound: 0, optimal: false }, 'cost.multiplications is 1, but the program takes 2'],
  [{ cost: { ...cost(2, 0), total: 3 } }, 'cost.total is 3'],
  [{ program: rows('t1 * a t2, t2 * a b') }, '"t2" is neither a label nor an earlier target'],
  [{ program: rows('t1 * a a, t1 * a b') }, '"t1" is already'],
  [{ program: rows('t1 * a a, b * a b') }, '"b" is already'],
  [{ program: rows('t1 * a a, t2 * 2 b') }, '"2" is neither'],
  [{ program: rows('t1 * a a, t2 / a b') }, 'division is not allowed'],
  [{ program: rows('t1 * a a, t2 ^ a b') }, 'not an operator'],
  [{ lowerBound: 3 }, 'exceeds the count'],
  [{ lowerBound: 1 }, 'called optimal'],
  [{ problem: 'soja1' }, '"a" is on several edges'],
  [{ labels: { e: 9 } }, 'names no edge'],
  [{ within: 'vertex' }, 'needs its sequence'],
  [{ within: 'vertex', sequence: [] }, 'does not eliminate "v"'],
  [{ within: 'vertex', sequence: ['v', 'v'] }, 'twice'],
  [{ within: 'vertex', sequence: ['v'], built: false, program: rows('t1 * a b, t2 * a b') }, 'is wrong'],
  [{ built: false, program: [], jacobian: [] }, 'is wrong'],
])('%j fails the check', (change, message) => {
  expect(() => verify(tiny, { ...stored, ...change })).toThrow(CheckError);
  expect(() => verify(tiny, { ...stored, ...change })).toThrow(message);
});

test.each([[null], [{ ...stored, format: 2 }], [{ ...stored, program: [['t1']] }], [{ ...stored, cost: undefined }]])(
  'what is no solution is bad input (%#)',
  (data) => expect(() => verify(tiny, data)).toThrow(InputError),
);

test('terms that cancel need subtraction', () => {
  const program = rows('t1 * a a, s + a b, u * a s, t2 - u t1');
  const solution = { ...stored, program, cost: cost(2, 2), optimal: false };
  expect(() => verify(tiny, solution)).toThrow('("y2", "x2") relies on terms that cancel');
  expect(verify(tiny, { ...solution, subtraction: true }).summary).toContain('4 operations');
});

test('a product with a unit is free, and 1 + 1 is no unit', () => {
  const graph = createGraph({
    edges: [
      ['x', 'v', 1],
      ['x', 'v', 1],
      ['v', 'y', 'a'],
    ],
  });
  const program = rows('m * -1 -1, two + m 1, t * two a');
  expect(verify(graph, { cost: cost(1, 1), program, jacobian: rows('y x t') }).summary).toContain('2 operations');
});

test('a program that is right only modulo a famous prime fails', () => {
  const graph = createGraph({ edges: [['x', 'y', 'a']] });
  for (const bits of [31, 61]) {
    const program = seeds(bits).map((i) => [`t${i}`, '+', ...Array(2).fill(i === 1 ? 'a' : `t${i - 1}`)]);
    expect(() => verify(graph, { cost: cost(0, bits), program, jacobian: [['y', 'x', `t${bits}`]] })).toThrow(
      'is wrong',
    );
  }
});

test('changing one operator or sign of a program is always caught', async () => {
  for (const seed of seeds(150)) {
    const graph = createGraph(awkwardGraph(seed));
    const solution = await solve(graph, { problem: 'soja', method: 'markowitz' });
    if (solution.program.length === 0) continue;
    const random = new Random(seed);
    const index = random.below(solution.program.length);
    const [target, operator, left, right] = solution.program[index];
    const negated = left.startsWith('-') ? left.slice(1) : `-${left}`;
    const broken = random.pick([
      [target, operator === '*' ? '+' : '*', left, right],
      [target, operator, negated, right],
    ]);
    expect(() => verify(graph, { ...solution, program: solution.program.with(index, broken) })).toThrow(CheckError);
  }
});

test('a sequence must cost what its program does', async () => {
  const lion = createGraph(example('papers/lion'));
  const solution = await solve(lion, { method: 'reverse' });
  expect(() => verify(lion, { ...solution, sequence: ['v1', 'v2'] })).toThrow('but the sequence takes 2');
});
