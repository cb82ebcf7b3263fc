import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { oja, scratch } from '../support/cli.js';

const ENSEMBLE = 'instances/papers/ensemble.json';

test('the reduced graph is printed alone, and its solution maps back', () => {
  const reduce = ['reduce', 'ensemble-oja', ENSEMBLE, '--variant', 'nonlinear'];
  const { stdout, stderr } = oja([...reduce, '--at-most', '4']);
  expect(Object.keys(JSON.parse(stdout))).toEqual(['inputs', 'outputs', 'edges']);
  expect(stderr).toBe('at most 4 becomes at most 9\n');
  const solution = join(scratch(), 'solution.json');
  writeFileSync(solution, oja(['solve', '-', '--json', '--threads', '1'], { input: stdout }).stdout);
  const input = oja([...reduce, '--back', solution]).stdout;
  expect(oja(['verify', ENSEMBLE, '-'], { input }).stdout).toMatch('size 4');
});

test('--check succeeds only with a proof on both sides', () => {
  const check = ['reduce', 'ensemble-soja1', 'instances/ensembles/petersen.json', '--check', '--threads', '1'];
  expect(oja(check)).toMatchObject({ status: 0, stdout: expect.stringMatching('confirmed') });
  expect(oja([...check, '--iterations', '0'])).toMatchObject({ status: 1, stdout: expect.stringMatching('unproven') });
});

test('--check refuses a count for which the reduction does not hold', () => {
  const { status, stderr } = oja(['reduce', 'ensemble-oja', ENSEMBLE, '--check', '--minimize', 'additions']);
  expect([status, stderr]).toEqual([
    2,
    'oja: ensemble-oja holds for --minimize total or multiplications, not additions\n',
  ]);
});
