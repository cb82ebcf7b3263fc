// Branch and bound from the entries down to the labels. Nothing cancels in a monotone program, so a value has only
// finitely many ways to be a sum or a product. A goal that no other can use may be taken as the last statement and then
// forgotten, so the state of the search is just the set of goals still open, and a table remembers each one's bounds.
import { type Agenda, independentParts, lastGoals, replace } from './agenda.js';
import { Estimator } from './estimate.js';
import type { Goal, GoalStep } from './goal.js';
import type { Goals } from './goals.js';
import { requireRoom } from './meter.js';
import { soloBound } from './solo.js';
import { TwinFinder, type Twins } from './twins.js';

/** The iterations that each piece of work takes. */
const WORK = { visit: 4, goal: 0.7, pair: 0.01, step: 0.2, lookUp: 1, key: 0.1 };
const BYTES_PER_STATE = 140;
/** Far more statements than a search could ever choose, and few enough for the call stack. */
const MAX_DEPTH = 600;

export type PlanMove = { readonly goal: Goal; readonly step: GoalStep } | Twins;

/** How an agenda is met: by a move and the plan for what it leaves, or by a plan for each independent part. */
export interface Plan {
  readonly agenda: Agenda;
  readonly move: PlanMove | undefined;
  readonly rest: readonly Plan[];
}

/** What is known of the cost of an agenda, and the move that reaches the upper bound. */
interface AgendaBounds {
  lower: number;
  upper: number;
  move: PlanMove | undefined;
}

export class Planner {
  private depth = 0;
  private readonly states = new Map<string, AgendaBounds>();
  private readonly solos: AgendaBounds[] = [];
  private readonly estimator: Estimator;
  private readonly twins: TwinFinder;
  private readonly holders: Int32Array;

  constructor(private readonly goals: Goals) {
    this.estimator = new Estimator(goals);
    this.twins = new TwinFinder(goals);
    this.holders = new Int32Array(goals.monomials.leaves);
  }

  /** Whether a program of at most this cost meets the agenda. */
  fits(agenda: Agenda, limit: number): boolean {
    if (agenda.length === 0 || limit < 0) return limit >= 0;
    const state = this.stateOf(agenda);
    if (limit < state.lower) return false;
    if (limit >= state.upper) return true;
    requireRoom(++this.depth <= MAX_DEPTH);
    const fits = this.explore(agenda, limit, state);
    this.depth--;
    if (fits) state.upper = limit;
    else state.lower = Math.max(state.lower, limit + 1);
    return fits;
  }

  /** The best plan for an agenda that has been found to fit. */
  plan(agenda: Agenda): Plan {
    const move = agenda.length > 0 ? this.stateOf(agenda).move : undefined;
    const rest = move ? [this.after(agenda, move)] : independentParts(agenda);
    return { agenda, move, rest: rest.map((part) => this.plan(part)) };
  }

  private explore(agenda: Agenda, limit: number, state: AgendaBounds): boolean {
    const { estimator } = this;
    this.goals.meter.book(WORK.visit + WORK.goal * agenda.length + WORK.pair * agenda.length ** 2);
    const refutes = (bound: number) => {
      state.lower = Math.max(state.lower, bound);
      return bound > limit;
    };
    if (agenda.length > 1) for (const goal of agenda) if (goal.isSimple) this.settle(goal, limit);
    if (refutes(estimator.open(agenda)) || refutes(estimator.byNames())) return false;
    if (refutes(estimator.byGains((goal) => this.solo(goal).lower))) return false;
    const last = lastGoals(agenda);
    const forced = this.readyMove(last) ?? this.peelMove(agenda, last) ?? this.twins.find(agenda);
    if (forced) return this.tryMoves(agenda, [forced], limit, state);
    const parts = independentParts(agenda);
    if (parts.length > 1) return this.fitTogether(parts, limit);
    if (refutes(estimator.byOperands())) return false;
    return this.tryMoves(agenda, this.branch(last, limit - estimator.weights), limit, state);
  }

