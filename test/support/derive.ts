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

/**
 * Derives each `{ source, points, options, vectors }` in a language, compiles them all at once, and runs them.
 * Returns for each case and point `{ values, matrix }`, where the matrix is the Jacobian or the products.
 */
export async function runAll(language, cases) {
  const jobs = [];
  for (const item of cases)
    jobs.push({ ...item, ...(await derive(item.source, { ...QUICK, ...item.options, to: language })) });
  const lines = RUNNERS[language](jobs).trim().split('\n');
  return jobs.map((job) =>
    job.points.map(() => {
      const numbers = lines.shift().trim().split(/\s+/).map(Number);
      const [height, width] = shapeOf(job);
      const row = (_, i) => numbers.slice(job.rows + i * width, job.rows + (i + 1) * width);
      return { values: numbers.slice(0, job.rows), matrix: Array.from({ length: height }, row) };
    }),
  );
}

function shapeOf({ mode, rows, columns, vectors }) {
  return mode === 'jacobian' ? [rows, columns.length] : [vectors.length, mode === 'tangent' ? rows : columns.length];
}

const argumentsOf = ({ vectors }, point) => (vectors ? [...point, vectors] : point);
const callAll = (jobs, functions) =>
  jobs
    .flatMap((job, i) =>
      job.points.map((point) =>
        Object.values(functions[i](...argumentsOf(job, point)))
          .flat(2)
          .join(' '),
      ),
    )
    .join('\n');

const RUNNERS = {
  js: (jobs) =>
    callAll(
      jobs,
      jobs.map(({ code }) => load(code)),
    ),

  ts(jobs) {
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
      jobs.map((_, i) => load(readFileSync(join(cwd, `f${i}.mjs`), 'utf8'))),
    );
  },

  c(jobs) {
    const cwd = scratch();
    const flatten = (value) => (typeof value === 'number' ? [value] : Object.values(value).flatMap(flatten));
    const literal = (value) => (typeof value === 'number' ? value : `(double[]){${flatten(value)}}`);
    const calls = jobs.flatMap((job, i) =>
      job.points.map((point) => {
        const [height, width] = shapeOf(job);
        const args = [...point.map(literal), ...(job.vectors ? [job.vectors.length, literal(job.vectors)] : [])];
        const size = job.rows + height * width;
        return `clear(); f${i}(${[...args, 'out', `out + ${job.rows}`]}); show(${size});`;
      }),
    );
    const program = `#include <stdio.h>
      ${jobs.map(({ code }, i) => code.replace(/^void \w+/m, `void f${i}`)).join('')}
      static double out[20000];
      static void clear(void) { for (int i = 0; i < 20000; i++) out[i] = NAN; }
      static void show(int size) { for (int i = 0; i < size; i++) printf("%.17g ", out[i]); puts(""); }
      int main(void) { ${calls.join('\n')} }\n`;
    writeFileSync(join(cwd, 'main.c'), program);
    execFileSync('cc', ['-std=c99', '-pedantic', '-Wall', '-Wextra', '-Werror', 'main.c', '-lm', '-o', 'main'], {
      cwd,
    });
    return execFileSync(join(cwd, 'main'), { encoding: 'utf8' });
  },

  python(jobs) {
    const calls = (job) =>
      job.points.map(
        (point) => `show(*${/^def (\w+)/m.exec(job.code)[1]}(*${JSON.stringify(argumentsOf(job, point))}))`,
      );
    const show = 'def show(values, matrix): print(*values.tolist(), *matrix.ravel().tolist())';
    return python([show, ...jobs.flatMap((job) => [job.code, ...calls(job)])].join('\n'));
  },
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

export function expectClose(found, expected, tolerance, message = '') {
  const [a, b] = [found.flat(), expected.flat()];
  expect(a.length, message).toBe(b.length);
  const wrong = a.findIndex((x, i) => !(Math.abs(x - b[i]) <= tolerance * (1 + Math.abs(b[i]))));
  expect(wrong, `${message}: ${a[wrong]} for ${b[wrong]}`).toBe(-1);
}
