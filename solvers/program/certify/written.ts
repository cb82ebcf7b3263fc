import type { Monomials, Polynomial } from '../synthesis/polynomial.js';

export interface WrittenTerm {
  readonly sign: number;
  readonly variables: readonly number[];
  readonly monomial: string;
}

/** A polynomial as a certificate spells it: of f and −f, the one whose text sorts last. */
export interface WrittenGoal {
  readonly text: string;
  readonly terms: readonly WrittenTerm[];
}

export function written(f: Polynomial, monomials: Monomials): WrittenGoal {
  const terms = f.map((term) => {
    const variables = monomials.variables(term);
    return { sign: term & 1 ? -1 : 1, variables, monomial: variables.join('*') };
  });
  const [plus, minus] = [1, -1].map((side) => {
    const texts = terms.map(({ sign, variables }) => [side * sign, ...variables].join('*'));
    return texts.sort().join('+');
  });
  return { text: [plus, minus].sort()[1], terms };
}
