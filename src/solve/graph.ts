import { lowerBound } from '../../solvers/bounds.js';
import type { UserRules } from '../../solvers/elimination/rule/elimination.js';
import type { Method } from '../../solvers/method.js';
import type { Task } from '../../solvers/space.js';
import { Budget, now } from '../core/budget.js';
import { InputError } from '../core/errors.js';
import { checkLimit, LIMITS } from '../core/limits.js';
import { resolveSettings, type Settings, type SpaceName } from '../core/options.js';
import { type Solution, verdictOf } from '../core/solution.js';
import { compile } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';
import { verifySolution } from '../verify/solution.js';
import { entryCount, type Found } from './baselines.js';
import { isTooLong, spell, withTables } from './finish.js';
import { findMethod } from './methods.js';
import { applyUserRule, type LoadedRule, loadRule } from './rule.js';
import { type Controls, startOf } from './runner.js';
import { type GraphOutcome, searchGraph } from './search.js';
import { liftedTo, readStart, witnessOf } from './start.js';

export interface SolveOptions extends Partial<Settings>, Controls {
  /** A vertex order. Alone it is replayed; with a `method`, the search starts from it. */
  readonly order?: readonly string[];
  /** A stored solution to start the search from. Its problem, space and count hold unless they are given. */
  readonly start?: unknown;
  /** A greedy rule of the caller's in place of a `method`: a function that scores vertices, or one for each space. */
  readonly rule?: UserRules | UserRules['vertex'];
}

/** The work for the quick bound. It should not take much longer than a greedy rule does. */
const BOUND_ITERATIONS = { most: 200_000, perEdge: 2000, perEdgeIfBrief: 100 };
const VERTEX_PROVERS = ['auto', 'branch-and-bound'];
/** The most of the time that goes into the quick bound. */
const BOUND_SHARE = 0.2;

/** What is asked, and of whom. At most one of `rule` and `method` is there; with neither, `given` is only replayed. */
interface GraphRequest {
  readonly settings: Settings;
  readonly asked: SpaceName;
  readonly method?: Method;
  readonly rule?: LoadedRule;
  readonly given?: Parameters<typeof witnessOf>[0];
}

export async function solveGraph(instance: GraphInstance, options: SolveOptions = {}): Promise<Solution> {
  const called = now();
  const { settings, asked, method, rule, given } = await requestOf(instance, options);
  const started = startOf(called, settings.time, options);
  const { minimize, memory, engine } = settings;
  const subtraction = settings.subtraction && asked === 'program';
  const refill = settings.refill || asked === 'program' || asked === 'vertex';
  const { dag, naming } = compile(instance, settings.problem);
  const task: Task = { dag, minimize, subtraction, refill, memory, engine };
  // An elimination would run into this limit only at its end.
  const entries = entryCount(dag) ?? 0;
  checkLimit(entries, LIMITS.fill, 'entries in the Jacobian');

  const { most, perEdge, perEdgeIfBrief } = BOUND_ITERATIONS;
  // The proof for vertex orders soon has a far better bound, and should not have to wait for this one.
  const isBrief = !method || method.kind === 'greedy' || (asked === 'vertex' && VERTEX_PROVERS.includes(method.name));
  const work = Math.min(most, dag.from.length * (isBrief ? perEdgeIfBrief : perEdge));
  const whole = new Budget({ deadline: started + 1000 * settings.time });
  const quickBound = lowerBound(asked, task, whole.portion(BOUND_SHARE, work));

  // A vertex order stays one until it is spelled out.
  const inAsked = (found: Found) => (found.space === 'vertex' ? found : liftedTo(asked, found, task));
  const own = rule && inAsked(await applyUserRule(rule, task, naming, settings.time, options.signal));
  const start = given && inAsked(witnessOf(given, instance, task, naming));
  const search = { task, asked, settings, controls: options, started, entries, lowerBound: quickBound };
  const outcome: GraphOutcome = method
    ? await searchGraph(method, search, start)
    : { best: (own ?? start) as Found, lowerBound: quickBound, method: rule?.name ?? 'order', stopped: 'finished' };

  const { best } = outcome;
  const spelling = spell(best, isTooLong(best, entries, asked, settings) ? undefined : asked, task, naming);
  const count = spelling.cost[minimize];
  const head = {
    format: 1 as const,
    problem: settings.problem,
    minimize,
    within: spelling.within,
    ...(subtraction && { subtraction }),
    cost: spelling.cost,
    ...verdictOf(count, outcome.lowerBound, settings.atMost),
    ...(!refill && verdictWithoutRefill(count, outcome.partBound ?? quickBound, settings)),
    method: outcome.method,
    stopped: outcome.stopped,
  };
  const solution = withTables(head, spelling, naming);
  verifySolution(instance, solution);
  return solution;
}

async function requestOf(instance: GraphInstance, options: SolveOptions): Promise<GraphRequest> {
  const stored = options.start === undefined ? undefined : readStart(instance, options.start, options);
  const settings = resolveSettings({ ...options, ...stored?.settings });
  const rule = await loadRule(options.rule, settings);
  const isReplay = options.order !== undefined && options.method === undefined;
  const method = rule || isReplay ? undefined : chooseMethod(settings);
  const given = stored?.claim ?? (options.order && { within: 'vertex' as const, sequence: options.order });
  if (stored && options.order) throw new InputError('give --order or --start, not both');
  if (given && (rule || method?.kind === 'greedy')) {
    throw new InputError(`${rule?.name ?? method?.name} is a greedy rule, which has no use for a start`);
  }
  return {
    settings,
    asked: settings.within ?? rule?.space ?? (method?.within as SpaceName) ?? 'vertex',
    method,
    rule,
    given,
  };
}

/** The decision question, like the search, is about the sequences that were allowed. */
function verdictWithoutRefill(count: number, bound: number, { atMost }: Settings) {
  const { lowerBound, optimal, decision } = verdictOf(count, bound, atMost);
  return { ...(decision && { decision }), withoutRefill: { lowerBound, optimal } };
}

/** A vertex order lies in every space, so a greedy rule for vertices can be asked for in any of them. */
function chooseMethod({ method: name, within }: Settings): Method {
  if (!within) return findMethod(name, ['program', 'vertex', 'edge', 'face']);
  const method = findMethod(name, [within, 'vertex']);
  return method.kind === 'greedy' ? method : findMethod(name, [within]);
}
