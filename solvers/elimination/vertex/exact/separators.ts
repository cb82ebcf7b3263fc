import type { Budget } from '../../../../src/core/budget.js';
import { charge, type Part, type Side } from './part.js';

const FREE = -1;

/**
 * The separator bound. Whenever a vertex goes, its predecessors separate it from the vertices that outlive it, so it
 * has at least as many as there are disjoint paths from those (Menger), and likewise successors.
 */
export class Separators {
  /** The next vertex, towards the centre, on the path through each vertex. */
  private readonly inward: Int32Array;
  private readonly used: number[] = [];
  /** Stamps: each vertex has a node where paths enter it (2v) and one where they leave it (2v + 1). */
  private readonly seen: Float64Array;
  private readonly barred: Float64Array;
  private stamp = 0;
  private readonly previous: Int32Array;
  private readonly stack: Int32Array;
  /** Nodes visited so far. */
  work = 0;

  constructor(private readonly part: Part) {
    const size = part.withBoundary.length;
    this.inward = new Int32Array(size).fill(FREE);
    this.seen = new Float64Array(2 * size);
    this.barred = new Float64Array(size);
    this.previous = new Int32Array(2 * size);
    this.stack = new Int32Array(2 * size);
  }

  /** The least cost of a vertex if only those marked `inside` may go before it. */
  bound(vertex: number, inside: Uint8Array): number {
    const { sides, terms } = this.part;
    let bound = 0;
    for (const term of terms) {
      const ins = this.width(sides[0], vertex, inside, term.skipsUnits);
      if (charge(term, ins, 2) > 0) bound += charge(term, ins, this.width(sides[1], vertex, inside, term.skipsUnits));
    }
    return bound;
  }

  /** The fewest edges that the centre can have left on one side. */
  width(side: Side, centre: number, inside: Uint8Array, skipsUnits: boolean): number {
    const most = countEdges(side, centre, skipsUnits);
    // An edge that is not a unit always leaves such an edge behind.
    if (most <= 1) return most;
    const bar = ++this.stamp;
    if (skipsUnits) this.barUnitPaths(side, centre, inside, bar);
    let paths = this.takeDirectPaths(side, centre, inside, bar);
    while (paths < most && this.augment(side, centre, inside, bar)) paths++;
    while (this.used.length > 0) this.inward[this.used.pop() as number] = FREE;
    return Math.max(paths, 1);
  }

  /** A vertex with a path of units to the centre may come to have a unit edge to it, so no path through it counts. */
  private barUnitPaths({ start, neighbour, unit }: Side, centre: number, inside: Uint8Array, bar: number): void {
    const { barred, stack } = this;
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
  private takeDirectPaths({ start, neighbour }: Side, centre: number, inside: Uint8Array, bar: number): number {
    for (let edge = start[centre]; edge < start[centre + 1]; edge++) {
      const far = neighbour[edge];
      if (inside[far] || this.barred[far] === bar) continue;
      this.inward[far] = centre;
      this.used.push(far);
    }
    return this.used.length;
  }

  private augment({ start, neighbour }: Side, centre: number, inside: Uint8Array, bar: number): boolean {
    const { inward, seen, barred, previous, stack } = this;
    const stamp = ++this.stamp;
    let top = 0;
    const visit = (node: number, from: number) => {
      if (seen[node] === stamp) return;
      seen[node] = stamp;
      previous[node] = from;
      stack[top++] = node;
    };
    visit(2 * centre + 1, FREE);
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

/** The sum over a part. Past the budget, a vertex is bounded as if one edge were left on each side. */
export function separatorBound(part: Part, budget: Budget): number {
  const separators = new Separators(part);
  const inside = new Uint8Array(part.withBoundary.length).fill(1, 0, part.size);
  const single = (side: Side, vertex: number, skipsUnits: boolean) => Math.min(1, countEdges(side, vertex, skipsUnits));
  const [ins, outs] = part.sides;
  let bound = 0;
  for (let vertex = 0; vertex < part.size; vertex++) {
    const goesOn = budget.spend(separators.work / 50);
    separators.work = 0;
    if (goesOn) bound += separators.bound(vertex, inside);
    else {
      for (const term of part.terms) {
        bound += charge(term, single(ins, vertex, term.skipsUnits), single(outs, vertex, term.skipsUnits));
      }
    }
  }
  return bound;
}
