import type { Objective } from '../../../src/core/options.js';
import { ADD, MULTIPLY } from '../../../src/core/program.js';
import { Goal, type GoalStep, type Peel, type Rules } from './goal.js';
import type { Meter } from './meter.js';
import {
  countSubsums,
  INDIVISIBLE,
  keyOf,
  type Monomials,
  type Polynomial,
  SEPARATOR,
  subsums,
  type TermCode,
  upToSign,
  without,
} from './polynomial.js';
import { type Factors, factorizations, productsWithin } from './products.js';
import { Traces } from './traces.js';

/** The iterations that each piece of work takes. */
const WORK = { goal: 1, step: 2.5, summand: 3, term: 0.1, peel: 0.05 };
const BYTES = { goal: 500, step: 300, term: 16 };
/** A goal with no more splits than this is looked through at every turn. More give better bounds, and slower ones. */
const SIMPLE_SPLITS = 512;

/**
 * The goals met so far, and the steps that each objective needs. Where only additions count, monomial factors are free,
 * so they are divided out. Where only multiplications count, affine values are free, and a sum matters only through the
 * products in it: it suffices to ask which product holds one chosen term.
 */
export class Goals implements Rules {
  private readonly traces: Traces;
  private readonly known = new Map<string, Goal>();

  constructor(
    readonly monomials: Monomials,
    readonly minimize: Objective,
    readonly meter: Meter,
    entries: readonly Polynomial[],
  ) {
    this.traces = new Traces(monomials, minimize, meter, entries);
  }

  /** The distinct goals that some values amount to. */
  for(...values: Polynomial[]): Goal[] {
    const goals: Goal[] = [];
    for (const f of values) {
      if (this.isFree(f)) continue;
      const terms = upToSign(this.minimize === 'additions' ? this.monomials.quotient(f, this.monomials.content(f)) : f);
      const goal = this.intern(keyOf(terms), terms);
      if (!goals.includes(goal)) goals.push(goal);
    }
    return goals;
  }

  price(operator: number): number {
    return Number(this.minimize !== (operator === ADD ? 'multiplications' : 'additions'));
  }

  weightOf({ terms, factors }: Goal): number {
    if (this.minimize === 'multiplications') return Number(factors !== undefined || terms.length === 1);
    return Number(this.minimize === 'total' || factorizations(terms, this.monomials, this.meter).length === 0);
  }

  traceOf({ terms }: Goal): Int32Array {
    return this.traces.of(terms);
  }

  isSimple({ terms, factors }: Goal): boolean {
    const divisors = Math.min(...terms.map((term) => countSubsums(this.monomials.variables(term))));
    return factors !== undefined || divisors * countSubsums(terms) <= SIMPLE_SPLITS;
  }

  stepsOf({ terms, factors }: Goal): GoalStep[] {
    if (factors) return [this.step(MULTIPLY, ...factors)];
    if (this.minimize === 'multiplications' && terms.length > 1) return this.summandSteps(terms);
    const sums = [...subsums(terms)].slice(1, Math.ceil(countSubsums(terms) / 2));
    return [
      ...factorizations(terms, this.monomials, this.meter).map(([g, h]) => this.step(MULTIPLY, g, h)),
      ...sums.map(([g, h]) => this.step(ADD, g, h)),
    ];
  }

  /**
   * Let no other goal have the variable x. If f = x + g, then putting x = 0 saves a sum and leaves a program for g; where
   * products are free, the same goes for any term that alone has x. If f = x·g and no monomial repeats, the first use of
   * x is not x + x, so it is a product, and putting x = 1 saves it. Either way one statement undoes the change.
   */
  peelsOf({ terms, variables, repeats }: Goal): Peel[] {
    const { monomials } = this;
    this.meter.book(WORK.peel * variables.length * terms.length);
    return variables.flatMap((variable) => {
      const x = monomials.termOf([variable]);
      const holders = terms.filter((term) => monomials.over(term, x) !== INDIVISIBLE);
      if (holders.length === 1 && (this.minimize === 'additions' || monomials.degree(holders[0]) === 1)) {
        return { variable, step: this.step(ADD, holders, without(terms, holders)) };
      }
      if (repeats || holders.length < terms.length) return [];
      const rest = monomials.quotient(terms, x);
      if (rest.some((term) => monomials.variables(term).includes(variable))) return [];
      return { variable, step: this.step(MULTIPLY, [x], rest) };
    });
  }

  /** A product by a constant can be replaced by free sums, so both factors have variables. */
  private summandSteps(f: Polynomial): GoalStep[] {
    const { monomials } = this;
    return productsWithin(f, this.pivotOf(f), monomials, this.meter)
      .map((factors) => {
        const left = monomials.product(...factors);
        const right = without(f, left);
        this.meter.book(WORK.summand + WORK.term * f.length, BYTES.step + BYTES.term * f.length);
        const key = factors.map((factor) => keyOf(upToSign(factor))).sort();
        const product = left.length === 1 ? this.for(left)[0] : this.intern(key.join(SEPARATOR), left, factors);
        return { operator: ADD, left, right, weight: 0, operands: [...new Set([product, ...this.for(right)])] };
      })
      .sort((a, b) => b.left.length - a.left.length);
  }

  /** A term that only a product can yield, and whose variables are rare, so that few products hold it. */
  private pivotOf(f: Polynomial): TermCode {
    const uses = new Int32Array(this.monomials.leaves);
    for (const term of f) for (const variable of this.monomials.variables(term)) uses[variable]++;
    const rarity = (term: TermCode) =>
      this.monomials.variables(term).reduce((sum, variable) => sum + uses[variable], 0);
    return f.filter((term) => this.monomials.degree(term) > 1).reduce((a, b) => (rarity(b) < rarity(a) ? b : a));
  }

  private step(operator: number, left: Polynomial, right: Polynomial): GoalStep {
    this.meter.book(WORK.step, BYTES.step);
    return { operator, left, right, weight: this.price(operator), operands: this.for(left, right) };
  }

  private isFree(f: Polynomial): boolean {
    const isAffine = this.minimize === 'additions' || f.every((term) => this.monomials.degree(term) < 2);
    return isAffine && (f.length === 1 || this.minimize === 'multiplications');
  }

  private intern(key: string, terms: Polynomial, factors?: Factors): Goal {
    let goal = this.known.get(key);
    if (!goal) {
      this.meter.book(WORK.goal + WORK.term * terms.length, BYTES.goal + BYTES.term * terms.length);
      goal = new Goal(this, this.known.size, terms, factors);
      this.known.set(key, goal);
    }
    return goal;
  }
}
