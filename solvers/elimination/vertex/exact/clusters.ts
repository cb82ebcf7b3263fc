import type { Budget } from '../../../../src/core/budget.js';
import type { ProofLine } from '../../../../src/core/proof.js';
import { charge, LocalCost, type LocalOrder, type Part } from './part.js';
import type { Pausable } from './pausable.js';
import { Separators } from './separators.js';

/** The work for a cluster doubles with each vertex. */
const LARGEST_CLUSTER = 8;
/** So many neighbours of a cluster are tried as new members, those with the fewest edges first. */
const MOST_NEIGHBOURS = 6;

interface Cluster {
  readonly members: readonly number[];
  readonly bound: number;
}

/**
 * A bound for parts of any size. The separator bound lets each vertex assume that its neighbours go whenever suits it.
 * Within a small cluster we try all orders instead: a member that went earlier cannot separate any more, and one that
 * goes later is certain to be an edge. Every order of the part is some order of each cluster, so their least costs add
 * up to a bound. Clusters grow greedily, first where a good order costs the most above the bound.
 */
export class ClusterBound {
  /** Valid at every pause. */
  bound = 0;
  private readonly clusterOf: Cluster[] = [];
  private readonly separators: Separators;

  /** Starts with the separator bound, as far as the budget goes. */
  constructor(
    private readonly part: Part,
    budget: Budget,
  ) {
    const separators = new Separators(part);
    this.separators = separators;
    for (let vertex = 0; vertex < part.size; vertex++) {
      const bound = budget.spend(separators.takeWork()) ? separators.bound(vertex) : separators.floor(vertex);
      this.clusterOf.push({ members: [vertex], bound });
      this.bound += bound;
    }
  }

  *grow(order: LocalOrder): Pausable {
    const { part, clusterOf } = this;
    const costs = new LocalCost(part).ofEach(order);
    const gapOf = ({ members, bound }: Cluster) => members.reduce((sum, vertex) => sum + costs[vertex], -bound);
    for (let pending = [...clusterOf]; pending.length > 0; ) {
      const grown: Cluster[] = [];
      for (const cluster of pending.filter(gapOf).sort((a, b) => gapOf(b) - gapOf(a))) {
        if (clusterOf[cluster.members[0]] === cluster) grown.push(...(yield* this.enlarge(cluster)));
      }
      pending = grown;
    }
  }

  /** The lines of a certificate. The checker knows the floor of a vertex that is not listed. */
  write(): ProofLine[] {
    const clusters = [...new Set(this.clusterOf)]
      .filter(({ members, bound }) => members.length > 1 || bound > this.separators.floor(members[0]))
      .map(({ members }): ProofLine => ['cluster', ...members.map((vertex) => this.part.vertices[vertex])]);
    return [['clusters'], ...clusters];
  }

  /** Takes the neighbour that gains the most, alone or with its cluster. Returns the clusters that have changed. */
  private *enlarge(cluster: Cluster): Pausable<Cluster[]> {
    let best: { changed: Cluster[]; gain: number } | undefined;
    for (const vertex of this.neighboursOf(cluster)) {
      const donor = this.clusterOf[vertex];
      const isAlone = donor.members.length === 1;
      for (const taken of isAlone ? [[vertex]] : [[vertex], donor.members]) {
        if (cluster.members.length + taken.length > LARGEST_CLUSTER) continue;
        const larger = yield* this.solve([...cluster.members, ...taken]);
        const rest = yield* this.solve(donor.members.filter((member) => !taken.includes(member)));
        const gain = larger.bound + rest.bound - cluster.bound - donor.bound;
        // A lone vertex is worth taking for no gain, since the next one may then pay.
        if (gain > (best?.gain ?? (isAlone ? -1 : 0))) best = { changed: [larger, rest], gain };
      }
    }
    for (const changed of best?.changed ?? []) for (const vertex of changed.members) this.clusterOf[vertex] = changed;
    this.bound += best?.gain ?? 0;
    return best?.changed ?? [];
  }

  private neighboursOf(cluster: Cluster): number[] {
    const { size, sides } = this.part;
    const degree = (vertex: number) => sides.reduce((sum, { start }) => sum + start[vertex + 1] - start[vertex], 0);
    const neighbours = cluster.members.flatMap((vertex) =>
      sides.flatMap(({ start, neighbour }) => [...neighbour.subarray(start[vertex], start[vertex + 1])]),
    );
    return [...new Set(neighbours)]
      .filter((vertex) => vertex < size && this.clusterOf[vertex] !== cluster)
      .sort((a, b) => degree(a) - degree(b))
      .slice(0, MOST_NEIGHBOURS);
  }

  /** The cheapest order of some vertices, by the sets of those that have gone. A set is a mask of places in the list. */
  private *solve(members: readonly number[]): Pausable<Cluster> {
    const { separators } = this;
    const { sides, terms } = this.part;
    const inMask = (mask: number) => members.filter((_, i) => (mask >> i) & 1);
    const widthsOn = sides.map((side) => {
      const next = members.map((vertex) => {
        const neighbours = side.neighbour.subarray(side.start[vertex], side.start[vertex + 1]);
        return members.reduce((mask, other, i) => mask | (Number(neighbours.includes(other)) << i), 0);
      });
      const known: number[][] = [];
      // Only those that the centre reaches through gone members matter, so many sets share one search.
      return (centre: number, gone: number) => {
        let [reached, passed] = [next[centre], 0];
        for (let fresh = reached & gone; fresh; fresh = reached & gone & ~passed) {
          passed |= fresh & -fresh;
          reached |= next[31 - Math.clz32(fresh & -fresh)];
        }
        const key = passed * members.length + centre;
        known[key] ??= terms.map(({ skipsUnits }) =>
          separators.width(side, members[centre], skipsUnits, inMask(passed), inMask(reached & ~passed)),
        );
        return known[key];
      };
    });
    const least = new Float64Array(1 << members.length).fill(Infinity, 1);
    for (let set = 1; set < least.length; set++) {
      for (let last = 0; last < members.length; last++) {
        const gone = set ^ (1 << last);
        if (gone > set) continue;
        const [ins, outs] = widthsOn.map((widths) => widths(last, gone));
        least[set] = Math.min(
          least[set],
          terms.reduce((sum, term, t) => sum + charge(term, ins[t], outs[t]), least[gone]),
        );
      }
    }
    yield least.length + separators.takeWork();
    return { members, bound: least[least.length - 1] };
  }
}
