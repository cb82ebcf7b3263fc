// Counts and times our C code and CasADi's for each function, and prints a CSV. Needs a C compiler, and the
// build and the CasADi that `npm test` sets up.
//
//   node results/casadi/run.js [--mode hessian] [--vectors 8] [--flags=-O2 ...] FILE...
//
// With --cache FOLDER, what CasADi generates and its objects are kept between runs. Their compile times are then the first run's.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { stringify } from 'csv-stringify/sync';
import { unroll } from '#built/src/frontend/js/unroll.js';
import { derive } from '#built/src/index.js';
import { toolOf } from '../../test/python/environment.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
/** In roundings. Past this a result is wrong, not inaccurate. */
const LARGEST_ERROR = 1e6;
/** The points of a batch. With a power of two, the rows of its arrays crowd the cache. */
const BATCHES = [1000, 1024];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cc: { type: 'string', default: 'cc' },
    flags: { type: 'string', multiple: true, default: ['-O2 -march=native', '-O2'] },
    mode: { type: 'string', default: 'jacobian' },
    vectors: { type: 'string', default: '1' },
    iterations: { type: 'string' },
    cache: { type: 'string' },
  },
});
const { mode } = options;
const vectors = Number(options.vectors);
const folder = options.cache ?? mkdtempSync(join(tmpdir(), 'oja-casadi-'));
mkdirSync(folder, { recursive: true });
const run = (command, args, more) =>
  execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28, cwd: folder, ...more });

/** The result of `make`, which gets a name for its files, unless the cache has it. */
function cached(key, make) {
  const name = createHash('sha256').update(JSON.stringify(key)).digest('hex').slice(0, 16);
  const file = join(folder, `${name}.json`);
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(make(name)));
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** CasADi gets the source's operations with constants folded and repeats shared, just as our search does. */
function casadiVariants({ ir, scalars, values }) {
  const operations = ir.live(values);
  const mentioned = new Set([...values, ...operations.flatMap((x) => ir.operands(x))].map((x) => x & ~1));
  const input = JSON.stringify({
    arguments: scalars.map(({ literal }) => literal),
    constants: [...mentioned].map((x) => [x, ir.numberAt(x)]).filter(([, value]) => value !== undefined),
    conditions: operations.filter((x) => ir.type(x) === 'condition'),
    operations: operations.map((x) => [x, ir.opcode(x), ir.operands(x)]),
    values,
  });
  return cached([input, mode, vectors], () =>
    JSON.parse(run(toolOf('python'), [join(HERE, 'generate.py'), mode, vectors], { input })),
  );
}

/** Each function is compiled by itself, so that none is inlined. The time is the compiler's processor time. */
function compile(code, flags) {
  return cached([code, options.cc, flags], (name) => {
    writeFileSync(join(folder, `${name}.c`), code);
    const command = `TIMEFORMAT=%U+%S; time ${options.cc} ${flags} -c ${name}.c`;
    const seconds = run('bash', ['-c', `{ ${command}; } 2>&1`])
      .trim()
      .split('+')
      .reduce((a, b) => Number(a) + Number(b));
    return { object: `${name}.o`, seconds, bytes: Number(/\n\s*(\d+)/.exec(run('size', [`${name}.o`]))[1]) };
  });
}

/** Gives every function the same signature: one array in, and one out. */
function kernelHeader({ parameters, scalars, values }, code, variants) {
  const [m, n] = [values.length, scalars.length];
  const sizes = {
    jacobian: [0, m * n],
    hessian: [m, n, n * n],
    tangent: [vectors * n, vectors * m],
    adjoint: [vectors * m, vectors * n],
  }[mode];
  const starts = (lengths) => lengths.map((_, i) => lengths.slice(0, i).reduce((a, b) => a + b, 0));
  const [inputs, outputs] = [starts(sizes[0] ? [n, sizes[0]] : [n]), starts([m, ...sizes.slice(1)])];
  const pointers = (array, offsets, scale = '') => offsets.map((offset) => `${array} + ${offset}${scale}`);
  const more = (scale) => [
    ...(/tangent|adjoint/.test(mode) ? [vectors] : []),
    ...pointers('x', inputs.slice(1), scale),
    ...pointers('y', outputs, scale),
  ];
  const [single, batch] = code.matchAll(/^void (\w+)\(.*\)/gm);
  const args = parameters.map(({ shape }, index) => {
    const first = scalars.findIndex(({ parameter }) => parameter === index);
    return shape === 'number' ? `x[${first}]` : `x + ${first}`;
  });
  const wrap = (name, real) => `int casadi_${name}(const ${real} **, ${real} **, long long *, ${real} *, int);
    static void run_${name}(const ${real} *x, ${real} *y) {
      casadi_${name}((const ${real} *[]){${pointers('x', inputs)}}, (${real} *[]){${pointers('y', outputs)}}, 0, 0, 0);
    }`;
  return `enum { ROWS = ${m}, INPUTS = ${n + sizes[0]}, OUTPUTS = ${outputs.at(-1) + sizes.at(-1)} };
    ${single[0]}; ${batch[0]};
    static void run_oja(const double *x, double *y) { ${single[1]}(${[...args, ...more('')]}); }
    static void run_batch(const double *x, double *y) { ${batch[1]}(BATCH, x, ${more(' * BATCH')}); }
    ${[...variants.map(({ name }) => wrap(name, 'double')), wrap('exact', 'long double')].join('\n')}
    static void (*const FUNCTIONS[])(const double *, double *) = {run_oja, ${variants.map(({ name }) => `run_${name}`)}};\n`;
}

