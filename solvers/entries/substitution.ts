// A quick bound on the multiplications of a program without subtraction, by the substitution method (Pan, 1966). The idea
// is that a variable which is multiplied by a higher one somewhere takes a product of its own. In a·b·c, ranked a < b < c,
// that gives one product for a and one for b.
//
// Rank the variables, and name a product x if x is the highest variable of one operand and the other operand has a
// higher one. No product has two names, so it is enough to count the names that must occur. Take a variable z, and of an
// entry's terms with z the greatest, comparing the powers of the highest variables first. Each x below z in that term is
// such a name. For at some product x first meets a higher variable of the term, and the operand that brings x has nothing
// higher in any of its terms, or the entry would have a greater term with z.
//
// A product that is named below some rank has an operand with nothing from that rank up. `leadingTerms` of those higher
// variables counts only products in which both operands have one, so the two counts add up. fooling.ts finds several
// products for a name, but only where the terms can be written out.
import type { Budget } from '../../src/core/budget.js';
import { nodeOf } from '../../src/core/program.js';
import { isPrivate, type LeafNetwork, type SourceCone, type Survey } from './network.js';
import { count, doublingsTo, firstEdges, leadingTerms, reset } from './terms.js';

/** Terms are compared as big integers with a field for each variable, which is too slow past so many. */
const MAX_RANKED = 1000;
/** The ranks at which `leadingTerms` is tried in place of the names. Each takes a sweep, and more may hit a better one. */
const THRESHOLDS = 12;
/** The iterations for an edge in a sweep of weights, in a sweep of big integers, and for each bit of those. */
const WORK = { weight: 0.02, integer: 0.25, bit: 1 / 16_000 };

/** The best bound on the multiplications over a few rankings. `fullest` is the side that has the most entries. */
export function substitutionBound(sides: readonly Survey[], fullest: Survey, budget: Budget): number {
  const bounds = sides.flatMap((side) => {
    const rim = rimOf(side);
    const onRim = (leaf: number) => rim[leaf] === 1;
    return [privateNames(side, () => false), privateNames(side, onRim) + leadingTerms(side, onRim)];
  });
  const { leaves, uses } = fullest;
  if (leaves <= MAX_RANKED && uses.some((edges, leaf) => leaf > 0 && edges > 1)) {
    const first = firstEdges(fullest);
    const along = [...first.keys()].slice(1).sort((a, b) => first[a] - first[b]);
    const rankings = [along.toSorted((a, b) => uses[a] - uses[b]), along, along.toReversed()];
    for (const ranking of rankings) if (budget.spend(0)) bounds.push(boundUnder(ranking, fullest, budget));
  }
  return Math.max(...bounds);
}

/**
 * Finds names in one sweep, without comparing terms. It ranks the shared variables lowest, then the private ones in the
 * order of their edges, and those that `isKept` highest. Take the variable of a private edge for z. The greatest term with
 * z reaches that edge by the path with the highest variable, so that variable is a name.
 */
export function privateNames(network: Survey, isKept: (leaf: number) => boolean): number {
  const { size, from, to, label, cones } = network;
  const named = new Uint8Array(label.length + 1);
  const highest = new Int32Array(size);
  for (const cone of cones) {
    reset(highest, cone, to, 0);
    for (const edge of cone.edges) {
      const leaf = nodeOf(label[edge]);
      let rank = highest[from[edge]];
      if (isPrivate(network, leaf)) {
        named[rank] = 1;
        if (!isKept(leaf)) rank = edge + 1;
      }
      highest[to[edge]] = Math.max(highest[to[edge]], rank);
    }
  }
  return count(named);
}

/**
 * The private variables on last edges, and on the edges of a source that has only private ones. Ranking these highest
 * loses no name. A last edge is chosen after z, so it does not affect the path to z. And a first edge can be fixed along
 * with z, because no other edge has its variable: the greatest term is then taken among those that have both.
 */
function rimOf(network: LeafNetwork): Uint8Array {
  const { size, leaves, from, to, label } = network;
  const [opens, closes] = [0, 0].map(() => new Uint8Array(size).fill(1));
  for (let edge = 0; edge < label.length; edge++) {
    opens[to[edge]] = closes[from[edge]] = 0;
    if (!isPrivate(network, nodeOf(label[edge]))) opens[from[edge]] = 0;
  }
  const rim = new Uint8Array(leaves);
  for (let edge = 0; edge < label.length; edge++) {
    if (isPrivate(network, nodeOf(label[edge]))) rim[nodeOf(label[edge])] = opens[from[edge]] | closes[to[edge]];
  }
  return rim;
}

/** The bits for each variable in the big integer of a term: room for any exponent. */
const fieldBits = ({ depth }: LeafNetwork): number => doublingsTo(depth) + 1;

/** Finds the names by comparing terms. The ranking lists the variables from the lowest to the highest. */
function boundUnder(ranking: readonly number[], network: Survey, budget: Budget): number {
  const field = BigInt(fieldBits(network));
  const ranks = new Int32Array(network.leaves);
  for (const [rank, leaf] of ranking.entries()) ranks[leaf] = rank;
  const powers = Array.from(ranks, (rank, leaf) => (leaf === 0 ? 0n : 1n << (field * BigInt(rank))));
  let named = 0n;
  for (const cone of network.cones) if (budget.spend(0)) named |= namesIn(cone, network, powers, budget);

  const stride = Math.ceil(ranking.length / THRESHOLDS);
  let below = 0;
  let best = 0;
  for (let rank = 0; rank < ranking.length; rank++, named >>= field) {
    if (rank % stride === 0 && budget.spend(WORK.weight * (network.work + network.leaves))) {
      best = Math.max(best, below + leadingTerms(network, (leaf) => ranks[leaf] >= rank));
    }
    if (named % (1n << field) !== 0n) below++;
  }
  return Math.max(best, below);
}

/** The names that the entries of a cone give, as a number whose fields are not zero for them. */
function namesIn(
  { source, edges, targets }: SourceCone,
  network: LeafNetwork,
  powers: readonly bigint[],
  budget: Budget,
): bigint {
  const { from, to, label, leaves } = network;
  const price = edges.length * (WORK.integer + WORK.bit * leaves * fieldBits(network));
  if (2 * price > budget.iterationsLeft) return 0n;
  const raise = (greatest: Map<number, bigint>, key: number, term: bigint) => {
    if (term > (greatest.get(key) ?? -1n)) greatest.set(key, term);
  };
  const before = new Map([[source, 0n]]);
  for (const edge of edges) raise(before, to[edge], (before.get(from[edge]) as bigint) + powers[nodeOf(label[edge])]);
  budget.spend(price);

  let named = 0n;
  for (const target of targets) {
    const after = new Map([[target, 0n]]);
    const through = new Map<number, bigint>();
    for (const edge of edges.toReversed()) {
      const rest = after.get(to[edge]);
      if (rest === undefined) continue;
      const leaf = nodeOf(label[edge]);
      raise(after, from[edge], powers[leaf] + rest);
      if (leaf > 0) raise(through, leaf, (before.get(from[edge]) as bigint) + powers[leaf] + rest);
    }
    for (const [leaf, term] of through) named |= term & (powers[leaf] - 1n);
    if (!budget.spend(price)) break;
  }
  return named;
}
