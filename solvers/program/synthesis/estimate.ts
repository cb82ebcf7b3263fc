import { ADD, MULTIPLY } from '../../../src/core/program.js';
import { type Agenda, mayServe } from './agenda.js';
import type { Goal, GoalStep } from './goal.js';
import type { Goals } from './goals.js';
import type { NamedStatements } from './names.js';
import { overlap } from './traces.js';

/** The iterations for looking at one step. */
const WORK_PER_STEP = 0.08;
const ROUNDING = 1e-9;

/** What the estimate of one agenda notes about a goal. The stamps tell whether a note is current. */
interface Note {
  openAt: number;
  wantedAt: number;
  wantedBy: Goal | undefined;
  /** How many stuck goals could use it. */
  demand: number;
  takenAt: number;
}

/** Lower bounds on the cost of one agenda at a time. */
export class Estimator {
  private readonly notes: Note[] = [];
  private stamp = 0;
  private agenda: Agenda = [];
  private hiddenLeads: number[] = [];
  /** What the goals' own statements cost. */
  weights = 0;

  private readonly named: Uint8Array;

  constructor(private readonly goals: Goals) {
    this.named = new Uint8Array(goals.monomials.leaves);
  }

  /**
   * Turns to an agenda and returns a first bound. Where sums are free, the heaviest term of a sum is still that of some
   * product, which is a further one unless a goal has the same.
   */
  open(agenda: Agenda): number {
    this.agenda = agenda;
    this.stamp++;
    this.weights = 0;
    for (const goal of agenda) {
      this.noteOn(goal).openAt = this.stamp;
      this.weights += goal.weight;
    }
    this.hiddenLeads = [];
    for (const { weight, lead } of this.goals.minimize === 'multiplications' ? agenda : []) {
      if (weight === 1 || this.hiddenLeads.includes(lead)) continue;
      if (!agenda.some((goal) => goal.weight === 1 && goal.lead === lead)) this.hiddenLeads.push(lead);
    }
    return this.weights + this.hiddenLeads.length;
  }

  isOpen(goal: Goal): boolean {
    return this.noteOn(goal).openAt === this.stamp;
  }

  /** What a step adds to the weights. */
  surplus(goal: Goal, { weight, operands }: GoalStep): number {
    let sum = weight - goal.weight;
    for (const operand of operands) if (!this.isOpen(operand)) sum += operand.weight;
    return sum;
  }

  /** The best bound while the goals are few and long. */
  byNames(): number {
    return this.goals.price(MULTIPLY) * this.countNames('products') + this.goals.price(ADD) * this.countNames('sums');
  }

  /** A goal needs more than the goals that may serve it, by its gain. Gains of goals that share nothing add up. */
  byGains(solo: (goal: Goal) => number): number {
    const { agenda } = this;
    const gains = agenda.map((goal) => {
      let gain = solo(goal) - goal.weight;
      for (let i = agenda.length - 1; gain > 0 && agenda[i] !== goal; i--)
        if (mayServe(agenda[i], goal)) gain -= agenda[i].weight;
      return { trace: goal.trace, gain };
    });
    const packed: typeof gains = [];
    for (const next of gains.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain)) {
      if (!packed.some(({ trace }) => overlap(trace, next.trace))) packed.push(next);
    }
    return packed.reduce((sum, { gain }) => sum + gain, this.weights);
  }

  /**
   * A goal is stuck if each of its steps needs an operand that is not yet counted. Such operands are a hitting set, and
   * two dual solutions bound its size: each operand is given wholly to the first goal that could use it, or in equal
   * shares to all of them.
   */
  byOperands(): number {
    const stuck = this.agenda.filter((goal) => goal.isSimple && this.isStuck(goal));
    stuck.sort((a, b) => a.steps.length - b.steps.length);
    for (const goal of stuck) this.noteDemand(goal);
    let wholes = 0;
    let shares = 0;
    for (const { steps } of stuck) {
      let leastWhole = Infinity;
      let leastShare = Infinity;
      for (const { operands } of steps) {
        let whole = 0;
        let share = 0;
        for (const operand of operands) {
          if (this.isCounted(operand)) continue;
          const note = this.notes[operand.id];
          if (note.takenAt !== this.stamp) whole++;
          share += 1 / note.demand;
        }
        leastWhole = Math.min(leastWhole, whole);
        leastShare = Math.min(leastShare, share);
      }
      wholes += leastWhole;
      shares += leastShare;
      if (leastWhole === 0) continue;
      for (const { operands } of steps) for (const operand of operands) this.notes[operand.id].takenAt = this.stamp;
    }
    return this.weights + this.hiddenLeads.length + Math.max(wholes, Math.ceil(shares - ROUNDING));
  }

  private countNames(kind: keyof NamedStatements): number {
    const named = this.named.fill(0);
    for (const { names } of this.agenda) for (const variable of names[kind]) named[variable] = 1;
    return named.reduce((sum, mark) => sum + mark, 0);
  }

  private isCounted(goal: Goal): boolean {
    return this.isOpen(goal) || goal.weight === 0 || this.hiddenLeads.includes(goal.lead);
  }

  private isStuck({ steps }: Goal): boolean {
    this.goals.meter.book(WORK_PER_STEP * steps.length);
    return !steps.some(({ operands }) => operands.every((operand) => this.isCounted(operand)));
  }

  private noteDemand(goal: Goal): void {
    for (const { operands } of goal.steps) {
      for (const operand of operands) {
        const note = this.noteOn(operand);
        if (note.wantedAt !== this.stamp) note.demand = 1;
        else if (note.wantedBy !== goal) note.demand++;
        note.wantedAt = this.stamp;
        note.wantedBy = goal;
      }
    }
  }

  private noteOn({ id }: Goal): Note {
    while (this.notes.length <= id)
      this.notes.push({ openAt: 0, wantedAt: 0, wantedBy: undefined, demand: 0, takenAt: 0 });
    return this.notes[id];
  }
}
