// Counts and times our C code and CasADi's for each kernel, and prints a CSV. Needs a built checkout and a C compiler.
//
//   node results/casadi/run.js --python PYTHON_WITH_CASADI [--flags "-O2"] [KERNEL...] > results/casadi/results.csv
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { stringify } from 'csv-stringify/sync';
import { unroll } from '#built/src/frontend/js/unroll.js';
import { derive } from '#built/src/index.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const KERNELS = join(HERE, '../../instances/kernels');
const AGREEMENT = 1e-9;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    python: { type: 'string', default: 'python3' },
    cc: { type: 'string', default: 'cc' },
    flags: { type: 'string', default: '-O2' },
    iterations: { type: 'string' },
  },
});
const search = options.iterations ? { iterations: Number(options.iterations), threads: 1 } : {};
const run = (command, args, more) => execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28, ...more });

/** CasADi gets the source's operations with constants folded and repeats shared, just as our search does. */
function casadiVariants({ expressions, scalars, values }) {
  const operations = expressions.operations(values);
  const trace = { nodes: expressions.nodes, operations, arguments: scalars.map(({ literal }) => literal), values };
  return JSON.parse(run(options.python, [join(HERE, 'generate.py')], { input: JSON.stringify(trace) }));
}

/** Gives every function the same signature. Each is compiled by itself, so that none is inlined. */
function kernelHeader({ parameters, scalars, values }, code, variants) {
  const declaration = /^void (\w+)\(.*\)/m.exec(code);
  const args = parameters.map(({ shape }, index) => {
    const first = scalars.findIndex(({ parameter }) => parameter === index);
    return shape === 'number' ? `x[${first}]` : `x + ${first}`;
  });
  const wrappers = variants.map(
    ({ name }) => `int casadi_${name}(const double **, double **, long long *, double *, int);
      static void run_${name}(const double *x, double *y) { casadi_${name}(&x, (double *[]){y, y + ROWS}, 0, 0, 0); }`,
  );
  return `enum { ROWS = ${values.length}, COLUMNS = ${scalars.length} };
    ${declaration[0]};
    static void run_oja(const double *x, double *y) { ${declaration[1]}(${args}, y, y + ROWS); }
    ${wrappers.join('\n')}
    static void (*const FUNCTIONS[])(const double *, double *) = {run_oja, ${variants.map(({ name }) => `run_${name}`)}};\n`;
}

function nanoseconds(trace, code, variants) {
  const cwd = mkdtempSync(join(tmpdir(), 'oja-casadi-'));
  try {
    const units = [{ name: 'oja', code }, ...variants];
    for (const unit of units) writeFileSync(join(cwd, `${unit.name}.c`), unit.code);
    writeFileSync(join(cwd, 'kernel.h'), kernelHeader(trace, code, variants));
    const files = [join(HERE, 'harness.c'), ...units.map(({ name }) => `${name}.c`)];
    run(options.cc, [...options.flags.split(' '), '-I.', ...files, '-lm', '-o', 'harness'], { cwd });
    const lines = run(join(cwd, 'harness'), []).trim().split('\n');
    return lines.map((line, index) => {
      const [time, distance] = line.split(' ').map(Number);
      if (!(distance < AGREEMENT)) throw new Error(`${trace.name}: ${units[index].name} differs by ${distance}`);
      return time;
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

async function measure(file) {
  const source = readFileSync(file, 'utf8');
  const trace = await unroll(source, { file });
  const variants = casadiVariants(trace);
  const { code, cost } = await derive(source, { file, to: 'c', ...search });
  const [ours, ...theirs] = nanoseconds(trace, code, variants);
  const [fewest, fastest] = [Math.min(...variants.map(({ count }) => count)), Math.min(...theirs)];
  return {
    kernel: basename(file, extname(file)),
    function: cost.function,
    // CasADi spells an integer power or a choice with several operations, in the function too.
    casadi_function: variants[0].alone,
    casadi_default: variants[0].count,
    casadi_best: fewest,
    oja: cost.total,
    extra_operations_ratio: ((fewest - variants[0].alone) / (cost.total - cost.function)).toFixed(2),
    casadi_default_ns: theirs[0],
    casadi_best_ns: fastest,
    oja_ns: ours,
    time_ratio: (fastest / ours).toFixed(2),
  };
}

const rows = [];
for (const file of positionals.length > 0 ? positionals : readdirSync(KERNELS).map((name) => join(KERNELS, name))) {
  rows.push(await measure(file));
  process.stdout.write(stringify(rows.slice(-1), { header: rows.length === 1 }));
}
for (const key of ['extra_operations_ratio', 'time_ratio']) {
  const mean = Math.exp(rows.reduce((sum, row) => sum + Math.log(row[key]), 0) / rows.length);
  console.error(`geometric mean of ${key}: ${mean.toFixed(2)}`);
}
