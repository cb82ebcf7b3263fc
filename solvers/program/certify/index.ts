import type { Budget } from '../../../src/core/budget.js';
import type { Objective } from '../../../src/core/options.js';
import { nodeOf } from '../../../src/core/program.js';
import type { Certifier, ProofLine, ProofSection } from '../../../src/core/proof.js';
import { isPrivate, networkOf } from '../../entries/network.js';
import type { Task } from '../../space.js';
import { type Evidence, type WrittenCases, writeCases } from '../../support/cases.js';
import { expandColumns } from '../synthesis/expand.js';
import { Meter, unlessHalted } from '../synthesis/meter.js';
import { cancelled, Monomials, type Polynomial } from '../synthesis/polynomial.js';
import { goalEvidence } from './evidence.js';
import { GoalCases } from './splits.js';
import { type WrittenGoal, written, writtenTerms } from './written.js';

/** No more entries than this are written out, with at most this share of the budget. */
const MAX_ENTRIES = 3000;
const EXPANSION_SHARE = 0.2;
/** The variables of a monomial are the characters of its key. */
const MAX_LEAVES = 2 ** 16;
/** Rounds without progress that pricing goes on for. */
const PATIENCE = 200;
/** The share of the budget for the first bound, before any split. */
const EVIDENCE_SHARE = 0.5;
/** Past so many entries case splits are out of reach by far. */
const MAX_SPLIT_ENTRIES = 400;

/** Values for a program to compute, and the lines that tell the checker which. */
interface Wanted {
  readonly values: readonly Polynomial[];
  readonly monomials: Monomials;
  readonly lines: readonly ProofLine[];
}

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
  const wanted = writeOut(task, budget);
  if (wanted.values.length > MAX_SPLIT_ENTRIES) return [];
  const { bound, lines } = splitGoals(wanted, task.minimize, budget, target, task.memory);
  return [{ rule: 'monotone', count: task.minimize, bound, lines: [...wanted.lines, ...lines] }];
};

/** The proof for some products, each of ascending variables that are numbered from 1. */
export function writeMonotone(
  products: readonly (readonly number[])[],
  budget: Budget,
  target: number,
  megabytes: number,
): WrittenCases {
  const goals = neededOf(products.map((variables) => writtenTerms([{ sign: 1, variables }])));
  const plain = goalEvidence(goals, 'total', target, budget.portion(EVIDENCE_SHARE), PATIENCE);
  const leaves = 1 + products.flat().reduce((a, b) => Math.max(a, b), 0);
  const split = plain.bound < target && goals.length <= MAX_SPLIT_ENTRIES && leaves < MAX_LEAVES;
  if (!split) return { bound: plain.bound, lines: plain.lines() };
  const monomials = new Monomials(leaves, new Meter(budget, megabytes));
  const values = products.map((variables) => [monomials.termOf(variables)]);
  return splitGoals({ values, monomials }, 'total', budget, target, megabytes, plain);
}

function splitGoals(
  { values, monomials }: Omit<Wanted, 'lines'>,
  count: Objective,
  budget: Budget,
  target: number,
  megabytes: number,
  known?: Evidence,
): WrittenCases {
  const first =
    known ??
    goalEvidence(
      neededOf(values.map((f) => written(f, monomials))),
      count,
      target,
      budget.portion(EVIDENCE_SHARE),
      PATIENCE,
    );
  const cases = unlessHalted(() => new GoalCases(values, monomials, count, budget, megabytes));
  return cases ? writeCases(cases, cases.start, first, target, budget, megabytes) : { ...first, lines: first.lines() };
}

/** The distinct values that take a statement. */
function neededOf(values: readonly WrittenGoal[]): WrittenGoal[] {
  const needed = values.filter(({ terms }) => terms.length > 1 || terms[0]?.variables.length > 1);
  return [...new Map(needed.map((goal) => [goal.text, goal])).values()];
}

function writeOut({ dag, memory }: Task, budget: Budget): Wanted {
  const meter = new Meter(budget, memory);
  const monomials = new Monomials(dag.labels.leaves, meter);
  const values: Polynomial[] = [];
  const lines: ProofLine[] = [];
  unlessHalted(() => {
    const own = new Meter(budget.portion(EXPANSION_SHARE), memory);
    if (dag.labels.leaves >= MAX_LEAVES) return;
    const network = networkOf(dag);
    // As in the checker, a variable that is on one edge only takes its sign into itself.
    const label = network.label.map((literal) => (isPrivate(network, nodeOf(literal)) ? literal & ~1 : literal));
    for (const { input, entries } of expandColumns({ ...network, label }, false, monomials, own)) {
      const small = entries.filter(([, entry]) => entry).slice(0, MAX_ENTRIES - values.length);
      for (const [, entry] of small) values.push(entry as Polynomial);
      if (small.length > 0) lines.push(['entries', input, small.map(([output]) => output)]);
      if (values.length === MAX_ENTRIES) break;
    }
  });
  return { values, monomials, lines };
}
