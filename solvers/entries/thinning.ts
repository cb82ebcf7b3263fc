import type { Budget } from '../../src/core/budget.js';
import { nodeOf } from '../../src/core/program.js';
import type { LeafNetwork } from './network.js';

// Putting 0 for a variable turns a program into one that is no longer, for the graph without that variable's edges. So a
// bound for the thinner graph holds for the whole. Paths multiply along a graph and operations only add up, so a few
// zeros can make the entries short enough to write out, and keep most of the operations.

/** The paths that may be left. More keep more of the graph, and slow the searches for a bound. */
const PATHS = { total: 6000, leastPerEntry: 2, mostPerEntry: 400 };
/** The variables on the most paths, of which each round tries so many. More choose better, and take a sweep each. */
const CANDIDATES = 24;
/** The iterations for an edge, in a sweep each way. */
const EDGE_WORK = 0.015;

interface PathCensus {
  readonly paths: number;
  /** The edges that lie on a path. */
  readonly alive: number;
  /** For each variable, the paths through its edges. */
  readonly through: Float64Array;
}

/** Variables whose loss leaves few enough paths, each the one that cuts most for the edges it costs. None if in vain. */
export function chooseZeros(network: LeafNetwork, budget: Budget): number[] {
  const entries = network.sources.length * network.targets.length;
  const most = Math.max(PATHS.leastPerEntry * entries, Math.min(PATHS.total, PATHS.mostPerEntry * entries));
  const zeros: number[] = [];
  const isZero = new Uint8Array(network.leaves);
  const without = (variable: number) => {
    isZero[variable] = 1;
    const census = countPaths(network, isZero);
    isZero[variable] = 0;
    return { variable, census };
  };
  for (let present = countPaths(network, isZero); present.paths > most; ) {
    if (!budget.spend(CANDIDATES * EDGE_WORK * (network.label.length + network.size)) || present.paths === Infinity)
      return [];
    const { paths, alive, through } = present;
    const worth = ({ census }: { census: PathCensus }) =>
      Math.log(paths / Math.max(census.paths, most)) / (alive - census.alive);
    const busiest = [...through.keys()]
      .filter((leaf) => leaf > 0 && through[leaf] > 0)
      .sort((a, b) => through[b] - through[a]);
    const [best] = busiest
      .slice(0, CANDIDATES)
      .map(without)
      .sort((a, b) => worth(b) - worth(a));
    if (!best) break;
    zeros.push(best.variable);
    isZero[best.variable] = 1;
    present = best.census;
  }
  return zeros;
}

/** `uses` stays as it is in the whole graph. */
export function thinned(network: LeafNetwork, zeros: readonly number[]): LeafNetwork {
  const gone = new Set(zeros);
  const kept = (items: Int32Array) => items.filter((_, edge) => !gone.has(nodeOf(network.label[edge])));
  return { ...network, from: kept(network.from), to: kept(network.to), label: kept(network.label) };
}

function countPaths({ size, leaves, sources, targets, from, to, label }: LeafNetwork, isZero: Uint8Array): PathCensus {
  const [before, after, through] = [size, size, leaves].map((length) => new Float64Array(length));
  for (const source of sources) before[source] = 1;
  for (const target of targets) after[target] = 1;
  for (let edge = 0; edge < label.length; edge++)
    if (!isZero[nodeOf(label[edge])]) before[to[edge]] += before[from[edge]];
  let alive = 0;
  for (let edge = label.length - 1; edge >= 0; edge--) {
    if (isZero[nodeOf(label[edge])]) continue;
    const paths = before[from[edge]] * after[to[edge]];
    after[from[edge]] += after[to[edge]];
    through[nodeOf(label[edge])] += paths;
    if (paths > 0) alive++;
  }
  return { paths: targets.reduce((sum, target) => sum + before[target], 0), alive, through };
}
