import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { benchmark } from '../../src/index.js';
import { oja, scratch } from '../support/cli.js';
import { example } from '../support/graphs.js';

const OPTIONS = { problem: 'soja', minimize: 'multiplications', within: 'vertex', iterations: 20_000, threads: 1 };

function folderWithRecords() {
  const folder = scratch();
  const files = { 'a|bat': 'bat', constructor: 'lion', sets: 'ensemble' };
  for (const [file, name] of Object.entries(files)) {
    writeFileSync(join(folder, `${file}.json`), JSON.stringify(example(`papers/${name}`)));
  }
  const records = join(folder, 'records.csv');
  writeFileSync(records, 'graph,rival,proven,sparse\r\na|bat,48,yes,\r\nconstructor,96,no,18\r\nother,1,no,1\r\n');
  return { folder, records };
}

test('graphs are solved and compared with the numeric columns of the records', async () => {
  const { folder, records } = folderWithRecords();
  const { columns, rows, ratios } = await benchmark(folder, { ...OPTIONS, records });
  expect(columns).toEqual(['rival', 'sparse']);
  expect(rows).toMatchObject([
    { graph: 'a|bat', result: 24, records: [48, undefined] },
    { graph: 'constructor', forward: 12, reverse: 12, result: 12, records: [96, 18] },
  ]);
  expect(ratios.records[0]).toBeCloseTo(4);
  expect(ratios.records[1]).toBeCloseTo(1.5);
});

test('bad folders, records and columns are named', async () => {
  const { folder, records } = folderWithRecords();
  await expect(benchmark(scratch())).rejects.toThrow('no instance files');
  await expect(benchmark(folder, { records, columns: ['proven'] })).rejects.toThrow('"proven" is not among');
  await expect(benchmark(folder, { columns: ['rival'] })).rejects.toThrow('file of records');
  await expect(benchmark(folder, { records: join(folder, 'none.csv') })).rejects.toThrow('none.csv');
});

test('the command prints Markdown in which names stay text', () => {
  const { folder, records } = folderWithRecords();
  const flags = ['--method', 'reverse', '--minimize', 'multiplications', '--columns', 'rival', '--markdown'];
  const lines = oja(['benchmark', folder, '--records', records, ...flags]).stdout.split('\n');
  expect(lines[0]).toBe('| graph | forward | reverse | rival | result | bound | seconds |');
  expect(lines[2]).toMatch(/^\| a\\\|bat \| 24 \| 24 \| 48 \| 24 \|/);
  expect(lines[4]).toContain('| 4.000 |');
});
