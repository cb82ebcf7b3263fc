import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { derive } from '../../src/derive/index.js';
import { ROOT, scratch } from './cli.js';

export const QUICK = { iterations: 2000, threads: 1 };

const FOLDER = join(ROOT, 'instances/kernels');
export const KERNELS = readdirSync(FOLDER).map((file) => ({ file, source: readFileSync(join(FOLDER, file), 'utf8') }));

/** The interpreters are looked for once. Debian's NumPy serves only Debian's Python. */
const PYTHON = ['python3', '/usr/bin/python3'].find((python) => spawnSync(python, ['-c', 'import numpy']).status === 0);
export const LANGUAGES = ['js', 'ts', 'c', ...(PYTHON ? ['python'] : [])];

export const model = (name) => readFileSync(join(ROOT, `instances/models/${name}.js`), 'utf8');

export const module = (parameters, body) => `export default function f(${parameters}) { ${body} }`;

/** Runs a module that a test wrote or generated, and returns its default export. */
export function load(code) {
  return new Function(
    `let exported; ${code.replace('export default', 'exported =').replace(/^export /gm, '')}\nreturn exported;`,
  )();
}

export async function derived(source, options = {}) {
  return load((await derive(source, { ...QUICK, ...options })).code);
}

export function python(script) {
  return execFileSync(PYTHON, ['-W', 'error', '-'], {
    input: script,
    encoding: 'utf8',
    env: { ...process.env, OPENBLAS_NUM_THREADS: '1' },
  });
}

/** Several targets compile the same code. */
const derivations = new Map();
function deriveOnce(source, options) {
  const key = JSON.stringify([source, options]);
  if (!derivations.has(key)) derivations.set(key, derive(source, options));
  return derivations.get(key);
}

/**
 * Derives each `{ source, points, options, vectors, weights }` for a target, compiles them all at once, and runs them.
 * Returns for each case and point `{ values, gradient, entries, matrix }`: the last port flat, and by its rows.
 */
export async function runAll(target, cases) {
  const { to, options, run } = TARGETS[target];
  const jobs = [];
  for (const item of cases) {
    const derivation = await deriveOnce(item.source, { ...QUICK, ...options, ...item.options, to });
    const { mode, rows, columns, nonzeros } = derivation;
    const [n, layout] = [columns.length, item.options?.layout ?? ''];
    const height = mode.startsWith('hessian') || mode === 'adjoint' ? n : rows;
    const dense = layout === 'column-major' ? [n, height] : [height, n];
    const shape = item.vectors ? [item.vectors.length, height] : layout.startsWith('cs') ? [1, nonzeros] : dense;
    const sizes = [rows, ...(mode.startsWith('hessian') ? [n] : []), shape[0] * shape[1]];
    jobs.push({ ...item, ...derivation, shape, sizes });
  }
  const lines = run(jobs).trim().split('\n');
  const number = (text) => Number(text.replace(/inf$/, 'Infinity'));
  return jobs.map(({ points, shape: [height, width], sizes }) =>
    points.map(() => {
      const numbers = lines.shift().trim().split(/\s+/).map(number);
      const ports = sizes.map((size) => numbers.splice(0, size));
      const entries = ports.at(-1);
      const matrix = Array.from({ length: height }, (_, i) => entries.slice(i * width, (i + 1) * width));
      return { values: ports[0], gradient: ports[1], entries, matrix };
    }),
  );
}

const argumentsOf = ({ vectors, weights }, point) => [...point, ...[vectors, weights].filter(Boolean)];
const callAll = (jobs, codes) =>
  jobs
    .flatMap((job, i) =>
      job.points.map((point) =>
        Object.values(load(codes[i])(...argumentsOf(job, point)))
          .flat(2)
          .join(' '),
      ),
    )
    .join('\n');

function runTypeScript(jobs) {
  const cwd = scratch();
  const files = jobs.map((_, i) => `f${i}.mts`);
  for (const [i, { code }] of jobs.entries()) writeFileSync(join(cwd, files[i]), code);
  const flags = ['--strict', '--target', 'es2022', '--lib', 'es2022', '--skipLibCheck'];
  const { stdout, status } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), [...flags, ...files], {
    cwd,
    encoding: 'utf8',
  });
  expect([stdout, status]).toEqual(['', 0]);
  return callAll(
    jobs,
    jobs.map((_, i) => readFileSync(join(cwd, `f${i}.mjs`), 'utf8')),
  );
}

const flatten = (value) => (typeof value === 'object' ? Object.values(value).flatMap(flatten) : [Number(value)]);
const inC = (x) => (Object.is(x, -0) ? '-0.0' : String(x).replace('Infinity', 'INFINITY').replace('NaN', 'NAN'));
/** One count is no multiple of any number of lanes, and the other is done in tiles. */
const BATCH = { odd: 37, round: 256 };

