// The products that lie within a polynomial. One term of it, the pivot, is a term of g times a term of h. Each of the two
// leaves few candidates for the terms of the other factor, and the factors are grown from those.
import { type Meter, requireRoom } from './meter.js';
import {
  INDIVISIBLE,
  MAX_SPLITS,
  type Monomials,
  type Polynomial,
  sorted,
  type TermCode,
  tallied,
} from './polynomial.js';

/** The iterations that each piece of work takes. */
const WORK = { cofactors: 0.5, quotient: 0.05, extension: 0.2, product: 0.15 };

export type Factors = readonly [Polynomial, Polynomial];

const isConstant = (f: Polynomial): boolean => f.every((term) => term < 2);

/** All products of two factors with variables whose terms are among those of f and include the pivot, up to signs. */
export function productsWithin(f: Polynomial, pivot: TermCode, monomials: Monomials, meter: Meter): Factors[] {
  const stock = new Stock(f, pivot, monomials, meter);
  for (const divisor of monomials.divisors(pivot)) {
    const g = [divisor];
    const h = [monomials.over(pivot, divisor)];
    if (g[0] > h[0]) continue;
    const candidates = stock.cofactors(divisor);
    stock.grow(g, h, stock.cofactors(h[0]), f.length, () => {
      if (!isConstant(g)) stock.grow(h, g, candidates, f.length, () => isConstant(h) || stock.record(g, h));
    });
  }
  return stock.found;
}

/** The ways to write f as a product of two values other than ±1, up to order and signs. */
export function factorizations(f: Polynomial, monomials: Monomials, meter: Meter): Factors[] {
  const isUnit = (g: Polynomial) => g.length === 1 && g[0] < 2;
  const pivot = f.reduce((best, term) => (monomials.degree(term) < monomials.degree(best) ? term : best));
  const stock = new Stock(f, pivot, monomials, meter);
  for (const divisor of monomials.divisors(pivot)) {
    const g = [divisor];
    const h = [monomials.over(pivot, divisor)];
    // Only the shorter factor is guessed, and division gives the other.
    stock.grow(g, h, stock.cofactors(h[0]), Math.floor(Math.sqrt(f.length)), () => {
      if (f.length % g.length > 0 || isUnit(g) || (g.length ** 2 === f.length && g[0] > h[0])) return;
      stock.divide(g, h, () => isUnit(h) || stock.record(g, h));
    });
  }
  return stock.found;
}

/** The terms of a polynomial that the product under construction has not used. */
class Stock {
  readonly found: Factors[] = [];
  private readonly left: Map<TermCode, number>;
  private readonly terms: readonly TermCode[];

  constructor(
    f: Polynomial,
    pivot: TermCode,
    private readonly monomials: Monomials,
    private readonly meter: Meter,
  ) {
    this.left = tallied(f);
    this.terms = [...this.left.keys()];
    this.take(pivot, [0], 1);
  }

  cofactors(divisor: TermCode): TermCode[] {
    this.meter.book(WORK.cofactors + WORK.quotient * this.terms.length);
    return this.terms.map((term) => this.monomials.over(term, divisor)).filter((term) => term !== INDIVISIBLE);
  }

  /** Visits every extension of `growing` by candidates, to at most `length` terms, whose product with `fixed` fits. */
  grow(
    growing: TermCode[],
    fixed: Polynomial,
    candidates: TermCode[],
    length: number,
    visit: () => void,
    first = 0,
  ): void {
    visit();
    for (let next = first; next < candidates.length && growing.length < length; next++) {
      this.extend(growing, fixed, candidates[next], () => this.grow(growing, fixed, candidates, length, visit, next));
    }
  }

  /** Visits every extension of the quotient that uses up the stock. */
  divide(divisor: Polynomial, quotient: TermCode[], visit: () => void): void {
    const next = this.terms.find((term) => this.left.get(term) !== 0);
    if (next === undefined) visit();
    else {
      for (const candidate of new Set(divisor.map((term) => this.monomials.over(next, term)))) {
        if (candidate !== INDIVISIBLE)
          this.extend(quotient, divisor, candidate, () => this.divide(divisor, quotient, visit));
      }
    }
  }

  record(g: Polynomial, h: Polynomial): void {
    requireRoom(this.found.push([sorted([...g]), sorted([...h])]) <= MAX_SPLITS);
  }

  private extend(growing: TermCode[], fixed: Polynomial, term: TermCode, visit: () => void): void {
    this.meter.book(WORK.extension + WORK.product * fixed.length);
    growing.push(term);
    if (this.take(term, fixed, 1)) visit();
    this.take(term, fixed, -1);
    growing.pop();
  }

  /** Takes copies of `term` times `factor`, and tells whether there were enough. */
  private take(term: TermCode, factor: Polynomial, copies: number): boolean {
    let enough = true;
    for (const other of factor) {
      const product = this.monomials.times(term, other);
      const remaining = (this.left.get(product) ?? 0) - copies;
      this.left.set(product, remaining);
      enough &&= remaining >= 0;
    }
    return enough;
  }
}
