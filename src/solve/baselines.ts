import { countPathByPath } from '../../solvers/elimination/vertex/baur.js';
import { applyRule } from '../../solvers/elimination/vertex/greedy.js';
import { countMode } from '../../solvers/elimination/vertex/modes.js';
import { countEntries } from '../../solvers/elimination/vertex/reach.js';
import { MARKOWITZ } from '../../solvers/elimination/vertex/rules.js';
import { Budget } from '../core/budget.js';
import type { Cost } from '../core/cost.js';
import { resolveSettings, type Settings } from '../core/options.js';
import { Search } from '../core/search.js';
import { compile } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';

/** The costs of the textbook methods. One that would take long to count is left undefined. */
export interface Baselines {
  readonly forward?: Cost;
  readonly reverse?: Cost;
  readonly markowitz?: Cost;
  /** Baur's formula, path by path. Counts above 2^53 are rounded, and those above 10^308 are `Infinity`. */
  readonly paths?: Cost;
}

/** For each baseline. Work, not time, so that the same ones appear on every machine. */
const ITERATIONS = 150_000;
const MOST_EDGES_FOR_A_RULE = 50_000;

/** Counts the baselines without building their programs. */
export function baselines(instance: GraphInstance, options: Partial<Settings> = {}): Baselines {
  const settings = resolveSettings(options);
  const { dag } = compile(instance, settings.problem);
  const entries = countEntries(dag, allowance());
  return {
    forward: countMode(dag, 'forward', allowance()),
    reverse: countMode(dag, 'reverse', allowance()),
    markowitz:
      dag.from.length > MOST_EDGES_FOR_A_RULE
        ? undefined
        : applyRule({ ...settings, dag }, new Search(allowance()), MARKOWITZ, false),
    paths: entries === undefined ? undefined : countPathByPath(dag, entries),
  };
}

const allowance = () => new Budget({ iterations: ITERATIONS });
