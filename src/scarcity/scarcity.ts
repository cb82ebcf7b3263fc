import { scarcityBound } from '../../solvers/scarcity/bound.js';
import { baselinesOf, Course, tradeoffOf } from '../../solvers/scarcity/course.js';
import { fullOrder } from '../../solvers/scarcity/full.js';
import { lyonsUtke } from '../../solvers/scarcity/lyons-utke.js';
import type { Remainder, ScarcityTask, Tradeoff } from '../../solvers/scarcity/task.js';
import { Budget, now } from '../core/budget.js';
import type { Cost } from '../core/cost.js';
import { InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { checkOption, type Problem, resolveSettings, type Settings } from '../core/options.js';
import { programCost } from '../core/program.js';
import { Search } from '../core/search.js';
import { type Verdict, verdictOf } from '../core/solution.js';
import { compile } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Instance } from '../instance/instance.js';
import { findMethod } from '../solve/methods.js';
import { type Controls, run } from '../solve/runner.js';
import { type RemainderClaim, verifyRemainder } from '../verify/remainder.js';
import { type Choice, choicesAmong, multiplicationsFor } from './choices.js';
import { SCARCITY_OPTIONS } from './options.js';
import { type RemainderData, writeRemainder } from './write.js';

export interface ScarcityOptions
  extends Partial<Pick<Settings, 'problem' | 'method' | 'time' | 'iterations' | 'memory' | 'seed' | 'threads'>>,
    Controls {
  readonly vectors?: number;
  readonly division?: boolean;
}

/** The bound, the gap and `optimal` speak of the non-unit edges of all graphs with this Jacobian. */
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

/** The search ends early by this much for each edge or statement, to leave time for building and verifying the remainder. */
const RESERVE_MS_PER_ITEM = 0.01;
/** The whole Jacobian is tried if it takes no more products than can be built and verified in the time given. */
const PRODUCTS_PER_SECOND = 50_000;
const MIN_PRODUCTS = 400_000;

/** Finds a graph with the same Jacobian and few non-unit edges. The result has been verified. */
export async function scarcity(instance: Instance, options: ScarcityOptions = {}): Promise<ScarcitySolution> {
  const started = now();
  const settings = { ...resolveSettings(options), atMost: undefined };
  const { problem, time, iterations, memory } = settings;
  const { vectors, division = false } = options;
  if (vectors !== undefined) checkOption('vectors', SCARCITY_OPTIONS.vectors, vectors);
  checkOption('division', SCARCITY_OPTIONS.division, division);
  const method = findMethod(settings.method, ['scarcity']);
  const graph = graphOf(instance);
  const { dag, naming } = compile(graph, problem);

  const size = dag.from.length;
  const preparation = new Search<Remainder>(new Budget({ deadline: started + 1000 * time, iterations }));
  const maxProducts = Math.min(MIN_PRODUCTS + PRODUCTS_PER_SECOND * time, LIMITS.statements / 2);
  const order = fullOrder(dag, maxProducts, preparation.fork(0.1));
  const task: ScarcityTask = { dag, division, vectors, memory, order };
  const baselines = baselineTradeoffs(task);
  const items = size + 2 * (baselines.full?.preaccumulation ?? size);
  const deadline = started + 1000 * time - Math.min(500 * time, RESERVE_MS_PER_ITEM * items);
  const bound = scarcityBound(dag, preparation.budget.portion(0.4));
  // The choice for many more vectors is worth knowing, and the search for a given number does not find it.
  if (vectors !== undefined) lyonsUtke({ ...task, vectors: undefined }, preparation.phase(0.1));
  const sparse = preparation.incumbent.best?.witness;

  const lowerBound = bound * (vectors ?? 1);
  const outcome = await run<Remainder>(
    { method, task, size, deadline, lowerBound, provesPart: true },
    settings,
    options,
  );
  const isSparseBetter = sparse && multiplicationsFor(tradeoffOf(sparse), vectors ?? 1) < outcome.best.count;
  const best = isSparseBetter ? sparse : outcome.best.witness;
  const found = tradeoffOf(best);
  const solution: ScarcitySolution = {
    format: 1,
    problem,
    division,
    nonUnitEdges: found.nonUnitEdges,
    ...verdictOf(found.nonUnitEdges, bound),
    method: method.name,
    stopped: outcome.stopped,
    ...(method.kind === 'exact' && { exhausted: outcome.partBound === outcome.best.count }),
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
    ...(naming.renamed && { labels: naming.renamed }),
    ...writeRemainder(best, graph, naming),
  };
  verifyRemainder(graph, solution);
  return solution;
}

function graphOf(instance: Instance): GraphInstance {
  if (instance.kind !== 'graph') throw new InputError(`scarcity needs a graph, not an instance of ${instance.kind}`);
  return instance;
}

function baselineTradeoffs(task: ScarcityTask): ScarcitySolution['baselines'] {
  const course = new Course(task);
  const [none, full] = baselinesOf(task).map((moves) => {
    course.follow(moves);
    return tradeoffOf(course.graph.remainder());
  });
  return { none, ...(full && { full }) };
}
