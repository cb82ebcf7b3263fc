import { expect, test } from 'vitest';
import { CheckError, certify, createBlocks, generate, InputError, solve, verify } from '../../src/index.js';
import { bruteForceBlocks, smallBlocks } from '../support/blocks.js';
import { expectCertified } from '../support/certificates.js';

const SEARCH = { iterations: 1_000_000, threads: 1 };

// Two inputs meet in v, and all blocks are square, so that only the order of factors tells a wrong product.
const FORK = createBlocks({
  problem: 'blocks',
  sizes: { a: 2, b: 2, v: 2, y: 2 },
  edges: [
    ['a', 'v', { tangent: 5, adjoint: 7, tape: 100 }],
    ['b', 'v', { given: true }],
    ['v', 'y', { tangent: 3, given: true }],
    ['a', 'y', { adjoint: 1 }],
  ],
});
const PROGRAM = [
  ['p', 'adjoint', 'e2', 'e0'],
  ['q', 'adjoint', 'I', 'e3'],
  ['r', '+', 'p', 'q'],
  ['s', 'tangent', 'e2', 'e1'],
];
const JACOBIAN = [
  ['y', 'a', 'r'],
  ['y', 'b', 's'],
];
const RIGHT = { cost: { total: 22 }, program: PROGRAM, jacobian: JACOBIAN };
const TIMED = {
  processors: 2,
  cost: { total: 22, makespan: 14 },
  schedule: [
    [0, 0],
    [1, 0],
    [1, 14],
    [1, 2],
  ],
};
const moved = (index, ...slot) => ({ ...TIMED, schedule: TIMED.schedule.with(index, slot) });
const changed = (index, ...statement) => ({ program: PROGRAM.with(index, statement) });

test('a right program passes, also as a face elimination', () => {
  for (const within of ['program', 'face']) expect(verify(FORK, { ...RIGHT, within }).summary).toMatch(/22 fused/);
  expect(verify(FORK, { ...RIGHT, ...TIMED }).summary).toMatch(/22 fused/);
});

test.each([
  [changed(3, 's', '*', 'e1', 'e2'), /do not fit/],
  [changed(3, 's', 'adjoint', 'e2', 'e1'), /e1 has no adjoint/],
  [changed(3, 's', 'tangent', 'p', 'e1'), /"p" is not an edge/],
  [changed(0, 'p', '*', 'e2', 'e0'), /"e0" is neither/],
  [changed(0, 'p', '*', 'e2', 'I'), /"I" is neither/],
  [changed(2, 'r', '+', 'p', 'p'), /"y" by "a" is wrong/],
  [changed(2, 'r', '+', 'p', 'e1'), /do not fit/],
  [changed(2, 'r', '-', 'p', 'q'), /not an operator/],
  [changed(2, 'e1', '+', 'p', 'q'), /is taken/],
  [{ jacobian: JACOBIAN.slice(0, 1) }, /"y" by "b" is missing/],
  [{ jacobian: [...JACOBIAN, JACOBIAN[0]] }, /twice/],
  [{ jacobian: [...JACOBIAN, ['v', 'b', 'e1']] }, /not an output and an input/],
  [{ jacobian: [JACOBIAN[0], ['y', 'b', 'r']] }, /runs from "a"/],
  [{ cost: { total: 21 } }, /miscount/],
  [moved(2, 1, 13), /r starts before p/],
  [moved(3, 1, 1), /still busy/],
  [moved(3, 2, 2), /no processor 2/],
  [moved(3, 1, 9), /ends at 15/],
  [{ ...TIMED, lowerBound: 22 }, /exceeds/],
  [{ tape: 99 }, /tape of e0/],
  [{ lowerBound: 20, optimal: true }, /called optimal/],
  [{ within: 'face', cost: { total: 30 }, program: [...PROGRAM, ['u', '*', 'e2', 'e1']] }, /left the dual graph/],
  [{ within: 'face', program: [0, 1, 3, 2].map((index) => PROGRAM[index]) }, /must be added first/],
])('a broken solution is refused: %j', (change, message) => {
  expect(() => verify(FORK, { ...RIGHT, ...change })).toThrow(CheckError);
  expect(() => verify(FORK, { ...RIGHT, ...change })).toThrow(message);
});

test('what has not the form of a solution is bad input', () => {
  for (const change of [{ program: [['t', '*']] }, { cost: {} }, { problem: 'oja' }, { within: 'edge' }]) {
    expect(() => verify(FORK, { ...RIGHT, ...change })).toThrow(InputError);
  }
});

async function certified(instance, options = {}) {
  const { solution, certificate } = await certify(instance, await solve(instance, { ...SEARCH, ...options }), SEARCH);
  return { solution, lines: certificate, check: (lines) => verify(instance, solution, { certificate: lines }) };
}

test('optima are certified, of a chain, of twenty vertices and under a limit on tape', async () => {
  const cases = [
    [generate('block-chain', { length: 40 })],
    [generate('blocks', { seed: 3 })],
    [generate('blocks', { intermediates: 6 }), { tape: 500 }],
  ];
  for (const [instance, options] of cases) {
    const { solution, lines, check } = await certified(instance, options);
    expect(check(lines).certifiedBound).toBe(solution.cost.total);
  }
});

test('a run cut short certifies the bound that it reached', async () => {
  const { solution, lines, check } = await certified(generate('blocks', { intermediates: 30 }), { iterations: 20_000 });
  expect(solution.optimal).toBe(false);
  expect(check(lines).certifiedBound).toBe(solution.lowerBound);
  expect(solution.uncertifiedBound).toBeUndefined();
});

test('the writer reaches the optimum of brute force, and no tampering gets more out of the checker', async () => {
  for (let seed = 0; seed < 8; seed++) {
    const instance = smallBlocks(seed, { vertices: 6, edges: 6 });
    await expectCertified(instance, { problem: 'blocks', minimize: 'total' }, bruteForceBlocks(instance), 40);
  }
});

test('a certificate holds for no other graph, limit on tape or objective', async () => {
  const instance = generate('blocks', { intermediates: 5, size: 9, seed: 2 });
  const { solution, lines } = await certified(instance, { tape: 40 });
  expect(() => verify(instance, { ...solution, tape: undefined }, { certificate: lines })).toThrow(/tape/);
  const timed = await solve(instance, { tape: 40, processors: 2, iterations: 1000, threads: 1 });
  expect(() => verify(instance, timed, { certificate: lines })).toThrow(/makespan/);
  const other = await certified(generate('blocks', { intermediates: 5, size: 9, seed: 3 }));
  expect(() => other.check(lines)).toThrow(/another instance/);
});
