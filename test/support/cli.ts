import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(ROOT, 'dist/src/cli/main.js');

/** Runs the built command. */
export function oja(args, { input, cwd = ROOT } = {}) {
  return spawnSync(process.execPath, [BIN, ...args], { input, cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** A folder that is removed after the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'oja-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
