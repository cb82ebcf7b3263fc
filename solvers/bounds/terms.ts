// Bounds from the terms of the entries, each by one sweep of the cones, so they serve at any size. They take every path
// for a term: they hold for monotone programs, and all but `meetings` also wherever no two paths can cancel.
import { nodeOf } from '../../src/core/program.js';
import { Random } from '../../src/core/random.js';
import type { Cone, Network, Survey } from './network.js';

/** Marks the variables that are on one edge only. */
export function privateLeaves({ leaves, label }: Network): Uint8Array {
  const uses = new Int32Array(leaves);
  for (const literal of label) uses[nodeOf(literal)]++;
  return Uint8Array.from(uses, (count, leaf) => Number(leaf > 0 && count === 1));
}

/** The sign of a private variable could be moved into the variable, so it cancels nothing. */
export function mayCancel(network: Network): boolean {
  const isPrivate = privateLeaves(network);
  return network.label.some((literal) => literal & 1 && !isPrivate[nodeOf(literal)]);
}

/** A statement joins at most two connected parts of a program, and in the end every part holds an entry. */
export function variableCount({ leaves, label, cones, entries }: Survey): number {
  const used = new Uint8Array(leaves);
  for (const { edges } of cones) for (const edge of edges) used[nodeOf(label[edge])] = 1;
  return count(used) - entries;
}

/** A product at most doubles the degree. */
export function doublings(network: Survey): number {
  const degree = heaviestPaths(network, new Float64Array(network.leaves).fill(1, 1)).at(-1) ?? 0;
  return degree > 1 ? 32 - Math.clz32(degree - 1) : 0;
}

/** Weights lie between this and its double, so a term reaches the double just when it has two weighted factors. */
const WEIGHT = 2 ** 26;

/**
 * Entries whose heaviest terms differ in weight are linearly independent, and each product adds one dimension at most.
 * Only the chosen variables have weight. The rest are constants, and products by constants are not counted.
 */
export function leadingTerms(network: Survey, isChosen: (leaf: number) => boolean): number {
  const random = new Random(1);
  const weights = new Float64Array(network.leaves);
  for (let leaf = 1; leaf < weights.length; leaf++) if (isChosen(leaf)) weights[leaf] = WEIGHT + random.below(WEIGHT);
  const heaviest = heaviestPaths(network, weights);
  return heaviest.filter((weight, i) => weight >= 2 * WEIGHT && weight !== heaviest[i - 1]).length;
}

/**
 * Rank the variables by their first edges. Two paths of one entry whose highest variables differ give a direction of its
 * Newton polytope that ends in the higher one. Such directions are independent, and each takes a sum of its own.
 */
export function forks({ size, leaves, from, to, label, cones }: Survey): number {
  const rank = new Int32Array(leaves);
  for (let edge = label.length - 1; edge >= 0; edge--) rank[nodeOf(label[edge])] = edge + 1;
  rank[0] = 0;
  const ends = new Uint8Array(label.length + 1);
  // The highest rank on some path to the vertex. The lowest such leaves the most to be found later.
  const highest = new Int32Array(size);
  for (const cone of cones) {
    reset(highest, cone, to, -1);
    for (const edge of cone.edges) {
      const own = Math.max(highest[from[edge]], rank[nodeOf(label[edge])]);
      const other = highest[to[edge]];
      if (other >= 0 && other !== own) ends[Math.max(own, other)] = 1;
      if (other < 0 || own < other) highest[to[edge]] = own;
    }
  }
  return count(ends);
}

/**
 * The substitution method, for monotone programs. Rank the shared variables lowest, then the private ones along the
 * paths, and the `kept` ones highest, and name each product after the lower of its operands' highest variables. Let x be
 * the highest variable on the paths from a source to a private edge z. In the lexicographically greatest term through z,
 * x first meets something higher in a product; its operand holds nothing above x, or the term could be made greater.
 * So that product is named x. Such products have an operand free of kept variables: `leadingTerms` of those adds to them.
 */
export function meetings(network: Survey, isPrivate: Uint8Array, kept: (leaf: number) => boolean): number {
  const { size, from, to, label, cones } = network;
  const named = new Uint8Array(label.length + 1);
  const highest = new Int32Array(size);
  for (const cone of cones) {
    reset(highest, cone, to, 0);
    for (const edge of cone.edges) {
      const leaf = nodeOf(label[edge]);
      if (isPrivate[leaf]) named[highest[from[edge]]] = 1;
      highest[to[edge]] = Math.max(highest[to[edge]], isPrivate[leaf] && !kept(leaf) ? edge + 1 : highest[from[edge]]);
    }
  }
  return count(named);
}

/**
 * The variables that `meetings` may keep: private ones on the last edge of every path through them, and those of a
 * source whose edges are all private and first. The term through z is then taken through the same first edge as x.
 */
export function rimLeaves({ size, leaves, from, to, label }: Network, isPrivate: Uint8Array): Uint8Array {
  const [opens, closes] = [0, 0].map(() => new Uint8Array(size).fill(1));
  label.forEach((literal, edge) => {
    opens[to[edge]] = closes[from[edge]] = 0;
    opens[from[edge]] &= isPrivate[nodeOf(literal)];
  });
  const rim = new Uint8Array(leaves);
  label.forEach((literal, edge) => {
    rim[nodeOf(literal)] = isPrivate[nodeOf(literal)] & (opens[from[edge]] | closes[to[edge]]);
  });
  return rim;
}

/** The weight of the heaviest path of each entry, ascending. */
function heaviestPaths({ size, from, to, label, cones, entries }: Survey, weights: Float64Array): Float64Array {
  const heaviest = new Float64Array(entries);
  const reach = new Float64Array(size);
  let found = 0;
  for (const cone of cones) {
    reset(reach, cone, to, 0);
    for (const edge of cone.edges) {
      reach[to[edge]] = Math.max(reach[to[edge]], reach[from[edge]] + weights[nodeOf(label[edge])]);
    }
    for (const target of cone.targets) heaviest[found++] = reach[target];
  }
  return heaviest.sort();
}

/** Starts a sweep: zero at the source, and `value` in the rest of its cone. */
function reset(values: Int32Array | Float64Array, { source, edges }: Cone, to: Int32Array, value: number): void {
  for (const edge of edges) values[to[edge]] = value;
  values[source] = 0;
}

/** Place 0 stands for no variable at all. */
function count(marks: Uint8Array): number {
  return marks.subarray(1).reduce((sum, mark) => sum + mark, 0);
}
