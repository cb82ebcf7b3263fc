import type { Objective } from '../../core/options.js';
import { openLedger } from './ledger.js';
import { chosen, degreeOf, monomialOf, productOf, type TermSum, textOf } from './polynomials.js';
import type { ProofReader } from './reader.js';
import { MODULUS, Span } from './span.js';

/** Values that a program must compute, each up to its sign, by their texts. */
export type GoalSet = ReadonlyMap<string, TermSum>;

/** A term of this degree has a quarter of a million splits. */
const MAX_PRICED_DEGREE = 12;

/** Leaves out 0, ±1 and ±x, which take no statement. */
export function goalsOf(values: readonly TermSum[]): GoalSet {
  const needed = values.filter((f) => f.length > 1 || (f.length === 1 && degreeOf(f[0]) > 1));
  return new Map(needed.map((f) => [[textOf(f), textOf(productOf(f, [[-1]]))].sort()[1], f]));
}

/**
 * What any program takes for the goals, given a bound on its products. With subtraction, opposite terms must have been
 * cancelled.
 */
export function leastCost(goals: GoalSet, count: Objective, products = 0): number {
  const values = [...goals.values()];
  const terms = values.flat();
  // A product at most doubles the degree.
  const doublings = 32 - Math.clz32(terms.reduce((most, term) => Math.max(most, degreeOf(term)), 1) - 1);
  const multiplications = count === 'additions' ? 0 : Math.max(products, doublings, nonlinearRank(values));
  const additions = count === 'multiplications' ? 0 : exponentRank(values);
  if (count !== 'total') return multiplications + additions;
  // Each goal is a statement. And a statement joins two connected parts at most, until every part holds a goal.
  const variables = new Set(terms.flatMap((term) => term.slice(1))).size;
  return Math.max(multiplications + additions, values.length, variables - values.length);
}

/** Modulo affine functions, the values of a program span one more dimension only after a product. */
function nonlinearRank(values: readonly TermSum[]): number {
  const places = new Map(values.flat().map((term, place) => [monomialOf(term), place]));
  const span = new Span();
  for (const f of values) {
    span.add(f.filter((term) => degreeOf(term) > 1).map((term) => [places.get(monomialOf(term)) as number, term[0]]));
  }
  return span.rank;
}

/** The differences between the exponents of two terms of one value span one more dimension only after a sum. */
function exponentRank(values: readonly TermSum[]): number {
  const span = new Span();
  const exponents = (term: readonly number[], sign: number) => term.slice(1).map((x) => [x, sign] as const);
  for (const [first, ...others] of values) {
    for (const term of others) span.add([...exponents(term, 1), ...exponents(first, -1)]);
  }
  return span.rank;
}

/**
 * The Hessian of g·h is g·h″ + h·g″ and a matrix of rank two. So at any point, the Hessian of a combination of the goals
 * has at most twice the rank that the program has products.
 */
export function hessianBound(goals: GoalSet, proof: ProofReader): number {
  const line = proof.accept('hessian');
  if (!line) return 0;
  const point = proof.integers(line[0], 0, MODULUS - 1);
  const rows = new Map<number, [number, number][]>();
  for (const [text, weight] of proof.each('weight')) {
    for (const [sign, ...variables] of goalAt(goals, text, proof)) {
      variables.forEach((x, i) => {
        if (!rows.has(x)) rows.set(x, []);
        variables.forEach((y, j) => {
          let value = sign * proof.integer(weight, 0, MODULUS - 1);
          for (const [k, z] of variables.entries()) if (k !== i && k !== j) value = (value * (point[z] ?? 0)) % MODULUS;
          if (i !== j) rows.get(x)?.push([y, value]);
        });
      });
    }
  }
  const span = new Span();
  for (const row of rows.values()) span.add(row);
  return Math.ceil(span.rank / 2);
}

/** Without subtraction, each term of a goal is bracketed by products of the program. A piece is a set of its factors. */
export function pricedBound(goals: GoalSet, proof: ProofReader): number {
  const ledger = openLedger(proof);
  if (!ledger) return 0;
  const priced = [...proof.each('goal')].map(([text]) => goalAt(goals, text, proof));
  proof.require(
    priced.flat().every((term) => degreeOf(term) <= MAX_PRICED_DEGREE),
    'a term is too long to price',
  );
  const { pieces, typeOf } = splitTypes(priced);
  for (const [monomial, listed] of proof.each('term')) {
    const piece = pieces.get(monomial) ?? proof.fail('this is no term of a priced goal');
    const worths = proof.integers(listed);
    const isSingle = (mask: number) => (mask & (mask - 1)) === 0;
    proof.require(worths.length === piece.length, 'each set of factors needs one worth');
    proof.require(
      worths.every((worth, mask) => worth === 0 || !isSingle(mask)),
      'a single factor is worth nothing',
    );
    forEachSplit(piece.length, (a, b) => {
      if (a < b) ledger.charge(typeOf(piece[a], piece[b]), worths[a | b], worths[a], worths[b]);
    });
    ledger.addTerm(worths[piece.length - 1]);
  }
  return ledger.products;
}

/**
 * Nothing cancels, so a product g·h that a goal uses is part of it: for some term c, every a·b·c with a in g and b in h
 * is a term of that goal. Let the splits (a, b) and (a′, b) have one type whenever a·b·c and a′·b·c are terms of one goal.
 * Then all the splits that one product makes have one type.
 */
function splitTypes(goals: readonly TermSum[]) {
  const numbers = new Map<string, number>();
  const numberOf = (factors: readonly number[]) => {
    if (!numbers.has(factors.join())) numbers.set(factors.join(), numbers.size);
    return numbers.get(factors.join()) as number;
  };
  const pieces = new Map<unknown, number[]>();
  for (const term of goals.flat()) {
    const factors = term.slice(1);
    pieces.set(
      monomialOf(term),
      Array.from({ length: 2 ** factors.length }, (_, mask) => numberOf(chosen(factors, mask))),
    );
  }

  const parent = new Map<number, number>();
  const typeOf = (a: number, b: number): number => {
    const split = Math.min(a, b) * numbers.size + Math.max(a, b);
    let type = split;
    while (parent.has(type)) type = parent.get(type) as number;
    if (type !== split) parent.set(split, type);
    return type;
  };
  for (const goal of goals) {
    const seenWith = new Map<number, number>();
    for (const piece of goal.map((term) => pieces.get(monomialOf(term)) as number[])) {
      forEachSplit(piece.length, (a, b) => {
        const context = piece[b] * numbers.size + piece[piece.length - 1 - a - b];
        const [type, other] = [piece[a], seenWith.get(context) ?? piece[a]].map((part) => typeOf(part, piece[b]));
        if (type !== other) parent.set(type, other);
        seenWith.set(context, piece[a]);
      });
    }
  }
  return { pieces, typeOf };
}

/** All ordered pairs of disjoint sets that are not empty, as masks below a power of two. */
function forEachSplit(masks: number, visit: (a: number, b: number) => void): void {
  for (let whole = 1; whole < masks; whole++) {
    for (let a = (whole - 1) & whole; a > 0; a = (a - 1) & whole) visit(a, whole - a);
  }
}

export const goalAt = (goals: GoalSet, text: unknown, proof: ProofReader): TermSum =>
  goals.get(text as string) ?? proof.fail('there is no such goal');
