import { lowerBound } from '../../solvers/bounds.js';
import { countEntries } from '../../solvers/elimination/vertex/reach.js';
import type { Method } from '../../solvers/method.js';
import { costIn, type Order, type Task } from '../../solvers/space.js';
import { SPACE } from '../../solvers/spaces.js';
import { Budget, now } from '../core/budget.js';
import { costOfScore } from '../core/cost.js';
import { checkLimit, LIMITS } from '../core/limits.js';
import { resolveSettings, type Settings, type SpaceName } from '../core/options.js';
import { type Solution, verdictOf } from '../core/solution.js';
import { compile, type Dag } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';
import { verifySolution } from '../verify/solution.js';
import { build, isTooLong, leaveTime } from './finish.js';
import { findMethod } from './methods.js';
import { replayOrder } from './order.js';
import { type Controls, type Outcome, run } from './runner.js';

export interface SolveOptions extends Partial<Settings>, Controls {
  /** Replays this vertex order instead of searching. */
  readonly order?: readonly string[];
  /** Seconds of `time` that are gone already, such as for reading the graph. The search keeps at least half. */
  readonly elapsed?: number;
}

/** The work for the quick bound. It should not take much longer than a greedy rule does. */
const BOUND_ITERATIONS = { most: 200_000, perEdge: 2000, perEdgeIfGreedy: 100 };

export async function solveGraph(instance: GraphInstance, options: SolveOptions = {}): Promise<Solution> {
  const settings = resolveSettings(options);
  const started = now() - 1000 * Math.min(options.elapsed ?? 0, settings.time / 2);
  const { problem, minimize, memory, engine, atMost } = settings;
  const method = options.order ? undefined : chooseMethod(settings);
  const searched = (method?.within ?? 'vertex') as SpaceName;
  const asked = settings.within ?? searched;
  const subtraction = settings.subtraction && asked === 'program';
  const refill = settings.refill || asked === 'program' || asked === 'vertex';
  const { dag, naming } = compile(instance, problem);
  const task: Task = { dag, minimize, subtraction, refill, memory, engine };

  const size = dag.from.length;
  const { deadline, reserve } = leaveTime(started, size, searched, settings);
  const { most, perEdge, perEdgeIfGreedy } = BOUND_ITERATIONS;
  const work = Math.min(most, size * (method && method.kind !== 'greedy' ? perEdge : perEdgeIfGreedy));
  const preparation = new Budget({ deadline }).portion(0.2);
  checkEntries(dag, preparation.portion(0.5, most));
  const quickBound = lowerBound(asked, task, preparation.portion(1, work));
  const {
    best,
    stopped,
    lowerBound: proven,
  }: Outcome<unknown> = method
    ? await run({ method, task, size, deadline, reserve, lowerBound: quickBound }, settings, options)
    : { best: replayOrder(options.order, instance, task, naming), stopped: 'finished', lowerBound: quickBound };

  // An order that cannot be built in time stays an order.
  const unbuilt = searched !== 'program' && isTooLong(costOfScore(best, minimize), settings);
  const within = unbuilt ? searched : asked;
  const space = SPACE[within];
  const witness = within === searched ? best.witness : space.fromOrder(task, best.witness as Order);
  const cost = within === searched ? costOfScore(best, minimize) : costIn(space, task, witness);
  const solution: Solution = {
    format: 1,
    problem,
    minimize,
    within,
    ...(subtraction && { subtraction }),
    cost,
    // A proof that covers only part of the space says nothing of the whole.
    ...verdictOf(cost[minimize], within === searched && refill ? proven : quickBound, atMost),
    // The decision question, like the search, is about the sequences that were allowed.
    ...(!refill && atMost !== undefined && { decision: verdictOf(cost[minimize], proven, atMost).decision }),
    ...(!refill && { withoutRefill: { lowerBound: proven, optimal: proven === cost[minimize] } }),
    method: method?.name ?? 'order',
    stopped,
    ...(Object.keys(naming.renamed).length > 0 && { labels: naming.renamed }),
    ...(space.sequence && { sequence: space.sequence(witness, naming) }),
    ...(unbuilt ? { built: false, program: [], jacobian: [] } : build(space, task, witness, naming)),
  };
  verifySolution(instance, solution);
  return solution;
}

/** Refuses at once what an elimination would run into only at its end. */
function checkEntries(dag: Dag, budget: Budget): void {
  if (dag.inputs.length * dag.outputs.length <= LIMITS.fill) return;
  checkLimit(countEntries(dag, budget) ?? 0, LIMITS.fill, 'entries in the Jacobian');
}

/** A vertex order lies in every space, so a greedy rule for vertices can be asked for in any of them. */
function chooseMethod({ method: name, within }: Settings): Method {
  if (!within) return findMethod(name, ['program', 'vertex', 'edge', 'face']);
  const method = findMethod(name, [within, 'vertex']);
  return method.kind === 'greedy' ? method : findMethod(name, [within]);
}