/** In a batch the points repeat, the arrays are not aligned, and the last copy of each point is printed. */
function runC(compiler, flags, { real = 'double', batch = 0 } = {}) {
  const callsOf = (job, i) => {
    const { points, vectors, sizes } = job;
    const array = (name, numbers) =>
      `static const ${real} ${name}[] = {${[0, ...numbers].map((x) => `(${real})${inC(x)}`)}};`;
    const count = batch || 1;
    const spread = (numbers) => numbers.flatMap((x) => new Array(count).fill(x));
    const weights = job.mode.startsWith('hessian') ? (job.weights ?? new Array(job.rows).fill(1)) : undefined;
    const more = [...(weights ? ['w + 1'] : []), ...(vectors ? [vectors.length, 'v + 1'] : [])];
    const tables = [weights && array('w', spread(weights)), vectors && array('v', spread(vectors.flat()))].filter(
      Boolean,
    );
    const outputs = sizes.map((_, k) => `out + 1 + ${count * sizes.slice(0, k).reduce((a, b) => a + b, 0)}`);
    const show = (p) => `show(${sizes.reduce((a, b) => a + b)}, ${count}, ${p});`;
    if (batch) {
      const columns = flatten(points[0]).flatMap((_, k) =>
        Array.from({ length: count }, (_, p) => flatten(points[(count - 1 - p) % points.length])[k]),
      );
      const call = `f${i}_batch(${[count, 'x + 1', ...more, ...outputs]});`;
      return `{ ${[...tables, array('x', columns), 'clear();', call, ...points.map((_, p) => show(count - 1 - p))].join(' ')} }`;
    }
    const calls = points.map((point) => {
      const args = point.map((x, k) => (typeof x === 'object' ? `x${k} + 1` : `(${real})${inC(Number(x))}`));
      const arrays = point.flatMap((x, k) => (typeof x === 'object' ? array(`x${k}`, flatten(x)) : []));
      return `{ ${arrays.join(' ')} clear(); f${i}(${[...args, ...more, ...outputs]}); ${show(0)} }`;
    });
    return `{ ${[...tables, ...calls].join('\n')} }`;
  };
  const renamed = ({ code }, i) =>
    code.replaceAll(/^void (\w+)/m.exec(code)[1], `f${i}`).replace(/\w+_(pointers|indices)\b/g, `$1${i}`);
  return (jobs) => {
    const cwd = scratch();
    const size = 1 + (batch || 1) * Math.max(...jobs.map(({ sizes }) => sizes.reduce((a, b) => a + b)));
    const program = `#include <stdio.h>
      ${jobs.map(renamed).join('')}
      static ${real} out[${size}];
      static void clear(void) { for (int i = 0; i < ${size}; i++) out[i] = 77; }
      static void show(int size, int count, int p) { for (int i = 0; i < size; i++) printf("%.17g ", out[1 + i * count + p]); puts(""); }
      int main(void) { ${jobs.map(callsOf).join('\n')} }\n`;
    writeFileSync(join(cwd, 'main.c'), program);
    execFileSync(compiler, [...flags, '-pedantic', '-Wall', '-Wextra', '-Werror', 'main.c', '-lm', '-o', 'main'], {
      cwd,
    });
    return execFileSync(join(cwd, 'main'), { encoding: 'utf8', maxBuffer: 2 ** 28 });
  };
}

function inPython(value) {
  if (typeof value === 'number') return `float("${Object.is(value, -0) ? '-0' : value}")`;
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(inPython)}]`;
  if (value === undefined || typeof value === 'string') return JSON.stringify(value) ?? 'None';
  return `{${Object.entries(value).map(([key, part]) => `${JSON.stringify(key)}: ${inPython(part)}`)}}`;
}

function runPython(jobs) {
  const calls = (job) =>
    job.points.map(
      (point) => `show(${/^def (?!oja_)(\w+)/m.exec(job.code)[1]}(*${inPython(argumentsOf(job, point))}))`,
    );
  const show = 'def show(ports): print(*(x for port in ports for x in port.ravel().tolist()))';
  return python([show, ...jobs.flatMap((job) => [job.code, ...calls(job)])].join('\n'));
}

const C99 = ['-std=c99'];
const TARGETS = {
  js: {
    to: 'js',
    run: (jobs) =>
      callAll(
        jobs,
        jobs.map(({ code }) => code),
      ),
  },
  ts: { to: 'ts', run: runTypeScript },
  c: { to: 'c', run: runC('cc', C99) },
  'native c': { to: 'c', run: runC('cc', [...C99, '-march=native']) },
  'plain c++': { to: 'c', run: runC('c++', ['-DOJA_PLAIN']) },
  'native c++': { to: 'c', run: runC('c++', ['-O2', '-march=native']) },
  batch: { to: 'c', options: { batch: true }, run: runC('cc', [...C99, '-march=native'], { batch: BATCH.odd }) },
  'tiled batch': { to: 'c', options: { batch: true }, run: runC('cc', C99, { batch: BATCH.round }) },
  'native single': {
    to: 'c',
    options: { precision: 'single' },
    run: runC('cc', [...C99, '-march=native'], { real: 'float' }),
  },
  'single batch': {
    to: 'c',
    options: { precision: 'single', batch: true },
    run: runC('c++', [], { real: 'float', batch: BATCH.odd }),
  },
  python: { to: 'python', run: runPython },
};

/** Central differences of a function of numbers, arrays and objects, a column for each number. */
export function differences(f, point, step = 1e-6) {
  const paths = (value) =>
    typeof value === 'number'
      ? [[]]
      : Object.keys(value).flatMap((key) => paths(value[key]).map((path) => [key, ...path]));
  const moved = (path, by) => {
    const copy = structuredClone(point);
    path.slice(0, -1).reduce((owner, key) => owner[key], copy)[path.at(-1)] += by;
    return [...f(...copy)];
  };
  const columns = paths(point).map((path) => [moved(path, step), moved(path, -step)]);
  return columns[0][0].map((_, row) => columns.map(([up, down]) => (up[row] - down[row]) / (2 * step)));
}

/** With a `floor` of 0 the tolerance is relative, however small a number is. */
export function expectClose(found, expected, tolerance, message = '', floor = 1) {
  const [a, b] = [found.flat(), expected.flat()];
  expect(a.length, message).toBe(b.length);
  const wrong = a.findIndex(
    (x, i) =>
      !Object.is(x, b[i]) && !(Number.isFinite(b[i]) && Math.abs(x - b[i]) <= tolerance * (floor + Math.abs(b[i]))),
  );
  expect(wrong, `${message}: ${a[wrong]} for ${b[wrong]}`).toBe(-1);
}
