// Measures the solvers of block graphs, and writes a table for each experiment beside this file. The times
// are processor time on one thread.
//
//   node results/blocks/run.js [small] [chains] [large] [processors] [--admission FOLDER]
//
// FOLDER holds the example files of ADMission, which are not in this repository.

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { blockBaselines, generate, InputError, readInstance, solve } from '../../dist/src/index.js';

const { values, positionals } = parseArgs({ options: { admission: { type: 'string' } }, allowPositionals: true });
const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

async function timed(instance, options) {
  const started = process.cpuUsage();
  const solution = await solve(instance, { iterations: 1_000_000, threads: 1, ...options });
  const seconds = (process.cpuUsage(started).user / 1e6).toFixed(3);
  const count = solution.cost.makespan ?? solution.cost.total;
  const plain = Math.min(...Object.values(blockBaselines(instance)).filter(Boolean));
  const { lowerBound, optimal } = solution;
  return { count, lowerBound, optimal, plain, seconds };
}

async function* members(family, shapes, count, options) {
  for (const shape of shapes) {
    for (const seed of seeds(count)) {
      const instance = generate(family, { ...shape, seed });
      yield { instance: instance.name, processors: options.processors ?? 1, ...(await timed(instance, options)) };
    }
  }
}

const EXPERIMENTS = {
  small: () => members('blocks', [{}, { degree: 4 }, { given: 1 }], 20, {}),
  chains: () => members('block-chain', [{ length: 300 }, { length: 1000 }], 2, { iterations: 10_000_000 }),
  large() {
    const shapes = [{}, { inputs: 10, outputs: 10, window: 30 }, { inputs: 100, outputs: 100, window: 1000 }];
    const sized = shapes.map(({ inputs = 2, outputs = 2, ...shape }) => ({
      inputs,
      outputs,
      intermediates: 1000 - inputs - outputs,
      ...shape,
    }));
    return members('blocks', sized, 3, {});
  },
  async *processors() {
    for (const processors of [2, 4, 8]) {
      yield* members('block-chain', [{ length: 10 }, { length: 30 }], 5, {
        processors,
        iterations: 200_000,
        threads: 1,
      });
    }
  },
  async *admission() {
    for (const file of readdirSync(values.admission).filter((name) => /\.xml$|^problem/.test(name))) {
      try {
        yield { instance: file, ...(await timed(await readInstance(join(values.admission, file)), {})) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        console.error(error.message);
      }
    }
  },
};

const usual = Object.keys(EXPERIMENTS).filter((name) => name !== 'admission' || values.admission);
for (const name of positionals.length > 0 ? positionals : usual) {
  const rows = [];
  for await (const row of EXPERIMENTS[name]()) rows.push(row);
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join()}\n`);
  writeFileSync(new URL(`${name}.csv`, import.meta.url), lines.join(''));
}