  /** A cheapest step whose operands are needed anyway cannot be beaten. */
  private readyMove(last: Agenda): PlanMove | undefined {
    for (const goal of last) {
      if (goal.factors) return { goal, step: goal.steps[0] };
      if (!goal.isSimple) continue;
      const isReady = ({ weight, operands }: GoalStep) =>
        weight === goal.weight && operands.every((operand) => this.estimator.isOpen(operand));
      const step = goal.steps.find(isReady);
      if (step) return { goal, step };
    }
    return undefined;
  }

  private peelMove(agenda: Agenda, last: Agenda): PlanMove | undefined {
    const holders = this.holders.fill(0);
    for (const { variables } of agenda) for (const variable of variables) holders[variable]++;
    for (const goal of last) {
      if (goal.variables.every((variable) => holders[variable] > 1)) continue;
      const peel = goal.peels.find(({ variable }) => holders[variable] === 1);
      if (peel) return { goal, step: peel.step };
    }
    return undefined;
  }

  /** The steps that the slack allows, cheapest first, of the goal that has the fewest. */
  private branch(last: Agenda, slack: number): PlanMove[] {
    const { estimator } = this;
    const simple = last.filter((goal) => goal.isSimple);
    const { goal, steps } = (simple.length > 0 ? simple : last.slice(-1))
      .map((goal) => ({ goal, steps: goal.steps.filter((step) => estimator.surplus(goal, step) <= slack) }))
      .reduce((best, next) => (next.steps.length < best.steps.length ? next : best));
    this.goals.meter.book(WORK.step * goal.steps.length);
    return steps
      .sort((a, b) => estimator.surplus(goal, a) - estimator.surplus(goal, b))
      .map((step) => ({ goal, step }));
  }

  private tryMoves(agenda: Agenda, moves: readonly PlanMove[], limit: number, state: AgendaBounds): boolean {
    const price = (move: PlanMove) => ('step' in move ? move.step.weight : this.goals.price(move.operator));
    const move = moves.find((move) => this.fits(this.after(agenda, move), limit - price(move)));
    state.move = move ?? state.move;
    return move !== undefined;
  }

  private after(agenda: Agenda, move: PlanMove): Agenda {
    return 'step' in move ? replace(agenda, move.goal, move.step.operands) : this.twins.merge(agenda, move);
  }

  /** Narrows the bounds of the parts, always of the one that looks cheapest, until their sums decide. */
  private fitTogether(parts: readonly Agenda[], limit: number): boolean {
    const all = parts.map((part) => ({ part, state: this.stateOf(part) }));
    while (all.reduce((sum, { state }) => sum + state.lower, 0) <= limit) {
      const open = all.filter(({ state }) => state.lower < state.upper);
      if (open.length === 0) return true;
      const { part, state } = open.reduce((best, next) => (next.state.lower < best.state.lower ? next : best));
      this.fits(part, state.lower);
    }
    return false;
  }

  /** The same few goals recur in many agendas, so it pays to know what each costs alone. */
  private settle(goal: Goal, limit: number): void {
    const state = this.solo(goal);
    while (state.lower < state.upper && state.lower <= limit) this.fits([goal], state.lower);
  }

  private solo(goal: Goal): AgendaBounds {
    this.solos[goal.id] ??= { lower: soloBound(goal, this.goals), upper: Infinity, move: undefined };
    return this.solos[goal.id];
  }

  private stateOf(agenda: Agenda): AgendaBounds {
    if (agenda.length === 1) return this.solo(agenda[0]);
    const key = agenda.map(({ id }) => id).join();
    let state = this.states.get(key);
    this.goals.meter.book(WORK.lookUp + WORK.key * agenda.length, state ? 0 : BYTES_PER_STATE + key.length);
    if (!state) {
      state = { lower: 0, upper: Infinity, move: undefined };
      this.states.set(key, state);
    }
    return state;
  }
}
