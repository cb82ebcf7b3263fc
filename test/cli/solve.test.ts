import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands.js';
import { generateData } from '../../src/index.js';
import { BIN, oja, ROOT, scratch } from '../support/cli.js';

const LION = join(ROOT, 'instances/papers/lion.json');

test('the readable output has the counts, the baselines, the bound and the program', () => {
  const { stdout, stderr, status } = oja(['solve', LION]);
  expect([status, stderr]).toEqual([0, '']);
  for (const line of [
    /this solution +11 +1 +12/,
    /forward +12 +2 +14/,
    /12 is optimal among all programs without subtraction/,
    /labels: 0 unit edges, none shared/,
    /^t12 = /m,
  ]) {
    expect(stdout).toMatch(line);
  }
});

test('a saved solution verifies, and a changed one does not', () => {
  const file = join(scratch(), 'solution.json');
  oja(['solve', LION, '--out', file]);
  expect(oja(['verify', LION, file])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/bound was not checked/),
  });
  const input = readFileSync(file, 'utf8').replace('"+"', '"-"');
  expect(oja(['verify', LION, '-'], { input })).toMatchObject({
    status: 1,
    stderr: 'oja: the entry ("y1", "x1") is wrong\n',
  });
});

test.each([
  [['solve', '-'], 'cycle', '{"edges": [["a", "b"], ["b", "a"]]}'],
  [['solve', '-'], 'line 1, column 12', '{"edges": [,]}'],
  [['solve', 'absent.json'], 'absent.json'],
  [['solve', LION, '--time', 'abc'], '--time must be a number'],
  [['solve', LION, '--threads', '1.5'], '--threads must be a whole number'],
  [['solve', LION, '--within', 'path'], '--within must be one of'],
  [['solve', LION, '--method', 'magic'], 'unknown method "magic"'],
  [['solve', LION, '--fast'], 'fast'],
  [['solve', LION, '--out', 'absent/solution.json'], 'no folder absent'],
  [[], 'name a command'],
])('%j is one line of error', (args, cause, input) => {
  const { status, stdout, stderr } = oja(args, { input });
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^oja: .*\n$/);
  expect(stderr).toContain(cause);
});

test('Ctrl-C prints the best program so far', async () => {
  const file = join(scratch(), 'graph.json');
  writeFileSync(file, JSON.stringify(generateData('program', { intermediates: 300, inputs: 10, outputs: 10 })));
  // Tells when the command starts to listen for the signal.
  const spy = "data:text/javascript,process.on('newListener', (name) => name === 'SIGINT' && console.error())";
  const child = spawn(process.execPath, ['--import', spy, BIN, 'solve', file, '--time', '1000', '--json']);
  await once(child.stderr, 'data');
  await setTimeout(100);
  child.kill('SIGINT');
  const input = await text(child.stdout);
  expect(JSON.parse(input).stopped).toBe('interrupted');
  expect(oja(['verify', file, '-'], { input }).status).toBe(0);
});

test.each(COMMANDS)('$usage has an example', ({ usage, examples }) => {
  expect(examples[0][0]).toContain(`oja ${usage.split(' ')[0]}`);
});

test('a long block plan is printed in pieces, each statement once and in the order of the schedule', () => {
  const input = JSON.stringify(generateData('block-chain', { length: 5000 }));
  const { stdout } = oja(['solve', '-', '--method', 'forward', '--processors', '2'], { input });
  const rows = [...stdout.matchAll(/^\d +(\d+) +(t\d+) = /gm)];
  const starts = rows.map(([, start]) => Number(start));
  expect(rows.length).toBeGreaterThanOrEqual(5000);
  expect(new Set(rows.map(([, , target]) => target)).size).toBe(rows.length);
  expect(starts).toEqual(starts.toSorted((a, b) => a - b));
  expect(stdout).toContain(`J[y, x] = t${rows.length}`);
});
