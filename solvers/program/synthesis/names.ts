import type { Monomials, Polynomial } from './polynomial.js';

/** Variables that each stand for a statement of their own in any monotone program, whatever else it computes. */
export interface NamedStatements {
  readonly products: readonly number[];
  readonly sums: readonly number[];
}

/**
 * With the variables ranked by number, products are named as in entries/substitution.ts, and sums after the highest
 * variable in which two terms differ, as by `forks` in entries/terms.ts.
 */
export function namesOf(f: Polynomial, monomials: Monomials): NamedStatements {
  const terms = f.map((term) => monomials.variables(term).toReversed()).sort((a, b) => excess(b, a) - excess(a, b));
  const seen = new Set<number>();
  const products = new Set<number>();
  for (const term of terms) {
    // This is the greatest term that the variable divides.
    const highest = term.find((variable) => !seen.has(variable)) ?? 0;
    for (const variable of term) {
      seen.add(variable);
      if (variable < highest) products.add(variable);
    }
  }
  const sums = new Set(terms.slice(1).map((term, i) => excess(terms[i], term)));
  sums.delete(0);
  return { products: [...products], sums: [...sums] };
}

/** The first variable of a descending list that is not in the same place in another, or 0. */
const excess = (a: readonly number[], b: readonly number[]): number => a.find((variable, i) => variable !== b[i]) ?? 0;
