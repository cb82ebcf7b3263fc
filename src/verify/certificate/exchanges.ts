import type { Objective } from '../../core/options.js';
import { over, type SignedTerm, type TermSum, times } from './polynomials.js';
import { LARGEST_NUMBER, type ProofReader } from './reader.js';

// Two rules for programs without subtraction. Each term of an entry has a derivation, which takes one operand of each sum
// and both operands of each product. If it takes another term of some value instead, the result is a term of the entry.

interface ChosenTerm {
  readonly entry: TermSum;
  readonly term: SignedTerm;
}

/**
 * The lines rank variables from the lowest up, and give each variable x some terms. A product is named x if x is the
 * highest variable of one operand and the other has a higher one. A term with x uses such a product, and takes something
 * higher from the other operand, if its upper part, the variables above x, is not empty and properly divides no other in
 * the entry. Two such terms need two products unless their upper parts meet or they can trade what they take.
 */
export function checkFooling(entries: readonly TermSum[], count: Objective, proof: ProofReader): number {
  proof.require(count === 'multiplications', 'fooling sets count multiplications');
  const sets = Array.from(proof.each('variable'), ([x, ...terms]) => ({
    x: proof.integer(x, 1),
    members: terms.map((items) => readTerm(entries, proof.list(items), proof)),
  }));
  const higher = new Set(sets.map(({ x }) => x));
  proof.require(higher.size === sets.length, 'a variable has two ranks');
  const upper = ([, ...variables]: SignedTerm): SignedTerm => [1, ...variables.filter((v) => higher.has(v))];
  const exceeds = (a: SignedTerm, b: SignedTerm) => !over(upper(b), upper(a));

  for (const { x, members } of sets) {
    higher.delete(x);
    const hasX = (term: SignedTerm) => term.includes(x, 1);
    members.forEach(({ entry, term }, index) => {
      proof.require(hasX(term) && upper(term).length > 1, `a term of variable ${x} lacks it, or has none above it`);
      const isMaximal = entry.every((other) => exceeds(term, other) || !exceeds(other, term));
      proof.require(isMaximal, `variable ${x} may be added to a higher one`);
      const trades = entry.filter((other) => hasX(other) && exceeds(term, other) && exceeds(other, term));
      for (const partner of members.slice(0, index)) {
        const meet = upper(term).some((v, i) => i > 0 && partner.term.includes(v, 1));
        const rests = trades.map((traded) => over(times(term, partner.term), traded));
        const canTrade = rests.some((rest) => rest && hasX(rest) && isTermOf(partner.entry, rest));
        proof.require(!meet && !canTrade, `two terms of variable ${x} may share a product`);
      }
    });
  }
  return sets.reduce((sum, { members }) => sum + members.length, 0);
}

/**
 * The lines weigh the variables, and name terms that are not the heaviest of their entries. Fix a heaviest term of each
 * value, made from those of its operands, and let a sum's deviation be that of its other operand divided by its own.
 * Undoing the lowest deviation in a term's derivation gives a term that is at least as heavy. So one of the quotients by
 * such terms is a deviation, and terms that share no such quotient need a sum each.
 */
export function checkDeviations(entries: readonly TermSum[], count: Objective, proof: ProofReader): number {
  proof.require(count === 'additions', 'deviations count additions');
  const weights = proof.integers(proof.expect('weights'), -LARGEST_NUMBER);
  const weightOf = ([, ...variables]: SignedTerm) => variables.reduce((sum, v) => sum + (weights[v - 1] ?? 0), 0);
  const claimed = new Set<string>();
  let sums = 0;
  for (const items of proof.each('term')) {
    const { entry, term } = readTerm(entries, items, proof);
    const divisors = entry.filter((other) => weightOf(other) >= weightOf(term) && String(other) !== String(term));
    proof.require(
      divisors.some((other) => weightOf(other) > weightOf(term)),
      'no term of the entry is heavier',
    );
    for (const quotient of new Set(divisors.map((other) => quotientOf(term, other)))) {
      proof.require(!claimed.has(quotient), 'this term may share a sum with an earlier one');
      claimed.add(quotient);
    }
    sums++;
  }
  return sums;
}

/** The number of an entry, a sign, and variables. */
function readTerm(entries: readonly TermSum[], [number, ...items]: unknown[], proof: ProofReader): ChosenTerm {
  const [entry, term] = [entries[proof.integer(number, 0, entries.length - 1)], proof.integers(items, -1)];
  proof.require(isTermOf(entry, term), 'the entry has no such term');
  return { entry, term };
}

const isTermOf = (entry: TermSum, term: SignedTerm): boolean =>
  entry.some((other) => other.length === term.length && other.every((item, i) => item === term[i]));

/** In lowest terms, as text. */
function quotientOf([a, ...numerator]: SignedTerm, [b, ...divisor]: SignedTerm): string {
  const denominator = divisor.filter((v) => !numerator.includes(v) || !numerator.splice(numerator.indexOf(v), 1));
  return `${a * b} ${numerator} / ${denominator}`;
}
