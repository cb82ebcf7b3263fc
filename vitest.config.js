import { delimiter, join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { PREFIX } from './test/python/environment.js';

// Generated Python runs on the NumPy of the tests' own environment.
process.env.PATH = join(PREFIX, 'bin') + delimiter + process.env.PATH;

export default defineConfig({
  // The long timeout only catches hangs: tests limit their work by iterations, not by the clock.
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, isolate: false, maxWorkers: 2 },
});
