import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { generateData, saveFile } from '../../src/index.js';
import { BIN, ROOT, scratch } from '../support/cli.js';

/** A folder with the lion as g.json, a larger graph as big.json and results as runs.csv, and a shell in it. */
function workplace() {
  const cwd = scratch();
  copyFileSync(join(ROOT, 'instances/papers/lion.json'), join(cwd, 'g.json'));
  copyFileSync(join(ROOT, 'test/experiments/fixtures/format-1.csv'), join(cwd, 'runs.csv'));
  writeFileSync(join(cwd, 'big.json'), JSON.stringify(generateData('fan', { inputs: 200, outputs: 2 })));
  writeFileSync(join(cwd, 's.json'), 'earlier');
  const script = (line) => `oja() { "${process.execPath}" "${BIN}" "$@"; }; ${line}`;
  const contents = () => readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), 'utf8')]);
  return { cwd, contents, sh: (line) => spawnSync('sh', ['-c', script(line)], { cwd, encoding: 'utf8' }) };
}

describe('a failed write is an error of one line', () => {
  it.each(['oja convert big.json --to csv', 'oja merge runs.csv --partial', 'oja derive f.js --iterations 0'])(
    '%s',
    (line) => {
      const { sh } = workplace();
      const { status, stderr } = sh(
        `echo 'export default (x, y) => [x * y]' > f.js; head -c 400 big.json > r; ulimit -f 1; ${line} >> r`,
      );
      expect([status, stderr]).toEqual([2, 'oja: standard output: file too large\n']);
    },
  );

  it.runIf(existsSync('/dev/full'))('on a full device', () => {
    const { status, stderr } = workplace().sh('oja solve g.json --method forward > /dev/full');
    expect([status, stderr]).toEqual([2, 'oja: standard output: no space left on device\n']);
  });
});

it.each([
  ['ulimit -f 2; oja solve big.json --method forward --out s.json', /s.json is left as it was: file too large/],
  ['oja draw g.json --view steps --solution s.json --out ./s.json', /would overwrite the input/],
  ['oja solve g.json --out g.json', /would overwrite the input/],
  ['oja solve - --out g.json < g.json', /would overwrite the input/],
  ['oja benchmark . --out g.json', /would overwrite the input/],
  ['oja solve g.json --out runs.csv', /would overwrite the results of a batch/],
  ['oja solve missing.json --out .', /this is a folder/],
])('every file is kept by %s', (line, message) => {
  const { sh, contents } = workplace();
  const before = contents();
  const { status, stderr } = sh(line);
  expect([status, stderr, contents()]).toEqual([2, expect.stringMatching(message), before]);
});

it('a file that the function imports is kept', () => {
  const { sh } = workplace();
  sh(`echo 'export const K = 2' > k.js; echo 'import { K } from "./k.js"; export default (x) => K * x' > f.js`);
  for (const command of ['derive', 'solve'])
    expect(sh(`oja ${command} f.js --out k.js`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/overwrite/),
    });
  expect(sh('cat k.js').stdout).toBe('export const K = 2\n');
});

it('a batch takes the files after --, and exits with 1 after the other jobs if one failed, also when resumed', () => {
  const { sh } = workplace();
  const line = 'oja batch s.json --method forward --workers 1 --subtraction=yes --out new.csv -- g.json';
  expect(sh(line).status).toBe(1);
  expect(sh('cat new.csv').stdout).toMatch(/\ns.json,.*,error,.*\ng.json,.*,ok,.*subtraction=true/);
  expect(sh(line)).toMatchObject({ status: 1, stderr: expect.stringContaining('failed before') });
  expect(sh('oja solve g.json --subtraction=maybe').stderr).toMatch(/must be true or false/);
});

it('saveFile writes through a link, keeps the permissions, and leaves the file alone if the producer throws', async () => {
  const folder = scratch();
  const [file, link] = ['file', 'link'].map((name) => join(folder, name));
  writeFileSync(file, 'old', { mode: 0o600 });
  symlinkSync('file', link);
  await saveFile(link, (write) => ['n', 'ew'].forEach(write));
  const broken = (write) => {
    write('x'.repeat(100_000));
    throw new Error('broken');
  };
  await expect(saveFile(link, broken)).rejects.toThrow('broken');
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([
    'new',
    0o600,
    true,
  ]);
  expect(readdirSync(folder)).toEqual(['file', 'link']);
});
