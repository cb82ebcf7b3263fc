import type { ProofGraph } from './graph.js';

/** A sign, 1 or -1, and then variables in ascending order, each as often as its exponent says. */
export type SignedTerm = readonly number[];
/** Terms are never merged: 2x is x twice, and x − x is not zero. */
export type TermSum = readonly SignedTerm[];

export const degreeOf = (term: SignedTerm): number => term.length - 1;
export const monomialOf = (term: SignedTerm): string => term.slice(1).join('*');

export const times = ([a, ...some]: SignedTerm, [b, ...others]: SignedTerm): SignedTerm => [
  a * b,
  ...[...some, ...others].sort((x, y) => x - y),
];

/** Nothing if the divisor does not divide the term. */
export function over([a, ...variables]: SignedTerm, [b, ...divisor]: SignedTerm): SignedTerm | undefined {
  for (const factor of divisor) {
    if (!variables.includes(factor)) return undefined;
    variables.splice(variables.indexOf(factor), 1);
  }
  return [a * b, ...variables];
}

export const productOf = (f: TermSum, g: TermSum): TermSum => f.flatMap((a) => g.map((b) => times(a, b)));

/** Equal just for equal sums, as in `-1*4+1*2*2*3`. */
export const textOf = (f: TermSum): string =>
  f
    .map((term) => term.join('*'))
    .sort()
    .join('+');

/** The items whose bits are set in the mask. */
export const chosen = <Item>(items: readonly Item[], mask: number): Item[] => items.filter((_, i) => (mask >> i) & 1);

/** Whether f times some term is a part of `whole`. */
export function liesWithin(f: TermSum, whole: TermSum): boolean {
  return whole.some((term) => {
    const factor = over(term, f[0]);
    if (!factor) return false;
    const left = whole.map(String);
    return f.every((own) => {
      const place = left.indexOf(String(times(own, factor)));
      return place >= 0 && left.splice(place, 1);
    });
  });
}

/** Every way to write f as a sum of two parts, up to their order. */
export function* sumsOf(f: TermSum): Generator<[TermSum, TermSum]> {
  for (let mask = 1; mask < 2 ** (f.length - 1); mask++) yield [chosen(f, mask), chosen(f, ~mask)];
}

/**
 * Every way to write f as a product p·q, up to signs. The first term of f is d·e for terms d of p and e of q. So p·e and
 * d·q are parts of f that share just that term, and their product is f·d·e.
 */
export function* productsOf(f: TermSum): Generator<[TermSum, TermSum]> {
  const [first, ...others] = f;
  const wanted = textOf(productOf(f, [first]));
  const divisors = divisorsOf(first);
  for (let mask = 0; mask < 2 ** others.length; mask++) {
    const [row, rest] = [[first, ...chosen(others, mask)], chosen(others, ~mask)];
    // The shorter factor comes first.
    if (f.length % row.length > 0 || row.length ** 2 > f.length) continue;
    for (const picked of combinations(rest, f.length / row.length - 1)) {
      const column = [first, ...picked];
      if (textOf(productOf(row, column)) !== wanted) continue;
      for (const d of divisors) {
        const [p, q] = [
          row.map((term) => over(term, over(first, d) as SignedTerm)),
          column.map((term) => over(term, d)),
        ];
        if (![...p, ...q].includes(undefined)) yield [p as TermSum, q as TermSum];
      }
    }
  }
}

function divisorsOf([, ...variables]: SignedTerm): SignedTerm[] {
  let divisors: SignedTerm[] = [[1]];
  variables.forEach((variable, i) => {
    // A further copy of a variable extends only the divisors that have all its earlier copies.
    const copies = i - variables.indexOf(variable);
    const full = divisors.filter(
      (divisor) => copies === 0 || (divisor.length > copies && divisor.at(-copies) === variable),
    );
    divisors = divisors.concat(full.map((divisor) => [...divisor, variable]));
  });
  return divisors;
}

function* combinations<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  if (size === 0) yield [];
  for (let i = 0; size > 0 && i + size <= items.length; i++) {
    for (const rest of combinations(items.slice(i + 1), size - 1)) yield [items[i], ...rest];
  }
}

/** What is left when opposite terms cancel. */
export function cancel(f: TermSum): TermSum {
  const sums = new Map<string, number>();
  for (const term of f) sums.set(monomialOf(term), (sums.get(monomialOf(term)) ?? 0) + term[0]);
  return f.filter((term) => {
    const left = sums.get(monomialOf(term)) as number;
    return left * term[0] > 0 && sums.set(monomialOf(term), left - term[0]);
  });
}

/** The entries of one column, by their outputs, as sums over paths. Those with too many terms or factors are left out. */
export function columnOf({ size, edges }: ProofGraph, input: number, most: number): (TermSum | undefined)[] {
  const sums: (TermSum | undefined)[] = new Array(size).fill([]).with(input, [[1]]);
  for (const { from, to, variable, negative } of edges.toSorted((a, b) => a.from - b.from)) {
    const [before, present] = [sums[from], sums[to]];
    if (before?.length === 0) continue;
    const label = [negative ? -1 : 1, ...(variable === 0 ? [] : [variable])];
    const sum = before && present && [...present, ...productOf(before, [label])];
    sums[to] = sum && sum.length <= most && sum.every((term) => degreeOf(term) <= most) ? sum : undefined;
  }
  return sums;
}
