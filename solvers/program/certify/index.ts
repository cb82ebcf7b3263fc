import type { Budget } from '../../../src/core/budget.js';
import type { Objective } from '../../../src/core/options.js';
import { nodeOf } from '../../../src/core/program.js';
import type { Certifier, ProofLine, ProofSection } from '../../../src/core/proof.js';
import { isPrivate, networkOf } from '../../entries/network.js';
import type { Task } from '../../space.js';
import { type WrittenCases, writeCases } from '../../support/cases.js';
import { expandColumns } from '../synthesis/expand.js';
import { Meter, requireRoom, unlessHalted } from '../synthesis/meter.js';
import { cancelled, MAX_LEAVES, Monomials, type Polynomial } from '../synthesis/polynomial.js';
import { goalEvidence } from './evidence.js';
import { GoalCases } from './splits.js';
import { type WrittenGoal, written } from './written.js';

/** No more entries than this are written out, with at most this share of the budget. */
const MAX_ENTRIES = 3000;
const EXPANSION_SHARE = 0.2;
/** Rounds without progress that pricing goes on for. */
const PATIENCE = 200;
/** The share of the budget for the first bound, before any split. */
const EVIDENCE_SHARE = 0.5;
/** Past so many entries case splits are out of reach by far. */
const MAX_SPLIT_ENTRIES = 400;

/** Bounds on each count from the entries that are small enough to write out. They hold in every space. */
export const certifyEntries: Certifier<Task> = (task, budget, target) => {
  const { values, monomials, lines } = writeOut(task, budget);
  const { minimize, subtraction } = task;
  const goals = neededOf(values.map((f) => written(subtraction ? cancelled(f) : f, monomials)));
  const sectionFor = (count: Objective, wanted: number, patience?: number): ProofSection => {
    const found = goalEvidence(goals, count, wanted, budget, subtraction ? undefined : patience);
    return { rule: subtraction ? 'ranks' : 'monotone', count, bound: found.bound, lines: [...lines, ...found.lines()] };
  };
  if (minimize !== 'total') return [sectionFor(minimize, target, PATIENCE)];
  const additions = sectionFor('additions', target);
  return [sectionFor('total', 0), additions, sectionFor('multiplications', target - additions.bound, PATIENCE)];
};

/** Takes the entries apart, where nothing cancels. */
export const certifyMonotone: Certifier<Task> = (task, budget, target) => {
  if (task.subtraction || task.dag.inputs.length * task.dag.outputs.length > MAX_SPLIT_ENTRIES ** 2) return [];
  const { values, monomials, lines } = writeOut(task, budget);
  if (values.length > MAX_SPLIT_ENTRIES) return [];
  const proof = splitGoals(
    values.map((f) => written(f, monomials)),
    task.minimize,
    budget,
    target,
    task.memory,
  );
  return [{ rule: 'monotone', count: task.minimize, bound: proof.bound, lines: [...lines, ...proof.lines] }];
};

/** The evidence for some values, and case splits if that is too little and the values are few. */
export function splitGoals(
  values: readonly WrittenGoal[],
  count: Objective,
  budget: Budget,
  target: number,
  megabytes: number,
): WrittenCases {
  const goals = neededOf(values);
  const first = goalEvidence(goals, count, target, budget.portion(EVIDENCE_SHARE), PATIENCE);
  const splits = first.bound < target && goals.length <= MAX_SPLIT_ENTRIES;
  const cases = splits && unlessHalted(() => new GoalCases(goals, count, budget, megabytes));
  return cases ? writeCases(cases, cases.start, first, target, budget, megabytes) : { ...first, lines: first.lines() };
}

/** The distinct values that take a statement. */
function neededOf(values: readonly WrittenGoal[]): WrittenGoal[] {
  const needed = values.filter(({ terms }) => terms.length > 1 || terms[0]?.variables.length > 1);
  return [...new Map(needed.map((goal) => [goal.text, goal])).values()];
}

/** The entries that are small enough, and the lines that tell the checker which. */
function writeOut({ dag, memory }: Task, budget: Budget) {
  const meter = new Meter(budget.portion(EXPANSION_SHARE), memory);
  const monomials = new Monomials(dag.labels.leaves, meter);
  const values: Polynomial[] = [];
  const lines: ProofLine[] = [];
  unlessHalted(() => {
    requireRoom(dag.labels.leaves <= MAX_LEAVES);
    const network = networkOf(dag);
    // As in the checker, a variable that is on one edge only takes its sign into itself.
    const label = network.label.map((literal) => (isPrivate(network, nodeOf(literal)) ? literal & ~1 : literal));
    for (const { input, entries } of expandColumns({ ...network, label }, false, monomials, meter)) {
      const small = entries.filter(([, entry]) => entry).slice(0, MAX_ENTRIES - values.length);
      for (const [, entry] of small) values.push(entry as Polynomial);
      if (small.length > 0) lines.push(['entries', input, small.map(([output]) => output)]);
      if (values.length === MAX_ENTRIES) break;
    }
  });
  return { values, monomials, lines };
}
