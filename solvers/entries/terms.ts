// Bounds from the terms of the entries, each by one sweep of the cones, so they serve at any size. They take every path
// for a term: they hold for monotone programs, and for all programs where no two paths can cancel.
import { nodeOf } from '../../src/core/program.js';
import { Random } from '../../src/core/random.js';
import { isPrivate, type LeafNetwork, type SourceCone, type Survey } from './network.js';

/** The sign of a private variable could be moved into the variable, so it cancels nothing. */
export function mayCancel(network: LeafNetwork): boolean {
  return network.label.some((literal) => literal & 1 && !isPrivate(network, nodeOf(literal)));
}

/** A statement joins at most two connected parts of a program, and in the end every part holds an entry. */
export function variableCount({ leaves, label, cones, entries }: Survey): number {
  const used = new Uint8Array(leaves);
  for (const { edges } of cones) for (const edge of edges) used[nodeOf(label[edge])] = 1;
  return count(used) - entries;
}

/** A product at most doubles the degree. */
export function doublings(network: Survey): number {
  return doublingsTo(heaviestPaths(network, new Float64Array(network.leaves).fill(1, 1)).at(-1) ?? 0);
}

export const doublingsTo = (degree: number): number => (degree > 1 ? 32 - Math.clz32(degree - 1) : 0);

/**
 * Entries whose heaviest terms differ in weight are linearly independent, and each product adds one dimension at most.
 * Only the chosen variables have weight. The rest are constants, and products by constants are not counted.
 */
export function leadingTerms(network: Survey, isChosen: (leaf: number) => boolean): number {
  // Weights lie between this and its double, so a term reaches the double just when it has two weighted factors. They
  // are as large as exact sums allow, because entries that happen to weigh the same are counted once.
  const least = 2 ** (52 - doublingsTo(network.depth));
  const random = new Random(1);
  const draw = () => least + Math.floor((least / 2) * (random.fraction() + random.fraction() / 2 ** 32));
  const weights = new Float64Array(network.leaves);
  for (let leaf = 1; leaf < weights.length; leaf++) if (isChosen(leaf)) weights[leaf] = draw();
  const heaviest = heaviestPaths(network, weights);
  return heaviest.filter((weight, i) => weight >= 2 * least && weight !== heaviest[i - 1]).length;
}

/**
 * Rank the variables by their first edges. Two paths of one entry whose highest variables differ give a direction of its
 * Newton polytope that ends in the higher one. Such directions are independent, and each takes a sum of its own.
 */
export function forks(network: Survey): number {
  const { size, from, to, label, cones } = network;
  const rank = firstEdges(network);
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

/** For each variable, one more than the number of its first edge. */
export function firstEdges({ leaves, label }: LeafNetwork): Int32Array {
  const first = new Int32Array(leaves);
  for (let edge = label.length - 1; edge >= 0; edge--) first[nodeOf(label[edge])] = edge + 1;
  return first.fill(0, 0, 1);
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
export function reset(
  values: Int32Array | Float64Array,
  { source, edges }: SourceCone,
  to: Int32Array,
  value: number,
): void {
  for (const edge of edges) values[to[edge]] = value;
  values[source] = 0;
}

/** Place 0 stands for no variable at all. */
export function count(marks: Uint8Array): number {
  let sum = 0;
  for (let place = 1; place < marks.length; place++) sum += marks[place];
  return sum;
}
