import { weightsOf } from '../../src/core/cost.js';
import { add, multiply, rank, subtract } from '../support/modular.js';
import type { Goals } from './goals.js';
import type { Monomials, Polynomial } from './polynomial.js';

/** Bounds the cost of one value with its signs erased, by the arguments of ../bounds applied to its terms. */
export function soloBound(f: Polynomial, { monomials, minimize, meter }: Goals): number {
  const variables = monomials.variablesIn(f);
  const exponents = f.map((term) => {
    const row = new Int32Array(variables.length);
    for (const variable of monomials.variables(term)) row[variables.indexOf(variable)]++;
    return row;
  });
  meter.book(3 + 0.02 * variables.length ** 2 * Math.min(variables.length, f.length) + 0.3 * f.length);
  const { multiplication, addition } = weightsOf(minimize);
  const products = multiplication && Math.max(chain(f, monomials), hessianRank(f, variables, monomials));
  const sums = addition && rank(exponents.slice(1).map((row) => row.map((e, i) => subtract(e, exponents[0][i]))));
  return Math.max(products + sums, minimize === 'total' ? variables.length - 1 : 0);
}

/** Keeping only the lexicographically greatest term of each value leaves a chain of products for that term. */
function chain(f: Polynomial, monomials: Monomials): number {
  const lists = f.map((term) => monomials.variables(term));
  const greatest = lists.reduce((a, b) => {
    const first = b.findIndex((variable, i) => variable !== a[i]);
    return first >= 0 && (first === a.length || b[first] < a[first]) ? b : a;
  });
  const degree = Math.max(...lists.map((list) => list.length));
  return Math.max(new Set(greatest).size - 1, degree > 1 ? 32 - Math.clz32(degree - 1) : 0);
}

/** Half the rank of (xᵢ xⱼ ∂ᵢ∂ⱼf), at the point where each variable has its weight for a value. */
function hessianRank(f: Polynomial, variables: readonly number[], monomials: Monomials): number {
  if (f.length === 1) return 0;
  const hessian = variables.map(() => new Int32Array(variables.length));
  for (const term of f) {
    const factors = monomials.variables(term);
    const value = factors.reduce((product, leaf) => multiply(product, monomials.leafWeights[leaf]), 1);
    const places = factors.map((variable) => variables.indexOf(variable));
    places.forEach((row, i) => {
      for (let j = 0; j < places.length; j++)
        if (i !== j) hessian[row][places[j]] = add(hessian[row][places[j]], value);
    });
  }
  return Math.ceil(rank(hessian) / 2);
}