async function measure(file) {
  const source = readFileSync(file, 'utf8');
  const trace = await unroll(source, { file });
  const variants = casadiVariants(trace);
  const search = options.iterations && { iterations: Number(options.iterations), threads: 1 };
  const began = performance.now();
  const { code, cost } = await derive(source, { file, to: 'c', mode, batch: true, ...search });
  const seconds = (performance.now() - began) / 1000;
  // Size and compile time are those of the code without the batch, as --to c alone prints it.
  const alone = code
    .slice(0, code.indexOf('\n}\n', code.search(/^void /m)) + 3)
    .replaceAll('#if defined OJA_VECTORS', '#if 0');
  const exact = compile(
    variants[1].code.replaceAll(variants[1].name, 'exact'),
    "-include tgmath.h '-Dcasadi_real=long double'",
  );
  writeFileSync(join(folder, 'kernel.h'), kernelHeader(trace, code, variants));

  return options.flags.map((flags) => {
    const objects = [code, ...variants.map((variant) => variant.code)].map((text) => compile(text, flags));
    const linked = [...objects, exact].map(({ object }) => object);
    const [results, crowded] = BATCHES.map((count) => {
      run(options.cc, ['-O2', '-I.', `-DBATCH=${count}`, join(HERE, 'harness.c'), ...linked, '-lm', '-o', 'harness']);
      const lines = run('./harness')
        .trim()
        .split('\n')
        .map((line) => line.split(' ').map(Number));
      if (!lines.every(([, error]) => error < LARGEST_ERROR))
        throw new Error(`${file}: times and errors of ${lines.join('; ')}`);
      return lines.map(([ns, error], i) => ({ ...objects[i], ns, error }));
    });
    const [ours, batch] = [{ ...results.shift(), ...compile(alone, flags) }, results.pop()];
    const theirs = results.reduce((a, b) => (b.ns < a.ns ? b : a));
    return {
      name: basename(file, extname(file)),
      mode,
      flags,
      function: cost.function,
      casadi_operations: Math.min(...variants.map(({ count }) => count)),
      operations: cost.total,
      casadi_ns: theirs.ns,
      ns: ours.ns,
      ratio: (theirs.ns / ours.ns).toFixed(2),
      batch_ratio: (theirs.ns / batch.ns).toFixed(2),
      crowded_ratio: (crowded[results.indexOf(theirs) + 1].ns / crowded.at(-1).ns).toFixed(2),
      casadi_error: theirs.error,
      error: ours.error,
      compile_ratio: (ours.seconds / theirs.seconds).toFixed(2),
      size_ratio: (ours.bytes / theirs.bytes).toFixed(2),
      derive_seconds: seconds.toFixed(1),
    };
  });
}

const rows = [];
try {
  for (const file of positionals) {
    const own = await measure(file);
    process.stdout.write(stringify(own, { header: rows.length === 0 }));
    rows.push(...own);
  }
} finally {
  if (!options.cache) rmSync(folder, { recursive: true });
}
for (const flags of options.flags) {
  const own = rows.filter((row) => row.flags === flags);
  const mean = (key) =>
    `${key} ${Math.exp(own.reduce((sum, row) => sum + Math.log(row[key]), 0) / own.length).toFixed(2)}`;
  console.error(
    `geometric means under ${flags}: ${['ratio', 'batch_ratio', 'crowded_ratio', 'compile_ratio', 'size_ratio'].map(mean).join(', ')}`,
  );
}
