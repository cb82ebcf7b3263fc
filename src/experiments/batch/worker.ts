import { type ReductionName, reduce } from '../../../reductions/index.js';
import { saveFile } from '../../core/files.js';
import type { BicliqueWitness } from '../../core/witness.js';
import { sizeOf } from '../../formats/info.js';
import { formatJson } from '../../formats/json-writer.js';
import { parseInstance } from '../../formats/read.js';
import type { Instance } from '../../instance/instance.js';
import { scarcity } from '../../scarcity/scarcity.js';
import { checkReduction } from '../../solve/reduction-check.js';
import { solve } from '../../solve/solve.js';
import type { Finding } from '../results/row.js';
import type { JobOptions, JobSetting } from './setting.js';

export interface PoolWork {
  readonly text: string;
  readonly file?: string;
  readonly options: JobSetting['given'];
  /** Where to keep the solution. */
  readonly saveAs?: string;
}

type Solved = Omit<Finding, 'status' | 'seconds'> & { readonly solution: object };

/** Runs one job of a batch, on a thread of the pool. */
export default async function runWork({ text, file, options, saveAs }: PoolWork): Promise<Finding> {
  const instance = await parseInstance(text, options, file);
  const started = performance.now();
  const run = options.scarcity ? runScarcity : options.reduction ? runReduction : runSolve;
  const { solution, ...counts } = await run(instance, options);
  const seconds = Math.round(10 * (performance.now() - started)) / 10_000;
  if (saveAs !== undefined) await saveFile(saveAs, `${formatJson(solution)}\n`);
  return { status: 'ok', seconds, ...sizeOf(instance), ...counts };
}

async function runSolve(instance: Instance, options: JobOptions): Promise<Solved> {
  const solution = await solve(instance, options);
  const { lowerBound, optimal, stopped, decision } = solution;
  const verdict = { solution, lower_bound: lowerBound, optimal, stopped, message: decision?.answer };
  if ('size' in solution) return { ...verdict, count: solution.size, within: solution.problem };
  if (solution.problem === 'blocks') {
    const { total, makespan = total } = solution.cost;
    return { ...verdict, total, count: makespan, within: solution.within };
  }
  return { ...verdict, ...solution.cost, count: solution.cost[solution.minimize], within: solution.within };
}

async function runScarcity(instance: Instance, options: JobOptions): Promise<Solved> {
  // The other spaces of a grid are those of `solve`, and mean nothing here.
  const within = options.within === 'vertex' ? 'vertex' : undefined;
  const solution = await scarcity(instance, { ...options, within });
  const { cost, vectors, nonUnitEdges, lowerBound, stopped } = solution;
  const count = vectors?.multiplications ?? nonUnitEdges;
  const bound = lowerBound * (vectors?.count ?? 1);
  return {
    solution,
    ...cost,
    count,
    lower_bound: bound,
    optimal: count === bound,
    stopped,
    within: within ? 'edge-count' : 'scarcity',
  };
}

/** The count is the source's, and it is optimal only if both sides are proven and agree. */
async function runReduction(instance: Instance, options: JobOptions): Promise<Solved> {
  const { reduction: name, variant } = options;
  // This reduction starts from a partition into bicliques.
  const partition = name === 'biclique-ensemble' ? ((await solve(instance, options)) as BicliqueWitness) : undefined;
  const reduction = reduce(name as ReductionName, instance, { variant, partition });
  const solution = await checkReduction(reduction, options);
  const { source, target, offset, outcome } = solution;
  if (outcome === 'refuted') throw new Error(`refuted: ${source.count} became ${target.count}, with offset ${offset}`);
  return {
    solution,
    count: source.count,
    lower_bound: Math.max(0, Math.min(source.lowerBound, target.lowerBound - offset)),
    optimal: outcome === 'confirmed',
    within: 'reduction',
    message: `${outcome}: ${target.count} on the other side, with offset ${offset}`,
  };
}
