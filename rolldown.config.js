import { isAbsolute } from 'node:path';
import { defineConfig } from 'rolldown';

const ENTRIES = [
  'src/index',
  'src/cli/main',
  'src/solve/worker',
  'src/solve/proof-worker',
  'src/experiments/batch/worker',
  // The comparison with CasADi hands it the function's own operations.
  'src/frontend/js/unroll',
];

// Loading hundreds of small modules would take each process and each thread longer than solving a small graph does.
export default defineConfig({
  input: Object.fromEntries(ENTRIES.map((entry) => [entry, `${entry}.ts`])),
  platform: 'node',
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  // As `const`, the constants of a module are folded into the hot loops.
  output: { dir: 'dist', cleanDir: true, chunkFileNames: 'chunks/[name]-[hash].js', topLevelVar: false },
});
