// Runs the experiments of this folder again, and replaces their results.
//   node results/regenerate.js [NAME...] [--graphs FOLDER]
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import * as oja from '../dist/src/index.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const { values, positionals } = parseArgs({ options: { graphs: { type: 'string' } }, allowPositionals: true });
const graphs = values.graphs && resolve(values.graphs);

async function runExperiment(name) {
  const folder = join(HERE, name);
  const scratch = await mkdtemp(join(tmpdir(), 'oja-'));
  const out = join(scratch, 'results.csv');
  // From inside their folder, the graphs are named without a path.
  if (name === 'scarcity') process.chdir(graphs);
  await oja.batch([join(folder, 'experiment.json'), ...(name === 'scarcity' ? ['.'] : [])], { out });
  const { rows } = await oja.mergeResults([out]);
  await rm(scratch, { recursive: true });

  const { summary, counts, plots } = oja.report(rows);
  const tables = name === 'scarcity' ? [summary, counts] : [summary];
  const svgs = await plots();
  await writeFile(join(folder, 'results.csv'), await oja.formatResults(rows));
  await writeFile(join(folder, 'summary.md'), tables.map(oja.markdownTable).join('\n'));
  for (const plot of PLOTS[name]) await writeFile(join(folder, `${plot}.svg`), svgs[plot]);
}

async function runHunts() {
  const folder = join(HERE, 'hunts');
  const lines = [['hunt', 'settings', 'count', 'graphs', 'range', 'separating', 'undecided', 'edges', 'optima']];
  for (const { name, sides, options } of JSON.parse(await readFile(join(folder, 'hunts.json'), 'utf8'))) {
    const { settings, stopped, tried, found, worst } = await oja.hunt(...sides, options);
    const count = tried.equal + tried.separating + tried.undecided;
    const optima = found?.optima.map(({ count, lowerBound }) => (count === lowerBound ? count : `≤ ${count}`));
    lines.push([
      name,
      sides.join(' against '),
      settings.minimize,
      stopped === 'exhausted' ? `all ${count}` : `${count} ${settings.enumerate ? 'enumerated' : 'sampled'}`,
      `${settings.inputs}, ${settings.intermediates}, ${settings.outputs}${settings.units ? ', with units' : ''}`,
      `${tried.separating}`,
      `${tried.undecided}`,
      found ? `${found.graph.edges.length}${found.minimal ? ', minimal' : ''}` : '',
      optima?.join(', ') ?? '',
    ]);
    if (settings.worst) {
      const rows = worst.map(({ edges, optima, ratio }) => [
        edges,
        ...optima.map(({ count }) => count),
        ratio.toFixed(3),
      ]);
      const cells = [['edges', ...sides, 'worst ratio'], ...rows.map((row) => row.map(String))];
      await writeFile(join(folder, `${name}-worst.md`), oja.markdownTable(cells));
      const { graph } = worst.reduce((most, other) => (other.ratio > most.ratio ? other : most));
      await writeFile(join(folder, `${name}-worst.csv`), await oja.formatInstance(oja.createGraph(graph), 'csv'));
    }
    if (!found) continue;
    const graph = oja.createGraph(found.graph);
    await writeFile(join(folder, `${name}.csv`), await oja.formatInstance(graph, 'csv'));
    await writeFile(join(folder, `${name}.svg`), await oja.draw(graph));
  }
  await writeFile(join(folder, 'summary.md'), oja.markdownTable(lines));
}

/** The experiments, each with the plots that say something about it. */
const PLOTS = {
  heuristics: ['profile', 'gap'],
  'reach-vertex': ['reach', 'time'],
  'reach-spaces': ['reach', 'time'],
  'reach-problems': ['proofs'],
  reductions: ['time'],
  scarcity: ['profile'],
};

const all = [...Object.keys(PLOTS), 'hunts'];
for (const name of positionals.length > 0 ? positionals : all) {
  if (!all.includes(name)) throw new Error(`there is no experiment ${name}, only ${all.join(', ')}`);
  const started = performance.now();
  if (name === 'scarcity' && !graphs) {
    console.error('scarcity: left as it is, for want of --graphs FOLDER');
    continue;
  }
  await (name === 'hunts' ? runHunts() : runExperiment(name));
  console.error(`${name}: ${Math.round((performance.now() - started) / 1000)} s`);
}
