// Prints what certificates cost, beside the search, in processor time on one thread.
//   node results/certificates/measure.js [GRAPH...]
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as oja from '../../dist/src/index.js';

const read = (name) => oja.readInstance(fileURLToPath(new URL(`../../instances/papers/${name}.json`, import.meta.url)));
const random = (intermediates, seed) => oja.generate('program', { intermediates, seed });
const SEEDS = [1, 2, 3, 4, 5];

const cases = [];
for (const within of ['vertex', 'edge', 'face', 'program']) cases.push(['bat', within, [await read('bat')]]);
for (const file of process.argv.slice(2))
  cases.push([basename(file, '.json'), 'vertex', [await oja.readInstance(file)]]);
for (const [size, within] of [
  [30, 'vertex'],
  [30, 'edge'],
  [30, 'face'],
  [12, 'program'],
]) {
  cases.push([`random, ${size} intermediates`, within, SEEDS.map((seed) => random(size, seed))]);
}

const seconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const rows = [['graph', 'space', 'count', 'bound', 'certified', 'solve, s', 'write and check, s', 'check, s', 'kB']];
for (const [name, within, graphs] of cases) {
  const sums = new Array(7).fill(0);
  for (const graph of graphs) {
    const options = { within, minimize: 'multiplications', threads: 1, iterations: 2_000_000 };
    const started = seconds();
    const found = await oja.solve(graph, options);
    const solved = seconds();
    const { solution, certificate } = await oja.certify(graph, found, options);
    const written = seconds();
    const { certifiedBound } = oja.verify(graph, solution, { certificate });
    const times = [solved - started, written - solved, seconds() - written];
    const figures = [
      found.cost.multiplications,
      found.lowerBound,
      certifiedBound,
      ...times,
      certificate.join().length / 1000,
    ];
    for (const [i, figure] of figures.entries()) sums[i] += figure;
  }
  rows.push([name, within, ...sums.map((sum, i) => sum.toFixed(i >= 3 && i <= 5 ? 2 : 0))]);
}
console.log(oja.markdownTable(rows));
