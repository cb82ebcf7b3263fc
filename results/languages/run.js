// Times the JavaScript and the Python that we write for the Jacobian of each function, and prints a CSV. The times are
// processor times for one point. The Python is called with numbers, and with arrays of 100 and 10,000 points.
//
//   node results/languages/run.js [--checkout BUILT_CHECKOUT] [--iterations N] FILE...
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { stringify } from 'csv-stringify/sync';
import { toolOf } from '../../test/python/environment.js';

const ROUNDS = 9;
const ROUND_MICROSECONDS = 30_000;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    checkout: { type: 'string', default: fileURLToPath(new URL('../..', import.meta.url)) },
    iterations: { type: 'string', default: '1000000' },
  },
});
const { derive } = await import(pathToFileURL(resolve(options.checkout, 'dist/src/index.js')));

/** The least time of a call, in nanoseconds. Each function gets a loop of its own, as a caller would write it. */
function timeOf(f, point) {
  const call = `f(${point.map((_, i) => `x[${i}]`)})`;
  const repeat = new Function('f', 'x', 'kept', 'count', `for (let i = 0; i < count; i++) kept[i & 1] = ${call};`);
  const round = (count) => {
    const start = process.cpuUsage();
    repeat(f, point, [], count);
    const { user, system } = process.cpuUsage(start);
    return user + system;
  };
  let count = 20_000;
  round(count);
  while (round(count) < ROUND_MICROSECONDS) count *= 2;
  return Math.round((1000 * Math.min(...Array.from({ length: ROUNDS }, () => round(count)))) / count);
}

for (const [index, file] of positionals.entries()) {
  const source = readFileSync(file, 'utf8');
  const search = { file, iterations: Number(options.iterations), threads: 1 };
  const { code, columns, cost } = await derive(source, { ...search, to: 'js' });
  const point = columns.map((_, i) => 0.3 + 0.5 * Math.sin(1 + i * i) ** 2);
  const { default: f } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const python = await derive(source, { ...search, to: 'python' });
  const inPython = execFileSync(toolOf('python'), [fileURLToPath(new URL('measure.py', import.meta.url))], {
    input: JSON.stringify({ code: python.code, point }),
  });
  const row = { name: basename(file, extname(file)), operations: cost.total, js_ns: timeOf(f, point) };
  process.stdout.write(stringify([{ ...row, ...JSON.parse(inPython) }], { header: index === 0 }));
}
