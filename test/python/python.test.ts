import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';
import { toolOf } from './environment.js';

const pytest = toolOf('pytest');

test.skipIf(!pytest)('the Python client passes its tests', { timeout: 600_000 }, () => {
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  const flags = ['-q', '-p', 'no:cacheprovider', 'test/python'];
  const { status, stdout, stderr } = spawnSync(pytest, flags, { cwd: ROOT, env, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
});
