import { bicliqueModel } from '../../solvers/combinatorial/biclique/ilp.js';
import type { Partition } from '../../solvers/combinatorial/biclique/index.js';
import { ensembleModel } from '../../solvers/combinatorial/ensemble/ilp.js';
import { EMPTY, type Unions } from '../../solvers/combinatorial/ensemble/index.js';
import { coverModel } from '../../solvers/combinatorial/vertex-cover/ilp.js';
import type { Cover } from '../../solvers/combinatorial/vertex-cover/index.js';
import type { Formulate } from '../../solvers/ilp/model.js';
import { ascending, type Pattern } from '../../solvers/support/pattern.js';
import { now } from '../core/budget.js';
import { resolveSettings, type Settings } from '../core/options.js';
import { verdictOf } from '../core/solution.js';
import type { CombinatorialSolution, Union, Witness } from '../core/witness.js';
import { type CombinatorialInstance, namesOf } from '../instance/combinatorial.js';
import { freshNames } from '../instance/label.js';
import { verifyWitness } from '../verify/witness.js';
import { findMethod } from './methods.js';
import { type Controls, run, startOf } from './runner.js';

export type { CombinatorialInstance, CombinatorialSolution };

/** The search ends early by this much, to leave time for naming and checking the witness. */
const RESERVE_MS_PER_EDGE = 0.005;

export async function solveCombinatorial(
  instance: CombinatorialInstance,
  options: Partial<Settings> & Controls = {},
): Promise<CombinatorialSolution> {
  const settings = resolveSettings(options);
  const { time, memory, engine, atMost } = settings;
  const started = startOf(now(), time, options);
  const method = findMethod(settings.method, [instance.kind]);
  const task = { ...patternOf(instance), memory, engine };
  const { size } = instance.graph;
  const deadline = started + 1000 * time - Math.min(300 * time, RESERVE_MS_PER_EDGE * size);
  const { best, lowerBound, stopped } = await run({ method, task, size, deadline, lowerBound: 0 }, settings, options);
  const { problem, size: count, ...witness } = nameWitness(instance, best.witness);
  const verdict = { ...verdictOf(count, lowerBound, atMost), method: method.name, stopped };
  const solution = { format: 1, problem, size: count, ...verdict, ...witness } as CombinatorialSolution;
  verifyWitness(instance, solution);
  return solution;
}

/** The integer program of `--method ilp`, for the whole instance. */
export function combinatorialModel(instance: CombinatorialInstance): Formulate<unknown> {
  const models = { ensemble: ensembleModel, biclique: bicliqueModel, 'vertex-cover': coverModel };
  return models[instance.kind](patternOf(instance));
}

/** The nodes that are the rows and the columns of the instance's pattern. */
function sidesOf(instance: CombinatorialInstance): [rows: readonly string[], columns: readonly string[]] {
  if (instance.kind === 'ensemble') return [instance.sets, instance.elements];
  if (instance.kind === 'biclique') return [instance.rows, instance.columns];
  return [instance.graph.nodes(), instance.graph.nodes()];
}

export function sideNames(instance: CombinatorialInstance): string[][] {
  return sidesOf(instance).map((keys) => namesOf(instance.graph, keys));
}

export function patternOf(instance: CombinatorialInstance): Pattern {
  const [rows, columns] = sidesOf(instance);
  const position = new Int32Array(instance.graph.order);
  for (const keys of [rows, columns]) for (const [index, key] of keys.entries()) position[Number(key)] = index;
  const ones = rows.map((): number[] => []);
  instance.graph.forEachEdge((_edge, _attributes, source, target) => {
    const [row, column] = [position[Number(source)], position[Number(target)]];
    ones[row].push(column);
    if (instance.kind === 'vertex-cover') ones[column].push(row);
  });
  return { width: columns.length, rows: ones.map((row) => row.sort(ascending)) };
}

function nameWitness(instance: CombinatorialInstance, witness: unknown): Witness {
  const [rows, columns] = sideNames(instance);
  const pick = (names: readonly string[], indexes: readonly number[]) =>
    indexes.toSorted(ascending).map((i) => names[i]);
  switch (instance.kind) {
    case 'ensemble':
      return nameUnions(columns, witness as Unions);
    case 'biclique': {
      const bicliques = (witness as Partition).map((b) => ({
        rows: pick(rows, b.rows),
        columns: pick(columns, b.columns),
      }));
      return { problem: 'biclique', size: bicliques.length, bicliques };
    }
    case 'vertex-cover':
      return { problem: 'vertex-cover', size: (witness as Cover).length, cover: pick(rows, witness as Cover) };
  }
}

function nameUnions(elements: readonly string[], { left, right, roots }: Unions): Witness {
  const taken = new Set(elements);
  const names = [...elements, ...left.map(freshNames('u', (name) => taken.has(name)))];
  const unions = left.map((_, i): Union => [names[elements.length + i], names[left[i]], names[right[i]]]);
  const results = roots.map((root) => (root === EMPTY ? null : names[root]));
  return { problem: 'ensemble', size: unions.length, unions, results };
}
