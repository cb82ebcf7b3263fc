// Times the commands, and the library calls behind them, on graphs of four shapes and three sizes. Prints CSV.
// Usage: node results/scale/run.js [COMMAND...]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as oja from '../../dist/src/index.js';

const BIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));
const EDGES = [100, 10_000, 100_000];
// A fixed amount of search, about a fifth of a second, so that what grows is the overhead.
const SEARCH = { iterations: 200_000, threads: 1 };

const SHAPES = {
  chain: (edges) => oja.generateData('path', { length: edges }),
  fan: (edges) => oja.generateData('fan', { inputs: edges - 2, outputs: 2 }),
  layers: (edges) =>
    oja.generateData('matrix-chain', { widths: `1,${Array(5).fill(Math.round(Math.sqrt(edges / 4)))},1` }),
  components(edges) {
    const part = oja.generateData('program', { intermediates: 8 }).edges;
    const copy = (_, index) => part.map(([from, to]) => [`${from}_${index}`, `${to}_${index}`]);
    return { edges: Array.from({ length: edges / part.length }, copy).flat() };
  },
};

const flags = (options) => Object.entries(options).flatMap(([key, value]) => [`--${key}`, String(value)]);
const solving = (options) => [
  ({ file }) => ['solve', file, ...flags(options)],
  ({ graph }) => oja.solve(graph, options),
];

/** For each command its arguments and its library call. */
const ON_GRAPHS = {
  info: [({ file }) => ['info', file], ({ graph }) => oja.instanceInfo(graph)],
  convert: [({ file }) => ['convert', file, '--to', 'csv'], ({ graph }) => oja.formatInstance(graph, 'csv')],
  'solve markowitz': solving({ method: 'markowitz' }),
  'solve vertex': solving({ within: 'vertex', ...SEARCH }),
  'solve edge': solving({ within: 'edge', ...SEARCH }),
  'solve face': solving({ within: 'face', ...SEARCH }),
  'solve program': solving(SEARCH),
  verify: [({ file, saved }) => ['verify', file, saved], ({ graph, solution }) => oja.verify(graph, solution)],
  scarcity: [({ file }) => ['scarcity', file, ...flags(SEARCH)], ({ graph }) => oja.scarcity(graph, SEARCH)],
  export: [({ file }) => ['export', file], ({ graph }) => oja.exportModel(graph)],
  draw: [({ file }) => ['draw', file, '--to', 'dot'], ({ graph }) => oja.draw(graph, { to: 'dot' })],
};

/** The commands that take something else, of about as many edges or operations. */
const ON_OTHERS = {
  generate(size) {
    const options = { intermediates: Math.round(size / 1.5) };
    return [['generate', 'program', ...flags(options)], () => oja.generateData('program', options)];
  },
  derive(size) {
    const source = `export default function (x, y) {
      for (let i = 0; i < ${size / 5}; i++) [x, y] = [x + 0.01 * y, y - 0.01 * Math.sin(x)];
      return [x, y];
    }`;
    return [['derive', save('pendulum.js', source), ...flags(SEARCH)], () => oja.derive(source, SEARCH)];
  },
  'solve ensemble'(size) {
    const [file, sets] = ensemble(size);
    return [['solve', file, ...flags(SEARCH)], () => oja.solve(sets, SEARCH)];
  },
  reduce(size) {
    const [file, sets] = ensemble(size);
    return [['reduce', 'ensemble-oja', file], () => oja.reduce('ensemble-oja', sets)];
  },
};

const folder = mkdtempSync(join(tmpdir(), 'oja-scale-'));
const chosen = (table) =>
  Object.entries(table).filter(([name]) => process.argv.length === 2 || process.argv.includes(name));

function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function ensemble(size) {
  const data = oja.generateData('ensemble', { sets: size / 5, size: 5, elements: Math.round(Math.sqrt(size)) });
  return [save('sets.json', JSON.stringify(data)), oja.createInstance(data)];
}

async function seconds(action) {
  const started = performance.now();
  await action();
  return ((performance.now() - started) / 1000).toFixed(2);
}

async function measure(row, args, call) {
  let status;
  const command = await seconds(() => ({ status } = spawnSync(process.execPath, [BIN, ...args], { stdio: 'ignore' })));
  console.log([...row, command, ...(status === 0 ? [await seconds(call), 'done'] : ['', 'refused'])].join());
}

console.log('command,shape,size,command_seconds,library_seconds,status');
for (const size of EDGES) {
  for (const [shape, make] of Object.entries(SHAPES)) {
    const data = make(size);
    const graph = oja.createGraph(data);
    const solution = await oja.solve(graph, { method: 'reverse' });
    const input = {
      graph,
      solution,
      file: save('graph.json', JSON.stringify(data)),
      saved: save('solution.json', JSON.stringify(solution)),
    };
    for (const [name, [args, call]] of chosen(ON_GRAPHS))
      await measure([name, shape, size], args(input), () => call(input));
  }
  for (const [name, prepare] of chosen(ON_OTHERS)) await measure([name, '', size], ...prepare(size));
}
rmSync(folder, { recursive: true });
