import { type Literal, literalOf, ONE, type Program, ProgramBuilder } from '../../../src/core/program.js';
import type { Goals } from './goals.js';
import type { Plan } from './planner.js';
import { keyOf, negated, type Polynomial } from './polynomial.js';
import { drop } from './twins.js';

/** Writes the program that a plan describes. */
export function assemble(entries: readonly Polynomial[], plan: Plan, goals: Goals): Program {
  const { leaves } = goals.monomials;
  const builder = new ProgramBuilder(leaves);
  const variables = Array.from({ length: leaves }, (_, leaf) => literalOf(leaf));
  const scope = new Assembly(builder, goals, variables);
  scope.follow(plan);
  return builder.build(entries.map((entry) => scope.literalFor(entry)));
}

/** The values computed so far, as polynomials in variables that each stand for a literal. */
class Assembly {
  private readonly literals = new Map<string, Literal>();

  constructor(
    private readonly builder: ProgramBuilder,
    private readonly goals: Goals,
    private readonly variables: readonly Literal[],
  ) {}

  follow({ agenda, move, rest }: Plan): void {
    const { builder, goals, variables } = this;
    if (move && 'kept' in move) {
      const both = builder.apply(move.operator, variables[move.kept], variables[move.dropped] ^ Number(move.negative));
      const merged = new Assembly(builder, goals, variables.with(move.kept, both));
      merged.follow(rest[0]);
      for (const { terms } of agenda) this.define(terms, merged.literalFor(drop(terms, move, goals)));
      return;
    }
    for (const part of rest) this.follow(part);
    if (!move) return;
    const { operator, left, right } = move.step;
    const first = this.literalFor(left);
    this.define(move.goal.terms, right.length > 0 ? builder.apply(operator, first, this.literalFor(right)) : first);
  }

  literalFor(f: Polynomial): Literal {
    return this.literals.get(keyOf(f)) ?? this.define(f, this.compute(f));
  }

  /** What the plan leaves out costs nothing under the objective. */
  private compute(f: Polynomial): Literal {
    const { builder, variables } = this;
    const { monomials, minimize } = this.goals;
    if (f.length === 1) {
      const [first, ...others] = monomials.variables(f[0]);
      const rest = [monomials.termOf(others) | (f[0] & 1)];
      return first === undefined ? ONE ^ f[0] : builder.multiply(variables[first], this.literalFor(rest));
    }
    if (minimize !== 'additions') return builder.add(this.literalFor(f.slice(0, -1)), this.literalFor(f.slice(-1)));
    const content = monomials.content(f);
    return builder.multiply(this.literalFor([content]), this.literalFor(monomials.quotient(f, content)));
  }

  private define(f: Polynomial, literal: Literal): Literal {
    this.literals.set(keyOf(negated(f)), literal ^ 1).set(keyOf(f), literal);
    return literal;
  }
}
