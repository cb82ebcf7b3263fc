import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { oja, scratch } from '../support/cli.js';

it('generate, convert, info and draw work through pipes and files', () => {
  const cwd = scratch();
  const input = oja(['generate', 'fan', '--inputs', '2', '--outputs', '3']).stdout;
  expect(oja(['convert', '-', '--out', 'fan.CSV'], { input, cwd }).status).toBe(0);
  expect(readFileSync(join(cwd, 'fan.CSV'), 'utf8')).toContain('from,to,label\nx1,v1_1,a1\n');
  expect(JSON.parse(oja(['info', 'fan.CSV', '--json'], { cwd }).stdout)).toMatchObject({ edges: 5, paths: '6' });
  expect(oja(['draw', 'fan.CSV'], { cwd }).stdout).toContain('<svg');
});

it('a bad file gives one line and status 2', () => {
  const { status, stderr } = oja(['info', '-'], { input: 'graph { a -- b }' });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^oja: standard input: the graph is undirected.*\n$/)]);
});

it('the help of a command has its options and examples', () => {
  expect(oja(['solve', '--help']).stdout).toMatch(/--within .*Examples:/s);
});

it('the version is a result, and goes to standard output', () => {
  expect(oja(['--version']).stdout).toMatch(/^\d+\.\d+/);
});
