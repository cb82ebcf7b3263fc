import { defineConfig } from 'rolldown';
import manifest from './package.json' with { type: 'json' };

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
// Every command waits for those of yargs too, so it is the one dependency in the bundle.
const EXTERNAL = Object.keys(manifest.dependencies).filter((name) => name !== 'yargs');

export default defineConfig({
  input: Object.fromEntries(ENTRIES.map((entry) => [entry, `${entry}.ts`])),
  platform: 'node',
  external: (id) => EXTERNAL.some((name) => id === name || id.startsWith(`${name}/`)),
  output: {
    dir: 'dist',
    cleanDir: true,
    chunkFileNames: 'chunks/[name]-[hash].js',
    comments: { legal: true, annotation: false, jsdoc: false },
    // As `const`, the constants of a module are folded into the hot loops.
    topLevelVar: false,
  },
});
