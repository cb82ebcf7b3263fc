import { type NamedStatements, namesOf } from './names.js';
import type { Monomials, Polynomial } from './polynomial.js';
import type { Factors } from './products.js';

/** One way to meet a goal: a statement, what it costs, and the goals that it leaves. Adding nothing is a copy. */
export interface GoalStep {
  readonly operator: number;
  readonly left: Polynomial;
  readonly right: Polynomial;
  readonly weight: number;
  readonly operands: readonly Goal[];
}

/** A step that is best as soon as no other goal has the variable. */
export interface Peel {
  readonly variable: number;
  readonly step: GoalStep;
}

/** What can be worked out about a goal. Most goals are never looked at, so each is asked on demand, and once. */
export interface Rules {
  readonly monomials: Monomials;
  weightOf(goal: Goal): number;
  traceOf(goal: Goal): Int32Array;
  isSimple(goal: Goal): boolean;
  stepsOf(goal: Goal): GoalStep[];
  peelsOf(goal: Goal): Peel[];
}

/** A value that is not free and must be computed, up to sign. With `factors`, it must be computed as their product. */
export class Goal {
  /** Every step leads to smaller goals. */
  readonly size: number;
  /** The weight of the heaviest term. */
  readonly lead: number;
  private knownWeight: number | undefined;
  private knownTrace: Int32Array | undefined;
  private knownSimple: boolean | undefined;
  private knownSteps: readonly GoalStep[] | undefined;
  private knownPeels: readonly Peel[] | undefined;
  private knownNames: NamedStatements | undefined;
  private knownVariables: readonly number[] | undefined;

  constructor(
    private readonly rules: Rules,
    readonly id: number,
    readonly terms: Polynomial,
    readonly factors?: Factors,
  ) {
    const { monomials } = rules;
    this.size = terms.reduce((size, term) => size + 2 * (monomials.degree(term) + 1), factors ? 0 : 1);
    this.lead = terms.reduce((lead, term) => Math.max(lead, monomials.weight(term)), 0);
  }

  /** The least that the goal's own statement costs: 0 or 1. */
  get weight(): number {
    this.knownWeight ??= this.rules.weightOf(this);
    return this.knownWeight;
  }

  get trace(): Int32Array {
    this.knownTrace ??= this.rules.traceOf(this);
    return this.knownTrace;
  }

  /** Whether the steps are few enough to look through at every turn. */
  get isSimple(): boolean {
    this.knownSimple ??= this.rules.isSimple(this);
    return this.knownSimple;
  }

  get steps(): readonly GoalStep[] {
    this.knownSteps ??= this.rules.stepsOf(this);
    return this.knownSteps;
  }

  get peels(): readonly Peel[] {
    this.knownPeels ??= this.rules.peelsOf(this);
    return this.knownPeels;
  }

  get variables(): readonly number[] {
    this.knownVariables ??= this.rules.monomials.variablesIn(this.terms);
    return this.knownVariables;
  }

  get names(): NamedStatements {
    this.knownNames ??= namesOf(this.terms, this.rules.monomials);
    return this.knownNames;
  }

  /** Whether some monomial occurs twice, with whatever signs. */
  get repeats(): boolean {
    return this.terms.some((term, i) => i > 0 && term >> 1 === this.terms[i - 1] >> 1);
  }
}
