import { modelBound } from '../../solvers/blocks/bound.js';
import { BlockOrder } from '../../solvers/blocks/elimination.js';
import { accumulationCost, type BlockTask, blockGraph, countPaths } from '../../solvers/blocks/graph.js';
import { type BlockPlan, costOfPlan, MOST_STEPS, NONE } from '../../solvers/blocks/plan.js';
import { schedulePlan } from '../../solvers/blocks/schedule.js';
import { countEntries } from '../../solvers/elimination/vertex/reach.js';
import type { BlockSolution, BlockStatement } from '../core/block-solution.js';
import { Budget, now } from '../core/budget.js';
import { InputError } from '../core/errors.js';
import { checkLimit } from '../core/limits.js';
import { resolveSettings, type Settings } from '../core/options.js';
import { defer, rowsOf } from '../core/rows.js';
import { type Entry, verdictOf } from '../core/solution.js';
import { type BlockInstance, withinTape } from '../instance/blocks.js';
import { compile } from '../instance/dag.js';
import { verifyBlocks } from '../verify/blocks.js';
import type { SolveOptions } from './graph.js';
import { findMethod } from './methods.js';
import { run, startOf } from './runner.js';

/** The costs of the plain modes. One is left undefined if an edge lacks what it needs. Above 2^53 they are rounded. */
export interface BlockBaselines {
  /** A tangent through every edge for each number in the inputs. */
  readonly tangent?: number;
  readonly adjoint?: number;
  /** Every block is accumulated, and then they are multiplied forwards or backwards, whichever costs less. */
  readonly preaccumulation?: number;
}

/** The search ends early by this much, to leave time for building, naming, checking and printing the program. */
const RESERVE_MS_PER_STATEMENT = 0.005;
/** The most of the time limit that is left over. */
const MOST_RESERVED = 0.6;

/** A chain of up to so many factors is solved before a thread could start. */
const SHORT_CHAIN = 500;

export async function solveBlocks(instance: BlockInstance, options: SolveOptions = {}): Promise<BlockSolution> {
  const settings = resolveSettings(options);
  const { time, tape, processors, atMost } = settings;
  const started = startOf(now(), time, options);
  const method = findMethod(settings.method, ['blocks']);
  const task = blockTask(instance, settings);
  checkBlocksOfJacobian(instance);
  const edges = instance.models.length;
  const isShortChain = edges <= SHORT_CHAIN && countPaths(task.graph) === 1;
  const { best, lowerBound, stopped } = await run<BlockPlan>(
    {
      method,
      task,
      size: isShortChain ? 1 : edges,
      lowerBound: Math.floor(modelBound(task.graph) / task.processors),
      deadline: started + 1000 * time,
      reserve: { count: 0, tie: RESERVE_MS_PER_STATEMENT, most: MOST_RESERVED * 1000 * time },
    },
    settings,
    options,
  );
  const total = costOfPlan(best.witness);
  if (total > Number.MAX_SAFE_INTEGER) {
    throw new InputError('the best plan found costs 2^53 or more, which cannot be counted exactly: use larger units');
  }
  const head = {
    format: 1 as const,
    problem: 'blocks' as const,
    within: task.within,
    ...(tape !== undefined && { tape }),
    ...(processors && { processors }),
    cost: { total, ...(processors && { makespan: best.count }) },
    ...verdictOf(best.count, lowerBound, atMost),
    method: method.name,
    stopped,
  };
  const solution = withPlan(head, instance, best.witness);
  if (processors) Object.assign(solution, { schedule: schedulePlan(best.witness, processors).slots });
  verifyBlocks(instance, solution);
  return solution;
}

/** Each block takes a statement, so a Jacobian with too many is refused at once. */
function checkBlocksOfJacobian({ inputs, outputs, skeleton }: BlockInstance): void {
  if (inputs.length * outputs.length <= MOST_STEPS) return;
  const blocks = countEntries(compile(skeleton, 'soja').dag, new Budget()) ?? 0;
  checkLimit(blocks, MOST_STEPS, 'blocks in the Jacobian');
}

export function blockTask(
  instance: BlockInstance,
  { within = 'program', tape, processors = 1, memory }: Pick<Settings, 'within' | 'tape' | 'processors' | 'memory'>,
): BlockTask {
  if (within === 'program' || within === 'face')
    return { graph: blockGraph(instance, withinTape(instance, tape)), within, processors, memory };
  throw new InputError(`a block graph is solved --within program or face, not ${within}`);
}

export function blockBaselines(instance: BlockInstance, options: Pick<SolveOptions, 'tape'> = {}): BlockBaselines {
  const graph = blockGraph(instance, withinTape(instance, resolveSettings(options).tape));
  const { sizes, from, to, given, inputs, outputs, intermediates } = graph;
  const total = (costs: number[]) => costs.reduce((sum, cost) => sum + cost, 0);
  const finite = (cost: number) => (cost < Infinity ? cost : undefined);
  const sweep = (seeds: readonly number[], model: readonly number[]) => {
    const costs = model.map((cost, edge) => Math.min(cost, given[edge] ? sizes[from[edge]] * sizes[to[edge]] : cost));
    return finite(total(seeds.map((vertex) => sizes[vertex])) * total(costs));
  };
  const none = given.map(() => Infinity);
  const dense = { ...graph, tangent: none, adjoint: none, given: given.map(() => true) };
  const products = (seeds: readonly number[], order: readonly number[]) =>
    seeds.length * from.length > MOST_STEPS ? Infinity : new BlockOrder(dense, order).cost;
  return {
    tangent: sweep(inputs, graph.tangent),
    adjoint: sweep(outputs, graph.adjoint),
    preaccumulation: finite(
      total(given.map((_, edge) => accumulationCost(graph, edge))) +
        Math.min(products(inputs, intermediates), products(outputs, intermediates.toReversed())),
    ),
  };
}

/** The solution, with the tables of its plan at the end. */
function withPlan(
  head: Omit<BlockSolution, 'program' | 'jacobian'>,
  { names, models }: BlockInstance,
  plan: BlockPlan,
) {
  const { operators, lefts, rights, results, sources, targets } = plan;
  const name = (value: number) =>
    value === NONE ? 'I' : value < models.length ? `e${value}` : `t${value - models.length + 1}`;
  const statementAt = (step: number): BlockStatement => [
    name(models.length + step),
    operators[step],
    name(lefts[step]),
    name(rights[step]),
  ];
  const blocks = results.toSorted((a, b) => targets[a] - targets[b] || sources[a] - sources[b]);
  const entryAt = (index: number): Entry => [
    names[targets[blocks[index]]],
    names[sources[blocks[index]]],
    name(blocks[index]),
  ];
  defer(head, 'program', { rows: rowsOf(operators.length, statementAt), kind: 'list' });
  defer(head, 'jacobian', { rows: rowsOf(blocks.length, entryAt), kind: 'list' });
  return head as BlockSolution;
}
