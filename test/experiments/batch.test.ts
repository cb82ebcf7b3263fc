import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { shardFilter } from '../../src/experiments/batch/plan.js';
import { withJournal } from '../../src/experiments/results/journal.js';
import { batch, mergeResults, readInstance, readJson, readResults, verify } from '../../src/index.js';
import { BIN, oja, ROOT, scratch } from '../support/cli.js';

const LION = join(ROOT, 'instances/papers/lion.json');
const QUICK = { method: ['forward', 'reverse'], workers: 1 };

/** A folder that holds the lion under each of the names, and will hold the results. */
function lions(...names) {
  const folder = scratch();
  for (const name of names) copyFileSync(LION, join(folder, name));
  return { folder, out: join(folder, 'runs.csv') };
}

function experiment(definition) {
  const { folder, out } = lions();
  const file = join(folder, 'experiment.json');
  writeFileSync(file, JSON.stringify(definition));
  return { folder, file, out };
}

test('an experiment covers every kind of job, and a failure is a row', async () => {
  const { folder, file, out } = experiment([
    { files: ['lion.json', 'broken.json'], methods: ['auto'], options: { within: 'edge' }, seeds: 2 },
    { files: ['lion.json'], options: { scarcity: true } },
    { families: [{ family: 'crown', size: [3, 4] }] },
    { families: [{ family: 'all-but-one', elements: 3 }], options: { reduction: 'ensemble-oja' } },
  ]);
  copyFileSync(LION, join(folder, 'lion.json'));
  writeFileSync(join(folder, 'broken.json'), '{');
  const solutions = join(folder, 'kept');
  const tally = await batch([file], { out, iterations: 50_000, workers: 1, solutions });
  expect(tally).toEqual({ jobs: 8, skipped: 0, ran: 8, failed: 2, failedBefore: 0 });
  const rows = await readResults(out);
  expect(rows.map(({ instance, seed, within, count, status }) => [instance, seed, within ?? status, count])).toEqual([
    ['lion.json', 1, 'edge', 12],
    ['lion.json', 2, 'edge', 12],
    ['broken.json', 1, 'error', undefined],
    ['broken.json', 2, 'error', undefined],
    ['lion.json', 1, 'scarcity', 6],
    ['crown --size 3', 1, 'biclique', 3],
    ['crown --size 4', 1, 'biclique', 4],
    ['all-but-one --elements 3', 1, 'reduction', 3],
  ]);
  const kept = readdirSync(solutions).find((name) => name.includes(rows[0].job));
  expect(verify(await readInstance(LION), await readJson(join(solutions, kept)))).toBeDefined();
});

test('only what has changed is run again, and what a batch writes is no instance', async () => {
  const { folder, out } = lions('a.json', 'b.json');
  const options = { ...QUICK, out, solutions: folder };
  expect(await batch([folder], options)).toMatchObject({ jobs: 4, ran: 4 });
  copyFileSync(out, join(folder, 'copy.csv'));
  expect(await batch([folder], options)).toMatchObject({ jobs: 4, ran: 0 });
  copyFileSync(join(ROOT, 'instances/papers/bat.json'), join(folder, 'b.json'));
  expect(await batch([folder], options)).toMatchObject({ ran: 2 });
  expect(await batch([folder], { ...options, problem: 'soja' })).toMatchObject({ ran: 4 });
});

test('a job that is listed twice runs once', async () => {
  const { file, out } = experiment({ families: [{ family: 'path' }, { family: 'path', length: [15, 3] }] });
  await batch([file], { ...QUICK, out });
  expect((await mergeResults([out])).rows.map(({ number }) => number)).toEqual([1, 2, 3, 4]);
});

test('a file that is cut anywhere is resumed', async () => {
  const { folder, out } = lions('é, "x".json');
  await batch([folder], { ...QUICK, out });
  const whole = readFileSync(out);
  const rows = await readResults(out);
  // A cut is delicate next to anything but a letter or a digit. Within a word, one place stands for all.
  const isDelicate = (length) => /[^a-z\d_]/i.test(whole.toString('latin1', Math.max(0, length - 1), length + 1));
  for (const length of [...whole.keys(), whole.length].filter((length) => length % 16 === 0 || isDelicate(length))) {
    writeFileSync(out, whole.subarray(0, length));
    await withJournal(out, async ({ done, append }) => rows.filter(({ job }) => !done.has(job)).forEach(append));
    expect(readFileSync(out, 'utf8'), `${length} bytes`).toBe(whole.toString());
  }
});

