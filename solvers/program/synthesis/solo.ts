// Bounds on one value with its signs erased: the arguments of solvers/entries, applied to its terms in place of a graph.
import { ADD, MULTIPLY } from '../../../src/core/program.js';
import { doublingsTo } from '../../entries/terms.js';
import { add, multiply, rank, subtract } from '../../support/modular.js';
import type { Goal } from './goal.js';
import type { Goals } from './goals.js';
import type { Monomials } from './polynomial.js';

/** The iterations that each piece of work takes. */
const WORK = { goal: 3, rank: 0.02, term: 0.5 };

export function soloBound(goal: Goal, goals: Goals): number {
  const { terms, variables, names } = goal;
  const { monomials, minimize, meter } = goals;
  meter.book(
    WORK.goal + WORK.rank * variables.length ** 2 * Math.min(variables.length, terms.length) + WORK.term * terms.length,
  );
  const doublings = doublingsTo(Math.max(...terms.map((term) => monomials.degree(term))));
  const products = goals.price(MULTIPLY) && Math.max(names.products.length, doublings, hessianRank(goal, monomials));
  const sums = goals.price(ADD) && newtonDimension(goal, monomials);
  return Math.max(products + sums, minimize === 'total' ? variables.length - 1 : 0);
}

/** Half the rank of (xᵢ xⱼ ∂ᵢ∂ⱼf), at the point where each variable has its weight for a value. */
function hessianRank({ terms, variables }: Goal, monomials: Monomials): number {
  if (terms.length === 1) return 0;
  const hessian = variables.map(() => new Int32Array(variables.length));
  for (const term of terms) {
    const factors = monomials.variables(term);
    const value = factors.reduce((product, leaf) => multiply(product, monomials.leafWeights[leaf]), 1);
    const places = factors.map((variable) => variables.indexOf(variable));
    places.forEach((place, i) => {
      const row = hessian[place];
      for (let j = 0; j < places.length; j++) if (i !== j) row[places[j]] = add(row[places[j]], value);
    });
  }
  return Math.ceil(rank(hessian) / 2);
}

function newtonDimension({ terms, variables }: Goal, monomials: Monomials): number {
  const [first, ...others] = terms.map((term) => {
    const exponents = new Int32Array(variables.length);
    for (const variable of monomials.variables(term)) exponents[variables.indexOf(variable)]++;
    return exponents;
  });
  return rank(others.map((exponents) => exponents.map((exponent, i) => subtract(exponent, first[i]))));
}
