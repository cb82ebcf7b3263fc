import { expect, test } from 'vitest';
import { CheckError, createInstance, InputError } from '../../src/index.js';
import { verifyWitness } from '../../src/verify/witness.js';

const words = (text) => text.split(', ').map((names) => names.split(' '));
const block = (rows, columns) => ({ rows: [...rows], columns: [...columns] });

const CASES = {
  ensemble: [{ sets: [...words('a b, a b c'), []] }, { unions: words('s a b, t s c'), results: ['s', 't', null] }],
  biclique: [{ edges: words('a x, a y, b y') }, { bicliques: [block('a', 'x'), block('ab', 'y')] }],
  'vertex-cover': [{ edges: words('u v, v w, w x') }, { cover: ['v', 'w'] }],
};
const check = (problem, change) =>
  verifyWitness(createInstance({ problem, ...CASES[problem][0] }), { ...CASES[problem][1], ...change });

test.each(Object.keys(CASES))('a right witness for %s is counted', (problem) => {
  expect(check(problem, {})).toEqual({ problem, size: 2, ...CASES[problem][1] });
});

test.each([
  ['ensemble', { unions: words('s a b, r b c, t s r') }, /no disjoint union/],
  ['ensemble', { unions: words('s a b, t s c, idle s a') }, /"idle" is no disjoint union/],
  ['ensemble', { unions: words('t s c, s a b') }, /neither an element nor an earlier target/],
  ['ensemble', { unions: words('s a b, s s c') }, /already/],
  ['ensemble', { unions: words('s a c, t s b') }, /results\[0\] holds/],
  ['ensemble', { results: ['t', 't', null] }, /results\[0\] holds/],
  ['ensemble', { results: ['s', 't', 'a'] }, /results\[2\] holds/],
  ['ensemble', { results: ['s', 't'] }, /2 results for 3 sets/],
  ['ensemble', { size: 1 }, /miscount/],
  ['ensemble', { lowerBound: 1, optimal: true }, /called optimal/],
  ['biclique', { bicliques: [block('ab', 'xy')] }, /not an edge/],
  ['biclique', { bicliques: [block('a', 'xy'), block('ab', 'y')] }, /covered twice/],
  ['biclique', { bicliques: [block('a', 'xy')] }, /in no biclique/],
  ['biclique', { bicliques: [block('', 'x')] }, /has no edge/],
  ['vertex-cover', { cover: ['v'] }, /not covered/],
  ['vertex-cover', { cover: ['v', 'w', 'q'] }, /not a vertex/],
  ['vertex-cover', { lowerBound: 3 }, /exceeds/],
])('a wrong witness for %s fails: %j', (problem, change, message) => {
  expect(() => check(problem, change)).toThrow(CheckError);
  expect(() => check(problem, change)).toThrow(message);
});

test.each([
  ['ensemble', { unions: [['s', 'a']] }],
  ['ensemble', { problem: 'biclique' }],
  ['biclique', { bicliques: [['a', 'x']] }],
  ['vertex-cover', { cover: undefined }],
  ['vertex-cover', { size: 'two' }],
])('a malformed witness for %s is bad input: %j', (problem, change) => {
  expect(() => check(problem, change)).toThrow(InputError);
});
