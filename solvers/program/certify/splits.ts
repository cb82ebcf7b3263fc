import type { Budget } from '../../../src/core/budget.js';
import { weightsOf } from '../../../src/core/cost.js';
import type { Objective } from '../../../src/core/options.js';
import { ADD, MULTIPLY } from '../../../src/core/program.js';
import type { CaseRules, CaseSplit, Evidence } from '../../support/cases.js';
import { type Agenda, agendaOf, lastGoals, replace } from '../synthesis/agenda.js';
import type { Goal, GoalStep } from '../synthesis/goal.js';
import { Goals } from '../synthesis/goals.js';
import { Meter, requireRoom, unlessHalted } from '../synthesis/meter.js';
import { MAX_LEAVES, Monomials, sorted } from '../synthesis/polynomial.js';
import { TwinFinder } from '../synthesis/twins.js';
import { goalEvidence } from './evidence.js';
import { type WrittenGoal, written } from './written.js';

/** The checker takes a goal apart by trying all sets of its terms, so longer ones are left alone. */
const MAX_TERMS = 12;
/** The evidence for one case gets so many iterations, and so many rounds without progress. */
const CASE_ITERATIONS = 100_000;
const CASE_PATIENCE = 12;

/** The case splits of the planner, cut down to those that the checker knows. */
export class GoalCases implements CaseRules<Agenda> {
  readonly start: Agenda;
  private readonly goals: Goals;
  private readonly twins: TwinFinder;
  private readonly texts: WrittenGoal[] = [];

  constructor(
    wanted: readonly WrittenGoal[],
    private readonly count: Objective,
    private readonly budget: Budget,
    megabytes: number,
  ) {
    const leaves =
      1 + wanted.flatMap(({ terms }) => terms).reduce((most, term) => Math.max(most, term.variables.at(-1) ?? 0), 0);
    requireRoom(leaves <= MAX_LEAVES);
    const meter = new Meter(budget, megabytes);
    const monomials = new Monomials(leaves, meter);
    const values = wanted.map(({ terms }) =>
      sorted(terms.map(({ sign, variables }) => monomials.termOf(variables) | Number(sign < 0))),
    );
    // The checker has the same goals and steps whatever is counted.
    this.goals = new Goals(monomials, 'total', meter, values);
    this.twins = new TwinFinder(this.goals);
    this.start = agendaOf(this.goals.for(...values));
  }

  key(agenda: Agenda): string {
    return agenda.map(({ id }) => id).join();
  }

  floor(agenda: Agenda): number {
    return this.count === 'total' ? agenda.length : 0;
  }

  evidence(agenda: Agenda, wanted: number): Evidence {
    const goals = agenda.map((goal) => this.written(goal));
    return goalEvidence(goals, this.count, wanted, this.budget.portion(1, CASE_ITERATIONS), CASE_PATIENCE);
  }

  split(agenda: Agenda): CaseSplit<Agenda> | undefined {
    return unlessHalted(() => {
      const last = lastGoals(agenda);
      const short = last.filter(({ terms }) => terms.length <= MAX_TERMS);
      return this.drop(agenda, last) ?? this.substitute(agenda) ?? this.branch(agenda, short);
    });
  }

  /** Nothing is lost by dropping a goal whose cheapest statement needs nothing new. */
  private drop(agenda: Agenda, last: Agenda): CaseSplit<Agenda> | undefined {
    const isAtHand = (operand: Goal) => agenda.includes(operand) || this.isFree(operand);
    for (const goal of last) {
      const cost = Math.min(this.price(MULTIPLY), goal.terms.length > 1 ? this.price(ADD) : 1);
      const isReady = ({ operator, operands }: GoalStep) => this.price(operator) === cost && operands.every(isAtHand);
      if (!this.isFree(goal) && !(goal.isSimple && goal.steps.some(isReady))) continue;
      return { on: ['drop', this.written(goal).text], cases: [{ name: '', cost, state: replace(agenda, goal, []) }] };
    }
    return undefined;
  }

  /** Nor by putting a constant for a twin, or for a variable that can be peeled off the one goal that has it. */
  private substitute(agenda: Agenda): CaseSplit<Agenda> | undefined {
    const isPrivate = (variable: number) => agenda.filter(({ variables }) => variables.includes(variable)).length === 1;
    const peel = agenda.flatMap(({ peels }) => peels).find(({ variable }) => isPrivate(variable));
    const move = peel
      ? { operator: peel.step.operator, kept: 0, dropped: peel.variable, negative: false }
      : this.twins.find(agenda);
    if (!move) return undefined;
    const only = { name: '', cost: this.price(move.operator), state: this.twins.merge(agenda, move) };
    return { on: [move.operator === ADD ? 'zero' : 'one', move.dropped], cases: [only] };
  }

  private branch(agenda: Agenda, last: Agenda): CaseSplit<Agenda> | undefined {
    if (last.length === 0) return undefined;
    const simple = last.filter((goal) => goal.isSimple);
    const goal = (simple.length > 0 ? simple : last.slice(-1)).reduce((a, b) =>
      b.steps.length < a.steps.length ? b : a,
    );
    const cases = goal.steps.map(({ operator, operands }) => ({
      name: operands
        .map((operand) => this.written(operand).text)
        .sort()
        .join(' '),
      cost: this.price(operator),
      state: replace(agenda, goal, operands),
    }));
    return { on: ['last', this.written(goal).text], cases };
  }

  private price(operator: number): number {
    return weightsOf(this.count)[operator === ADD ? 'addition' : 'multiplication'];
  }

  private isFree({ terms }: Goal): boolean {
    if (this.count === 'additions') return terms.length === 1;
    return this.count === 'multiplications' && terms.every((term) => this.goals.monomials.degree(term) < 2);
  }

  private written(goal: Goal): WrittenGoal {
    this.texts[goal.id] ??= written(goal.terms, this.goals.monomials);
    return this.texts[goal.id];
  }
}
