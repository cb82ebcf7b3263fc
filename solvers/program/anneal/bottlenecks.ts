import type { Budget } from '../../../src/core/budget.js';
import {
  ADD,
  type Literal,
  literalOf,
  MULTIPLY,
  nodeOf,
  ONE,
  type Program,
  ProgramBuilder,
} from '../../../src/core/program.js';
import { groupBy, holdersOf } from '../../support/groups.js';
import { ascending } from '../../support/pattern.js';

// A long dot product Σ v·d may have a bottleneck: if each d is a·w + c·p with the same a and c, it equals
// a·(Σ v·w) + c·(Σ v·p). That is longer by itself, but a and c often hold all that tells many such dot products apart,
// and then those share the inner sums. Rewriting would have to climb through all of them at once, so this turns them all.

/** Shorter sums are left to rewriting, and longer ones would take too long to multiply out. */
const TERMS = { least: 4, most: 64 };
/** The most terms of an operand that is multiplied out, and factors of a product. More find factors that lie deeper. */
const INNER_TERMS = 6;
const FACTORS = 12;
/** The iterations to sort one product into groups. */
const PRODUCT_WORK = 4;

/** A product of literals. */
type FactorList = readonly Literal[];

/** A bracket: a sum of products, times the factors that they have in common. */
interface FactoredSum {
  readonly common: FactorList;
  readonly rests: readonly FactorList[];
}

/** The same roots, with the dot products turned that gain by it, or nothing if none does. Equal values are not merged. */
export function throughBottlenecks(program: Program, budget: Budget): Program | undefined {
  const { leaves, operator, left, right, roots } = program;
  const isRead = new Uint8Array(leaves + operator.length);
  for (const root of roots) isRead[nodeOf(root)] = 1;
  for (let i = 0; i < operator.length; i++)
    if (operator[i] === MULTIPLY) isRead[nodeOf(left[i])] = isRead[nodeOf(right[i])] = 1;

  const turns: { statement: number; terms: number; brackets: FactoredSum[] }[] = [];
  for (let i = 0; i < operator.length && !budget.exhausted; i++) {
    const terms =
      operator[i] === ADD && isRead[leaves + i] ? opened(program, literalOf(leaves + i), ADD, TERMS.most) : [];
    if (terms.length < TERMS.least) continue;
    const products = terms.flatMap((term) => multipliedOut(program, term));
    budget.spend(PRODUCT_WORK * products.length);
    const brackets = gather({ common: [], rests: products }, terms.length / 2);
    if (brackets) turns.push({ statement: i, terms: terms.length, brackets });
  }

  // In pairs of a product and a sum: one for each bracket, and its share of those in its inner sum.
  const price = new Map<FactoredSum, number>();
  for (const equal of groupBy(
    turns.flatMap(({ brackets }) => brackets),
    innerSumOf,
  ))
    for (const bracket of equal) price.set(bracket, 1 + bracket.rests.length / equal.length);
  const gaining = turns.filter(
    ({ terms, brackets }) => brackets.reduce((sum, it) => sum + (price.get(it) as number), 0) < terms,
  );
  if (gaining.length === 0) return undefined;
  return rewritten(program, new Map(gaining.map((turn) => [turn.statement, turn.brackets])));
}

/** The operands of a nest of one operator, or the literal itself if there are too many. */
function opened({ leaves, operator, left, right }: Program, literal: Literal, kind: number, most: number): Literal[] {
  const parts = [literal];
  for (let at = 0; at < parts.length; ) {
    const [i, sign] = [nodeOf(parts[at]) - leaves, parts[at] & 1];
    if (i < 0 || operator[i] !== kind) at++;
    else if (parts.length === most) return [literal];
    else parts.splice(at, 1, left[i] ^ sign, right[i] ^ (kind === ADD ? sign : 0));
  }
  return parts;
}

/** Distributes a product over the last short sum among its factors. */
function multipliedOut(program: Program, term: Literal): FactorList[] {
  const isSum = (literal: Literal) => opened(program, literal, ADD, INNER_TERMS).length > 1;
  const factors = opened(program, term, MULTIPLY, FACTORS).sort(ascending);
  const at = factors.findLastIndex(isSum);
  if (at < 0) return [factors];
  const others = factors.toSpliced(at, 1);
  return opened(program, factors[at], ADD, INNER_TERMS).map((part) => [
    ...others,
    ...opened(program, part, MULTIPLY, FACTORS),
  ]);
}

/** Splits a bracket into at most so many with more in common, the largest first, and those again. */
function gather({ common, rests }: FactoredSum, most: number): FactoredSum[] | undefined {
  const variablesOf = (factors: FactorList) => new Set(factors.map(nodeOf).filter((node) => node > 0));
  const brackets: FactoredSum[] = [];
  for (let waiting = rests; waiting.length > 0; ) {
    const holders = [...holdersOf(waiting, variablesOf)].sort((a, b) => b[1].length - a[1].length);
    const group = holders[0]?.[1] ?? [];
    if (group.length < 2 || waiting.length > group.length * (most - brackets.length)) return undefined;
    const shared = holders
      .filter(([, others]) => group.every((factors) => others.includes(factors)))
      .map(([node]) => node);
    brackets.push({
      common: [...common, ...shared.map(literalOf)],
      rests: group.map((factors) => shared.reduce(without, factors)),
    });
    waiting = waiting.filter((factors) => !group.includes(factors));
  }
  return brackets.flatMap((bracket) => gather(bracket, bracket.rests.length / TERMS.least) ?? bracket);
}

/** The sign of the factor stays. */
function without(factors: FactorList, node: number): FactorList {
  const at = factors.findIndex((factor) => nodeOf(factor) === node);
  return factors.with(at, ONE ^ (factors[at] & 1));
}

/** A name that equal inner sums share. Signs are left out, as it serves only an estimate. */
function innerSumOf({ rests }: FactoredSum): string {
  return rests
    .map((factors) => factors.map(nodeOf).filter(Boolean).sort(ascending).join('*'))
    .sort()
    .join();
}

function rewritten(
  { leaves, operator, left, right, roots }: Program,
  turns: ReadonlyMap<number, readonly FactoredSum[]>,
): Program {
  const builder = new ProgramBuilder(leaves);
  const built = Array.from({ length: leaves }, (_, leaf) => literalOf(leaf));
  const moved = (literal: Literal) => built[nodeOf(literal)] ^ (literal & 1);
  const product = (factors: FactorList) =>
    factors.toSorted(ascending).reduce((a, b) => builder.multiply(a, moved(b)), ONE);
  const sum = (terms: readonly Literal[]) => terms.reduce((a, b) => builder.add(a, b));
  const write = ({ common, rests }: FactoredSum) => builder.multiply(product(common), sum(rests.map(product)));
  for (let i = 0; i < operator.length; i++) {
    const brackets = turns.get(i);
    built.push(brackets ? sum(brackets.map(write)) : builder.apply(operator[i], moved(left[i]), moved(right[i])));
  }
  return builder.build(roots.map(moved));
}
