// The substitution method (Pan, 1966) for monotone programs: turn the variables into constants one by one, and count the
// products that this trivializes. Rank the variables, and name each product after the lower of its operands' highest
// variables. Of an entry's terms that some higher variable z divides, take the lexicographically greatest. Each variable
// x below z in that term first meets something higher in a product. The operand that brings x there has nothing above x
// in any term, or the entry would have a greater one. So that product is named x, and distinct names are distinct
// products. Those named below some rank have an operand without higher variables, so the `leadingTerms` of the higher
// variables count further products.
import type { Budget } from '../../../src/core/budget.js';
import { nodeOf } from '../../../src/core/program.js';
import { isPrivate, type LeafNetwork, type SourceCone, type Survey } from './network.js';
import { count, doublingsTo, firstEdges, leadingTerms, reset } from './terms.js';

/** Terms are compared as big integers with a field for each variable, which is too slow past so many. */
const MAX_RANKED = 1000;
const THRESHOLDS = 12;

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
 * The names found by one sweep, with the shared variables ranked lowest, then the private ones along the paths, and the
 * `kept` ones highest. For z it takes a private edge, and for x the highest variable on the paths from a source to z.
 */
function privateNames(network: Survey, isKept: (leaf: number) => boolean): number {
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
 * The variables that `privateNames` may keep: private ones that end every path through them, and those of a source whose
 * edges are all private and first. The greatest term is then taken among those with z and the first edge of x's path.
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

/** Room for any exponent. */
const fieldBits = ({ depth }: LeafNetwork): number => doublingsTo(depth) + 1;

/** The whole argument, for the variables listed from the lowest to the highest. */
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
    if (rank % stride === 0 && budget.spend(0.02 * (network.work + network.leaves))) {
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
  const price = edges.length * (0.25 + (leaves * fieldBits(network)) / 16_000);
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
