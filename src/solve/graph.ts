import { lowerBound } from '../../solvers/bounds/index.js';
import type { Method } from '../../solvers/method.js';
import { costIn, type Order, rowMajor, type Task } from '../../solvers/space.js';
import { SPACE } from '../../solvers/spaces.js';
import { Budget, now } from '../core/budget.js';
import { costOfScore, scoreOf } from '../core/cost.js';
import { compile, type Dag, type Naming } from '../core/dag.js';
import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt } from '../core/fields.js';
import type { GraphInstance } from '../core/graph.js';
import { LIMITS } from '../core/limits.js';
import { OPTIONS, resolveSettings, type Settings, type SpaceName } from '../core/options.js';
import { ProgramBuilder } from '../core/program.js';
import { type Claim, type Entry, type Solution, verdictOf, writeProgram } from '../core/solution.js';
import { verifySolution } from '../core/verify/solution.js';
import { findMethod } from './methods.js';
import { type Controls, type Outcome, run } from './runner.js';

export interface SolveOptions extends Partial<Settings>, Controls {
  /** Replays this vertex order instead of searching. */
  readonly order?: readonly string[];
}

/** The search ends early by this much, to leave time for building and verifying the program. */
const RESERVE_MS_PER_EDGE = 0.012;
/** So many statements can be built, verified and printed in a second. */
const STATEMENTS_PER_SECOND = 120_000;
const BOUND_ITERATIONS = 200_000;

export async function solveGraph(instance: GraphInstance, options: SolveOptions = {}): Promise<Solution> {
  const started = now();
  const settings = resolveSettings(options);
  const { problem, minimize, time, memory, engine, atMost } = settings;
  const method = options.order ? undefined : chooseMethod(settings);
  const found = (method?.within ?? 'vertex') as SpaceName;
  const within = settings.within ?? found;
  const subtraction = settings.subtraction && within === 'program';
  const refill = settings.refill || within === 'program' || within === 'vertex';
  const { dag, naming } = compile(instance, problem);
  const task: Task = { dag, minimize, subtraction, refill, memory, engine };

  const size = dag.from.length;
  const deadline = started + 1000 * time - Math.min(300 * time, RESERVE_MS_PER_EDGE * size);
  const quickBound = lowerBound(within, task, new Budget({ deadline }).portion(0.2, BOUND_ITERATIONS));
  const outcome = method
    ? await run({ method, task, size, deadline, lowerBound: quickBound }, settings, options)
    : replayed(task, resolveOrder(options.order, instance, dag, naming), quickBound);

  const space = SPACE[within];
  const witness = found === within ? outcome.best.witness : space.fromOrder(task, outcome.best.witness as Order);
  const cost = found === within ? costOfScore(outcome.best, minimize) : costIn(space, task, witness);
  // A proof that covers only part of the space says nothing of the whole.
  const verdict = verdictOf(cost[minimize], found === within && refill ? outcome.lowerBound : quickBound, atMost);
  const buildable =
    within === 'program' ||
    cost.total <=
      Math.min(LIMITS.statements, STATEMENTS_PER_SECOND * ((time === Infinity ? OPTIONS.time.default : time) + 1));
  const solution: Solution = {
    format: 1,
    problem,
    minimize,
    within,
    ...(subtraction && { subtraction }),
    cost,
    ...verdict,
    ...(!refill && {
      withoutRefill: { lowerBound: outcome.lowerBound, optimal: outcome.lowerBound === cost[minimize] },
    }),
    method: method?.name ?? 'order',
    stopped: outcome.stopped,
    ...(Object.keys(naming.renamed).length > 0 && { labels: naming.renamed }),
    ...(space.sequence && { sequence: space.sequence(witness, naming) }),
    ...(buildable ? build(task, within, witness, naming) : { built: false, program: [], jacobian: [] }),
  };
  verifySolution(instance, solution);
  return solution;
}

/** A vertex order lies in every space, so a greedy rule for vertices can be asked for in any of them. */
function chooseMethod({ method: name, within }: Settings): Method {
  if (!within) return findMethod(name, ['program', 'vertex', 'edge', 'face']);
  const method = findMethod(name, [within, 'vertex']);
  return method.kind === 'greedy' ? method : findMethod(name, [within]);
}

function replayed(task: Task, order: Order, lowerBound: number): Outcome<Order> {
  const score = scoreOf(costIn(SPACE.vertex, task, order), task.minimize);
  return { best: { witness: order, ...score }, lowerBound, stopped: 'finished' };
}

/** Vertices with nothing to eliminate may be listed, so that an order from another tool can be replayed as it is. */
function resolveOrder(names: unknown, { graph }: GraphInstance, dag: Dag, naming: Naming): Order {
  const known = new Set(graph.mapNodes((_key, { name }) => name));
  const pending = new Map(Array.from(dag.intermediates, (vertex) => [naming.vertices[vertex], vertex]));
  const order: number[] = [];
  for (const name of distinctNamesAt(names, 'the order')) {
    if (!known.has(name)) throw new InputError(`unknown vertex ${quote(name)} in the order`);
    const vertex = pending.get(name);
    if (vertex !== undefined) order.push(vertex);
    pending.delete(name);
  }
  const [missing] = pending.keys();
  if (missing !== undefined) throw new InputError(`the order leaves out the vertex ${quote(missing)}`);
  return Int32Array.from(order);
}

function build(task: Task, within: SpaceName, witness: unknown, naming: Naming): Pick<Claim, 'program' | 'jacobian'> {
  const builder = new ProgramBuilder(task.dag.labels.leaves);
  const { rows, columns, values } = rowMajor(task.dag, SPACE[within].accumulate(task, witness, builder));
  const { statements, roots } = writeProgram(builder.build(values), naming);
  const jacobian = roots.map((operand, i): Entry => [naming.vertices[rows[i]], naming.vertices[columns[i]], operand]);
  return { program: statements, jacobian };
}
