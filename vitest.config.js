import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The long timeout only catches hangs: tests limit their work by iterations, not by the clock.
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, isolate: false, maxWorkers: 2 },
});
