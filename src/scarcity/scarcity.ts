import { countEntries } from '../../solvers/elimination/vertex/reach.js';
import { scarcityBound } from '../../solvers/scarcity/bound.js';
import { baselinesOf, Course } from '../../solvers/scarcity/course.js';
import { fullOrder, productsOfModes } from '../../solvers/scarcity/full.js';
import { lyonsUtke } from '../../solvers/scarcity/lyons-utke.js';
import {
  offerRemainder,
  type Remainder,
  type ScarcityTask,
  type Tradeoff,
  tradeoffOf,
} from '../../solvers/scarcity/task.js';
import { remainderAfter } from '../../solvers/scarcity/vertex/remainder.js';
import type { Order } from '../../solvers/space.js';
import { Budget, now } from '../core/budget.js';
import type { Cost } from '../core/cost.js';
import { InputError } from '../core/errors.js';
import { type Problem, resolveOptions, resolveSettings, type Settings } from '../core/options.js';
import { programCost } from '../core/program.js';
import { defer } from '../core/rows.js';
import { Search } from '../core/search.js';
import { type Verdict, verdictOf } from '../core/solution.js';
import { compile } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Instance } from '../instance/instance.js';
import { findMethod } from '../solve/methods.js';
import { type Controls, run, startOf } from '../solve/runner.js';
import { type RemainderClaim, verifyRemainder } from '../verify/remainder.js';
import { type Choice, choicesAmong, multiplicationsFor } from './choices.js';
import { SCARCITY_OPTIONS } from './options.js';
import { type RemainderData, writeRemainder } from './write.js';

export interface ScarcityOptions
  extends Partial<Pick<Settings, 'problem' | 'method' | 'time' | 'iterations' | 'memory' | 'seed' | 'threads'>>,
    Controls {
  /** Only eliminate whole vertices. */
  readonly within?: 'vertex';
  readonly vectors?: number;
  readonly division?: boolean;
}

/** The bound, the gap and `optimal` speak of the non-unit edges of all graphs with this Jacobian, or of those `within`. */
export interface ScarcitySolution extends Omit<RemainderClaim, keyof Verdict>, Omit<Verdict, 'decision'> {
  readonly format: 1;
  readonly problem: Problem;
  readonly division: boolean;
  readonly cost: Cost;
  /** From the exact method: whether it has shown that no sequence of edge eliminations does better. */
  readonly exhausted?: boolean;
  /** No preaccumulation, and the full one unless it is out of reach. */
  readonly baselines: { readonly none: Tradeoff; readonly full?: Tradeoff };
  readonly choices: readonly Choice[];
  readonly remainder: RemainderData;
}

/** The search ends early by this much for each edge or statement, to leave time to build and verify the remainder. */
const RESERVE_MS_PER_ITEM = 0.005;
const MOST_RESERVED = 0.5;
/** The shares of what is left of the budget that go to each preparation. */
const SHARES = { fullOrder: 0.1, bound: 0.4, sparse: 0.1 };
/** The whole Jacobian is a baseline if it takes no more products than can be built and verified in the time given. */
const BUILDABLE = { products: 400_000, perSecond: 150_000 };
/** With their sums, more would not fit in a file that can be read. */
const MOST_PRODUCTS = 2_000_000;
/** A search replays it several times, so it starts from there only if it takes fewer. */
const REPLAYABLE = { products: 200_000, perSecond: 50_000 };

