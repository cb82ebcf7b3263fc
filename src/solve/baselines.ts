import { twinOrder } from '../../solvers/elimination/twins/order.js';
import { countPathByPath } from '../../solvers/elimination/vertex/baur.js';
import { applyRule } from '../../solvers/elimination/vertex/greedy.js';
import { offerMode } from '../../solvers/elimination/vertex/modes.js';
import { countEntries } from '../../solvers/elimination/vertex/reach.js';
import { MARKOWITZ } from '../../solvers/elimination/vertex/rules.js';
import { METHODS } from '../../solvers/methods.js';
import type { Order, Task } from '../../solvers/space.js';
import { Budget } from '../core/budget.js';
import { type Cost, costOfScore } from '../core/cost.js';
import { memoized } from '../core/memo.js';
import { type Objective, resolveSettings, type Settings, type SpaceName } from '../core/options.js';
import { type Candidate, Search } from '../core/search.js';
import { compile, type Dag } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';

/** The costs of the textbook methods. One that would take long to count is left undefined. */
export interface Baselines {
  readonly forward?: Cost;
  readonly reverse?: Cost;
  readonly markowitz?: Cost;
  /** Baur's formula, path by path. Counts above 2^53 are rounded, and those above 10^308 are `Infinity`. */
  readonly paths?: Cost;
}

/** A witness, with the space that it is written in. */
export interface Found extends Candidate<unknown> {
  readonly space: SpaceName;
}

const TEXTBOOK_METHODS = ['forward', 'reverse', 'markowitz'] as const;
type TextbookMethod = (typeof TEXTBOOK_METHODS)[number];

/** For each baseline. Work, not time, so that the same ones appear on every machine. */
const ITERATIONS = 150_000;
const MOST_EDGES_FOR_A_RULE = 50_000;
/** Up to these sizes, all the greedy rules of a space together take well under a tenth of a second. */
const MOST_EDGES_FOR_ALL_RULES = { vertex: 300, edge: 2000, face: 2000, program: 0 };
const MOST_OPERATIONS_FOR_ALL_RULES = 5000;

/** Counts the baselines without building their programs. */
export function baselines(instance: GraphInstance, options: Partial<Settings> = {}): Baselines {
  const settings = resolveSettings(options);
  const { dag } = compile(instance, settings.problem);
  const [forward, reverse, markowitz] = TEXTBOOK_METHODS.map((method) => textbookOrder({ ...settings, dag }, method));
  const entries = entryCount(dag);
  return {
    forward: forward && costOfScore(forward, settings.minimize),
    reverse: reverse && costOfScore(reverse, settings.minimize),
    markowitz: markowitz && costOfScore(markowitz, settings.minimize),
    paths: entries === undefined ? undefined : countPathByPath(dag, entries),
  };
}

/**
 * What a search must not fall short of, however small its budget: the baselines, the order of twins, and on a small
 * graph the greedy rules of its space. Path by path needs no place: it is forward mode without shared beginnings.
 */
export function bestBaseline(task: Task, within: SpaceName): Found | undefined {
  const [forward, reverse, markowitz] = TEXTBOOK_METHODS.map((method) => textbookOrder(task, method));
  const { dag } = task;
  // Products with units cost nothing but take time, and the narrower mode forms fewer.
  const modes = dag.inputs.length <= dag.outputs.length ? [forward, reverse] : [reverse, forward];
  const found: Found[] = [markowitz, ...modes, twinOrder(task)].flatMap((order) =>
    order ? { ...order, space: 'vertex' } : [],
  );
  const isShort = found.some((order) => costOfScore(order, task.minimize).total <= MOST_OPERATIONS_FOR_ALL_RULES);
  for (const method of isShort && dag.from.length <= MOST_EDGES_FOR_ALL_RULES[within] ? METHODS : []) {
    if (method.within !== within || method.kind !== 'greedy') continue;
    const search = allowance();
    method.run(task, search);
    if (search.incumbent.best) found.unshift({ ...search.incumbent.best, space: within });
  }
  return found.sort((a, b) => a.count - b.count || a.tie - b.tie)[0];
}

/** One of the baselines, unless it would take long to count. The command line needs them to print and to solve. */
export function textbookOrder({ dag, minimize }: Task, method: TextbookMethod): Candidate<Order> | undefined {
  return countTextbookOrder(dag, `${method} ${minimize}`);
}

const countTextbookOrder = memoized((dag: Dag, key: `${TextbookMethod} ${Objective}`) => {
  const [method, minimize] = key.split(' ') as [TextbookMethod, Objective];
  const task = { ...resolveSettings({ minimize }), dag };
  const search = allowance<Order>();
  if (method !== 'markowitz') offerMode(task, search, method);
  else if (dag.from.length <= MOST_EDGES_FOR_A_RULE) applyRule(task, search, MARKOWITZ, false);
  return search.incumbent.best;
});

/** The entries of the Jacobian, unless they would take long to count. */
export const entryCount = memoized((dag: Dag) => countEntries(dag, allowance().budget));

const allowance = <Witness>() => new Search<Witness>(new Budget({ iterations: ITERATIONS }));
