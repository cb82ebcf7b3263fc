import { type CostTerm, charge, type Part, type Side } from './part.js';

const FREE = -1;
const NODES_PER_ITERATION = 50;

/**
 * The separator bound. Whenever a vertex goes, its predecessors separate it from the vertices that outlive it, so it
 * has at least as many as there are disjoint paths from those (Menger), and likewise successors.
 */
export class Separators {
  /** Whether a vertex may go before the centre. */
  private readonly inside: Uint8Array;
  /** The next vertex, towards the centre, on the path through each vertex. */
  private readonly inward: Int32Array;
  private readonly used: number[] = [];
  /** Stamps: each vertex has a node where paths enter it (2v) and one where they leave it (2v + 1). */
  private readonly seen: Float64Array;
  private readonly barred: Float64Array;
  private stamp = 0;
  private readonly previous: Int32Array;
  private readonly stack: Int32Array;
  private work = 0;

  constructor(private readonly part: Part) {
    const size = part.withBoundary.length;
    this.inside = new Uint8Array(size).fill(1, 0, part.size);
    this.inward = new Int32Array(size).fill(FREE);
    this.seen = new Float64Array(2 * size);
    this.barred = new Float64Array(size);
    this.previous = new Int32Array(2 * size);
    this.stack = new Int32Array(2 * size);
  }

  /** What a vertex costs if one edge is left on each side. It takes no search. */
  floor(vertex: number): number {
    const [ins, outs] = this.part.sides;
    const single = (side: Side, { skipsUnits }: CostTerm) => Math.min(1, countEdges(side, vertex, skipsUnits));
    return this.part.terms.reduce((sum, term) => sum + charge(term, single(ins, term), single(outs, term)), 0);
  }

  /** The least cost of a vertex. */
  bound(vertex: number): number {
    const { sides, terms } = this.part;
    let bound = 0;
    for (const term of terms) {
      const ins = this.width(sides[0], vertex, term.skipsUnits);
      if (charge(term, ins, 2) > 0) bound += charge(term, ins, this.width(sides[1], vertex, term.skipsUnits));
    }
    return bound;
  }

  /**
   * The fewest edges that the centre can have left on one side. If it is known to pass through some vertices, the paths
   * may start from these as well, and at a vertex that is known to go later they may end.
   */
  width(
    side: Side,
    centre: number,
    skipsUnits: boolean,
    passed: readonly number[] = [],
    later: readonly number[] = [],
  ): number {
    const edges = countEdges(side, centre, skipsUnits);
    if (edges <= 1 && passed.length === 0) return edges;
    const starts = [centre, ...passed];
    const bar = ++this.stamp;
    for (const vertex of later) this.inside[vertex] = 0;
    if (skipsUnits) this.barUnitPaths(side, centre, bar);
    for (const vertex of passed) this.barred[vertex] = bar;
    for (const vertex of starts) this.takeDirectPaths(side, vertex, bar);
    let paths = this.used.length;
    while (this.augment(side, starts, bar)) paths++;
    while (this.used.length > 0) this.inward[this.used.pop() as number] = FREE;
    for (const vertex of later) this.inside[vertex] = 1;
    // An edge that is not a unit always leaves such an edge behind.
    return Math.max(paths, Math.min(1, edges));
  }

  /** The iterations since the last call. */
  takeWork(): number {
    const { work } = this;
    this.work = 0;
    return work / NODES_PER_ITERATION;
  }

  /** A vertex with a path of units to the centre may come to have a unit edge to it, so no path through it counts. */
  private barUnitPaths({ start, neighbour, unit }: Side, centre: number, bar: number): void {
    const { barred, inside, stack } = this;
    stack[0] = centre;
    for (let top = 1; top > 0; this.work++) {
      const near = stack[--top];
      for (let edge = start[near]; edge < start[near + 1]; edge++) {
        const far = neighbour[edge];
        if (!unit[edge] || barred[far] === bar) continue;
        barred[far] = bar;
        if (inside[far]) stack[top++] = far;
      }
    }
  }

  /** An edge from outside is a path by itself. Searching for each would take a wide fan quadratic time. */
  private takeDirectPaths({ start, neighbour }: Side, centre: number, bar: number): void {
    for (let edge = start[centre]; edge < start[centre + 1]; edge++) {
      const far = neighbour[edge];
      if (this.inside[far] || this.barred[far] === bar || this.inward[far] !== FREE) continue;
      this.inward[far] = centre;
      this.used.push(far);
    }
  }

  private augment({ start, neighbour }: Side, starts: readonly number[], bar: number): boolean {
    const { inside, inward, seen, barred, previous, stack } = this;
    const stamp = ++this.stamp;
    let top = 0;
    const visit = (node: number, from: number) => {
      if (seen[node] === stamp) return;
      seen[node] = stamp;
      previous[node] = from;
      stack[top++] = node;
    };
    for (const vertex of starts) visit(2 * vertex + 1, FREE);
    for (; top > 0; this.work++) {
      const node = stack[--top];
      const vertex = node >> 1;
      if (node % 2 === 0) {
        visit(2 * (inward[vertex] === FREE ? vertex : inward[vertex]) + 1, node);
      } else if (!inside[vertex]) {
        this.reroute(node);
        return true;
      } else {
        if (inward[vertex] !== FREE) visit(node - 1, node);
        for (let edge = start[vertex]; edge < start[vertex + 1]; edge++) {
          if (barred[neighbour[edge]] !== bar) visit(2 * neighbour[edge], node);
        }
      }
    }
    return false;
  }

  private reroute(end: number): void {
    for (let node = this.previous[end]; node !== FREE; node = this.previous[this.previous[node]]) {
      const [vertex, from] = [node >> 1, this.previous[node] >> 1];
      this.inward[vertex] = from === vertex ? FREE : from;
      this.used.push(vertex);
    }
  }
}

function countEdges({ start, unit }: Side, vertex: number, skipsUnits: boolean): number {
  let count = start[vertex + 1] - start[vertex];
  if (skipsUnits) for (let edge = start[vertex]; edge < start[vertex + 1]; edge++) count -= unit[edge];
  return count;
}