/** Finds a graph with the same Jacobian and few non-unit edges. The result has been verified. */
export async function scarcity(instance: Instance, options: ScarcityOptions = {}): Promise<ScarcitySolution> {
  const called = now();
  const { within, vectors, division = false } = checked(options);
  const settings = { ...resolveSettings(options), atMost: undefined };
  const { problem, time, iterations, memory } = settings;
  const started = startOf(called, time, options);
  const method = findMethod(settings.method, [within ? 'edge-count' : 'scarcity']);
  const graph = graphOf(instance);
  const { dag, naming } = compile(graph, problem);

  const size = dag.from.length;
  const preparation = new Search<Remainder>(new Budget({ deadline: started + 1000 * time, iterations }));
  const [buildable, replayable] = [BUILDABLE, REPLAYABLE].map(({ products, perSecond }) =>
    Math.min(products + perSecond * time, MOST_PRODUCTS),
  );
  const products = productsOfModes(dag, buildable);
  const mayWin = products <= buildable && (countEntries(dag, new Budget()) as number) < size;
  const order = products <= replayable || mayWin ? fullOrder(dag, preparation.fork(SHARES.fullOrder)) : undefined;
  const task: ScarcityTask = { dag, division, vectors, memory, order: products <= replayable ? order : undefined };
  const [none, full] = baselineRemainders(task, order, within);
  const baselines = { none: tradeoffOf(none), ...(full && { full: tradeoffOf(full) }) };
  const items = size + (full?.labels.operator.length ?? 2 * size);
  const deadline = started + 1000 * time - Math.min(MOST_RESERVED * 1000 * time, RESERVE_MS_PER_ITEM * items);
  const bound = scarcityBound(dag, preparation.budget.portion(SHARES.bound));
  // The choice for many more vectors is worth knowing, and the search for a given number does not find it.
  if (vectors !== undefined) lyonsUtke({ ...task, vectors: undefined }, preparation.phase(SHARES.sparse));
  const sparse = preparation.incumbent.best?.witness;
  const atHand = new Search<Remainder>();
  for (const remainder of [none, full, sparse]) if (remainder) offerRemainder(atHand, remainder, vectors);
  const fallback = () => atHand.incumbent.best;

  // Among all graphs, the exact method covers only the edge eliminations.
  const proof = { lowerBound: bound * (vectors ?? 1), provesPart: !within };
  const outcome = await run<Remainder>({ method, task, size, deadline, fallback, ...proof }, settings, options);
  atHand.incumbent.offer(outcome.best.witness, outcome.best);
  const best = (fallback() ?? outcome.best).witness;
  const found = tradeoffOf(best);
  const head = {
    format: 1 as const,
    problem,
    ...(within && { within }),
    division,
    nonUnitEdges: found.nonUnitEdges,
    ...verdictOf(found.nonUnitEdges, within ? outcome.lowerBound : bound),
    method: method.name,
    stopped: outcome.stopped,
    ...(method.kind === 'exact' && !within && { exhausted: (outcome.partBound ?? 0) >= outcome.best.count }),
    cost: programCost(best.labels),
    ...(vectors !== undefined && { vectors: { count: vectors, multiplications: multiplicationsFor(found, vectors) } }),
    baselines,
    choices: choicesAmong([
      ...Object.entries(baselines).map(([name, tradeoff]) => ({ name: name as Choice['name'], ...tradeoff })),
      ...(sparse ? [best, sparse] : [best]).map((remainder) => ({
        name: 'partial' as const,
        ...tradeoffOf(remainder),
      })),
    ]),
    ...(within && best.order && { sequence: Array.from(best.order, (vertex) => naming.vertices[vertex]) }),
  };
  const { program, remainder } = writeRemainder(best, graph, naming);
  if (naming.aliases.length > 0) defer(head, 'labels', { rows: naming.aliases, kind: 'record' });
  defer(head, 'program', { rows: program, kind: 'list' });
  const solution = Object.assign(head, { remainder }) as unknown as ScarcitySolution;
  verifyRemainder(graph, solution);
  return solution;
}

function graphOf(instance: Instance): GraphInstance {
  if (instance.kind !== 'graph') throw new InputError(`scarcity needs a graph, not an instance of ${instance.kind}`);
  return instance;
}

function checked(options: ScarcityOptions): ScarcityOptions {
  resolveOptions(SCARCITY_OPTIONS, options);
  if (options.within && (options.division || options.vectors !== undefined)) {
    throw new InputError('--within vertex counts edges alone: it takes neither --vectors nor --division');
  }
  return options;
}

/** The graph as it is, and its Jacobian if there is an order for that. */
function baselineRemainders(task: ScarcityTask, order: Order | undefined, within: 'vertex' | undefined): Remainder[] {
  // Looking for equal values would take too long on an order that the search cannot replay.
  if (within || order !== task.order) {
    const orders = order ? [new Int32Array(), order] : [new Int32Array()];
    return orders.map((vertices) => remainderAfter(task.dag, vertices));
  }
  const course = new Course(task);
  return baselinesOf(task).map((moves) => {
    course.follow(moves);
    return course.graph.remainder();
  });
}