test('after kill -9, two runs at once take over the lock and write each row once', { timeout: 60_000 }, async () => {
  const { file, out } = experiment({ families: [{ family: 'path', length: 3 }], methods: ['forward'], seeds: 200 });
  const child = spawn(process.execPath, [BIN, 'batch', file, '--workers', '1', '--out', out]);
  const exit = once(child, 'exit');
  await vi.waitUntil(() => existsSync(out) && readFileSync(out).length > 2000, { timeout: 30_000, interval: 2 });
  child.kill('SIGKILL');
  await exit;
  const before = readFileSync(out, 'utf8');
  // This spares the test the wait until the lock is stale.
  if (existsSync(`${out}.lock`)) utimesSync(`${out}.lock`, new Date(), new Date(Date.now() - 2900));
  await Promise.allSettled([batch([file], { out, workers: 1 }), batch([file], { out, workers: 1 })]);
  expect(readFileSync(out, 'utf8').startsWith(before)).toBe(true);
  expect((await mergeResults([out])).rows).toHaveLength(200);
});

test('a job that overruns or runs out of memory is a row, and the next one runs', { timeout: 60_000 }, async () => {
  const small = { families: [{ family: 'path' }], methods: ['forward'] };
  const { file, out } = experiment([
    { ...small, options: { timeout: 0 } },
    { ...small, families: [{ family: 'path', length: 200_000 }], options: { timeout: 50 } },
    { ...small, options: { timeout: 50 } },
  ]);
  await batch([file], { out, workers: 1, heap: 24 });
  expect((await readResults(out)).map(({ status }) => status)).toEqual(['timeout', 'memory', 'ok']);
});

test.for(['instance,method\nmine,x\n', 'no line end', '{"edges": []}\n'])('%j is not overwritten', async (text) => {
  const { out } = lions();
  writeFileSync(out, text);
  await expect(batch([LION], { out })).rejects.toThrow(/runs\.csv: not a results file/);
  expect(readFileSync(out, 'utf8')).toBe(text);
});

test.for([
  [{ methods: ['forward', 'backward'] }, /unknown method "backward"/],
  [{ options: { tme: 1 } }, /unknown option "tme"/],
  [{ options: { time: [1, -1] } }, /--time must be/],
  [{ options: { division: true } }, /need --scarcity/],
  [{ method: 'auto' }, /unknown field "method"/],
  [{ methods: [] }, /is empty/],
  [{ families: [{ family: 'path', rows: 2 }] }, /no parameter "rows"/],
])('a mistake in an experiment is found before any work: %j', async ([fields, message]) => {
  const { file, out } = experiment({ families: [{ family: 'path' }], ...fields });
  await expect(batch([file], { out })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test('shards part the jobs evenly', () => {
  for (const count of [1, 2, 3, 7]) {
    const shards = Array.from({ length: count }, (_, index) => shardFilter(`${index + 1}/${count}`));
    const numbers = Array.from({ length: 42 }, (_, index) => index + 1);
    expect(numbers.every((number) => shards.filter((has) => has(number)).length === 1)).toBe(true);
    expect(shards.map((has) => numbers.filter(has).length)).toEqual(shards.map(() => 42 / count));
  }
  for (const shard of ['0/2', '3/2', '1', 'a/b']) expect(() => shardFilter(shard)).toThrow(/--shard must be/);
});

test('the commands run shards and merge them, and names stay text', { timeout: 60_000 }, () => {
  const { folder, out } = lions('=1+1.json');
  const run = (line) => oja(line.split(' '), { cwd: folder });
  for (const shard of [1, 2]) run(`batch . --method forward --method reverse --shard ${shard}/2 --out ${shard}.csv`);
  expect(run('merge 1.csv --out runs.csv')).toMatchObject({ status: 1, stderr: expect.stringMatching(/1 missing/) });
  expect(existsSync(out)).toBe(false);
  expect(run('merge 1.csv 2.csv --out runs.csv').status).toBe(0);
  expect(readFileSync(out, 'utf8')).toContain("\n'=1+1.json,forward,1,12,2,14,");
  expect(oja(['report', '-'], { input: readFileSync(out) }).stdout).toContain('| reverse | 1 | 0 | 1 |');
  expect(run(`batch ${folder} --method forward --method reverse --out runs.csv`).stderr).toContain('2 done before');
});
