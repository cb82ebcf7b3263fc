// Series and parallel reduction, on polynomials. Twins are variables that occur only in their product, or only in their
// sum or difference. One statement then stands in for both, and nothing is lost: putting 1 or 0 for one twin in any
// program saves such a statement. For a sum, the zero must meet an addition. For a product, the first use of a twin is
// no addition, since its other operand would lack that twin, unless it is x + x, which makes a monomial repeat.
import { ADD, MULTIPLY } from '../../../src/core/program.js';
import { mix } from '../../support/bits.js';
import { type Agenda, agendaOf } from './agenda.js';
import type { Goal } from './goal.js';
import type { Goals } from './goals.js';
import { keyOf, type Polynomial, sorted, type TermCode } from './polynomial.js';

/** The iterations that each piece of work takes. */
const WORK = { test: 2, hash: 1, term: 0.3 };
const BYTES_PER_GOAL = 400;

/** From here on, the variable `kept` stands for `kept` times or plus `dropped`, which may be negated. */
export interface Twins {
  readonly operator: number;
  readonly kept: number;
  readonly dropped: number;
  readonly negative: boolean;
}

/** A hash of where a variable occurs in a goal, and one of what multiplies it there. Twins agree in one of the two. */
type Roles = readonly [series: Int32Array, parallel: Int32Array];

export class TwinFinder {
  private readonly roles: Roles[] = [];
  private readonly sums: Int32Array;

  constructor(private readonly goals: Goals) {
    this.sums = new Int32Array(goals.monomials.leaves);
  }

  find(agenda: Agenda): Twins | undefined {
    const { sums } = this;
    for (const [kind, operator] of [MULTIPLY, ADD].entries()) {
      sums.fill(0);
      for (const goal of agenda) {
        const hashes = this.rolesOf(goal)[kind];
        for (let i = 0; i < hashes.length; i++) sums[goal.variables[i]] += hashes[i];
      }
      for (let kept = 1; kept < sums.length; kept++) {
        const dropped = sums[kept] === 0 ? -1 : sums.indexOf(sums[kept], kept + 1);
        if (dropped < 0) continue;
        const twins = [false, true]
          .map((negative) => ({ operator, kept, dropped, negative }))
          .find((twins) => agenda.every((goal) => this.respects(goal, twins)));
        if (twins) return twins;
      }
    }
    return undefined;
  }

  merge(agenda: Agenda, twins: Twins): Agenda {
    const merged = (goal: Goal) =>
      goal.variables.includes(twins.dropped) ? this.goals.for(drop(goal.terms, twins, this.goals)) : goal;
    return agendaOf([...new Set(agenda.flatMap(merged))]);
  }

  /** The exact test: putting the twins' statement for the one that is kept restores the goal. */
  private respects(goal: Goal, twins: Twins): boolean {
    const { operator, kept, dropped, negative } = twins;
    if (!goal.variables.includes(kept) && !goal.variables.includes(dropped)) return true;
    if (goal.factors || (operator === MULTIPLY && goal.repeats)) return false;
    const { monomials, meter } = this.goals;
    meter.book(WORK.test + goal.terms.length);
    const [x, y] = [monomials.termOf([kept]), monomials.termOf([dropped]) | Number(negative)];
    const both = operator === ADD ? [x, y] : [monomials.times(x, y)];
    const restored = drop(goal.terms, twins, this.goals).flatMap((term) => {
      const copies = monomials.variables(term).filter((variable) => variable === kept);
      if (operator === ADD && copies.length > 1) return [];
      return copies.reduce<Polynomial>((f) => monomials.product(monomials.quotient(f, x), both), [term]);
    });
    return keyOf(sorted(restored)) === keyOf(goal.terms);
  }

  private rolesOf(goal: Goal): Roles {
    this.roles[goal.id] ??= this.hash(goal);
    return this.roles[goal.id];
  }

  private hash({ id, terms, variables }: Goal): Roles {
    const { monomials, meter } = this.goals;
    meter.book(WORK.hash + WORK.term * terms.length, BYTES_PER_GOAL);
    const [series, parallel] = [0, 0].map(() => new Int32Array(variables.length));
    for (const term of terms) {
      for (const variable of monomials.variables(term)) {
        const place = variables.indexOf(variable);
        series[place] += mix(mix(0, id), term);
        parallel[place] += mix(mix(0, id), monomials.weight(term) - monomials.leafWeights[variable]);
      }
    }
    return [series, parallel];
  }
}

/** Puts 1 or 0 for the twin that is dropped. */
export function drop(f: Polynomial, { operator, dropped }: Twins, { monomials }: Goals): Polynomial {
  const kept = (term: TermCode): TermCode | TermCode[] => {
    const variables = monomials.variables(term);
    if (!variables.includes(dropped)) return term;
    return operator === ADD ? [] : monomials.termOf(variables.filter((variable) => variable !== dropped)) | (term & 1);
  };
  return sorted(f.flatMap(kept));
}
