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

export const written = (f: Polynomial, monomials: Monomials): WrittenGoal =>
  writtenTerms(f.map((term) => ({ sign: term & 1 ? -1 : 1, variables: monomials.variables(term) })));

export function writtenTerms(given: readonly Omit<WrittenTerm, 'monomial'>[]): WrittenGoal {
  const terms = given.map((term) => ({ ...term, monomial: term.variables.join('*') }));
  const [plus, minus] = [1, -1].map((side) => {
    const texts = terms.map(({ sign, variables }) => [side * sign, ...variables].join('*'));
    return texts.sort().join('+');
  });
  return { text: [plus, minus].sort()[1], terms };
}
