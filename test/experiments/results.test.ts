import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderPlot } from '../../src/experiments/report/plots.js';
import { runsOf } from '../../src/experiments/report/runs.js';
import { batch, latexTable, markdownTable, mergeResults, readResults, report } from '../../src/index.js';
import { ROOT, scratch } from '../support/cli.js';

// Written by the first release. It is never regenerated: every later release must read and resume it.
const FIXTURE = join(ROOT, 'test/experiments/fixtures/format-1.csv');
const TEXT = readFileSync(FIXTURE, 'utf8');
const ROWS = await readResults(FIXTURE);

function saved(text) {
  const file = join(scratch(), 'runs.csv');
  writeFileSync(file, text);
  return file;
}

const outsideQuotes = (text, change) =>
  text.replace(/"[^"]*"|[^"]+/g, (part) => (part[0] === '"' ? part : change(part)));
const semicolons = (text) =>
  outsideQuotes(text, (part) => part.replaceAll(',', ';').replace(/;(\d+)\.(\d+);/g, ';$1,$2;'));

test('format 1 is read', () => {
  expect(ROWS.map(({ count, status }) => count ?? status)).toEqual([13, 13, 26, 28, 2, 'error']);
  expect(ROWS[0]).toMatchObject({ method: 'auto', seed: 1, multiplications: 12, lower_bound: 13, optimal: true });
});

test.for([
  ['as it was written', TEXT],
  [
    'with a byte order mark, CRLF and capitals',
    `\ufeff${TEXT.replaceAll('\n', '\r\n').replaceAll(',true,', ',TRUE,')}`,
  ],
  ['with semicolons and decimal commas', semicolons(TEXT)],
  ['with a title, blank rows and no last line end', `My runs\n\n${TEXT.replace('\n', '\n,,,\n').trimEnd()}`],
  ['with a column of notes', TEXT.replaceAll('\n', ',note\n')],
])('a file is read and resumed %s', async ([, text]) => {
  const out = saved(text);
  expect(await readResults(out)).toEqual(ROWS);
  const options = { out, method: ['markowitz', 'forward'], within: 'vertex', iterations: 50_000, workers: 1 };
  expect(await batch([join(ROOT, 'instances/papers/lion.json')], options)).toMatchObject({ skipped: 1, ran: 1 });
  expect(readFileSync(out, 'utf8').startsWith(text)).toBe(true);
  expect((await readResults(out)).at(-1)).toMatchObject({ method: 'forward', count: 14 });
});

test.for([
  [TEXT.replace(',12,1,13,', ',1.200,1,13,'), /line 2: multiplications must be a whole number, not "1.200"/],
  [TEXT.replace(',true,', ',WAHR,'), /line 2: optimal must be true or false/],
  [TEXT.replace(',6,1,h', ',6,2,h'), /line 2: format 2 is from a later release/],
  [TEXT.replace(',error,', ',fine,').trimEnd(), /line 7: status must be/],
  [TEXT.replace('seed,', ''), /the column seed is missing/],
  [Buffer.from(TEXT.replace('lion', 'löwe'), 'latin1'), /line 2: not text in UTF-8/],
])('a damaged file is refused by name: %#', async ([text, message]) => {
  await expect(readResults(saved(text))).rejects.toThrow(message);
});

test('merging finds repeated rows, and can drop them', async () => {
  await expect(mergeResults([FIXTURE, FIXTURE])).rejects.toThrow(/6 repeated/);
  const out = saved('');
  await mergeResults([FIXTURE, FIXTURE], { out, partial: true });
  expect(readFileSync(out, 'utf8')).toBe(TEXT);
});

const row = (instance, method, count, more = {}) => ({ ...ROWS[1], instance, method, count, seconds: 1, ...more });

test('a report compares with the best count and the best bound of the same space', () => {
  const { summary, counts } = report([
    row('a', 'exact', 10, { lower_bound: 10, optimal: true }),
    row('a', 'rule', 99, { lower_bound: 5, optimal: false, hash: 'of an earlier version' }),
    row('a', 'rule', 20, { lower_bound: 5, optimal: false }),
    row('b', 'exact', undefined, { status: 'timeout', lower_bound: undefined, optimal: undefined }),
    row('b', 'rule', 8, { lower_bound: 8, optimal: true, seconds: 3 }),
  ]);
  expect(summary.slice(1)).toEqual([
    ['exact', '2', '1', '1', '1', '1', '1.000', '0.0', '1.000'],
    ['rule', '2', '0', '1', '1', '1', '1.414', '25.0', '2.000'],
  ]);
  expect(counts.slice(1)).toEqual([
    ['a', '8', '10', '20', '10'],
    ['b', '8', 'timeout', '8', '8'],
  ]);
});

test('names stay text in tables and plots', { timeout: 30_000 }, async () => {
  const cells = [['name'], ['[a]_1 | <b> & $x--y\\']];
  expect(markdownTable(cells)).toContain('| \\[a]\\_1 \\| \\<b> \\& \\$x--y\\\\ |');
  expect(latexTable(cells)).toContain(
    '{[}a]\\_1 \\textbar{} \\textless{}b\\textgreater{} \\& \\$x{-}-y\\textbackslash{} \\\\',
  );
  const plots = await report([row('a', '<b>&', 13), row('a', '__proto__', 14)]).plots();
  expect(Object.keys(plots)).toEqual(['profile', 'proofs', 'gap', 'time', 'reach']);
  for (const svg of Object.values(plots)) expect(svg).toMatch(/>&lt;b&gt;&amp;<.*>__proto__</s);
});

test('LaTeX is plain ASCII', () => {
  expect(latexTable([['θ é 中']])).toContain("\\ensuremath{\\theta} \\'{e} {[U+4E2D]}");
});

test('a plot names each of 40 series, and gives each family a panel', { timeout: 30_000 }, async () => {
  const instances = ['path --length 3', 'stencil', 'graphs/a.json'];
  const rows = Array.from({ length: 40 }, (_, index) => row(instances[index % 3], `m${index}`, 10 + index));
  const svg = await renderPlot('gap', runsOf(rows));
  for (const text of [...rows.map(({ method }) => method), 'path', 'stencil', 'graphs'])
    expect(svg).toContain(`>${text}<`);
});
