import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { batch, CheckError, instanceData, readInstance, readResults, verify } from '../../src/index.js';
import { ROOT, scratch } from '../support/cli.js';

// Release 0.1.0 wrote these files, all but experiment.json. They are never regenerated: every later release must read
// them. A file's name begins with that of its instance.
const stored = (...path) => join(ROOT, 'test/release/stored', ...path);
const json = (...path) => JSON.parse(readFileSync(stored(...path), 'utf8'));
const instanceFileOf = (file) => `${file.split('.')[0]}.json`;

const instances = readdirSync(stored()).filter((file) => /^(graph|ensemble|biclique|vertex-cover)\./.test(file));

test.for(instances)('%s opens whole', async (file) => {
  expect(instanceData(await readInstance(stored(file)))).toEqual(json(instanceFileOf(file)));
});

test.for(readdirSync(stored('solutions')))('the solution %s verifies, but not with a wrong count', async (file) => {
  const instance = await readInstance(stored(instanceFileOf(file)));
  const solution = json('solutions', file);
  expect(() => verify(instance, solution)).not.toThrow();
  const miscount = solution.cost ? { cost: { multiplications: 1, additions: 0, total: 1 } } : { size: 1 };
  expect(() => verify(instance, { ...solution, ...miscount })).toThrow(CheckError);
});

test('a batch that was killed half way resumes, for every kind of job', async () => {
  const finished = await readResults(stored('finished.csv'));
  const [header, ...lines] = readFileSync(stored('finished.csv'), 'utf8').split(/(?<=\n)/);
  const half = header + lines.filter((_, row) => finished[row].seed === 1).join('');
  const out = join(scratch(), 'runs.csv');
  writeFileSync(out, half + lines.at(-1).slice(0, 50));

  expect(await batch([stored('experiment.json')], { out, workers: 1 })).toMatchObject({ skipped: 7, ran: 7 });
  expect(readFileSync(out, 'utf8').slice(0, half.length)).toBe(half);
  const jobsOf = (rows) => rows.map(({ job, batch, number, status }) => [job, batch, number, status].join()).sort();
  expect(jobsOf(await readResults(out))).toEqual(jobsOf(finished));
});
