import { incidence } from '../../../../src/core/topology.js';

/**
 * The most profitable set of nodes that holds, with the tail of any arc, its head (Picard, 1976). Profit is pushed
 * along the arcs to the nodes with a loss; what cannot be got rid of, with all that it reaches, is the set. Any flow
 * is a valid start, as in Hochbaum's pseudoflow method, so after a small change of profits little is left to push.
 */
export class Closure {
  readonly arcs: number;
  /** Arc `a` is step `2a` forwards and step `2a + 1` backwards. */
  private readonly ends: Int32Array;
  private readonly start: Int32Array;
  private readonly steps: Int32Array;
  private readonly via: Int32Array;
  private readonly queue: Int32Array;
  /** Nodes visited so far. */
  work = 0;

  /** `ends` lists the tail and the head of each arc in turn. */
  constructor(
    private readonly size: number,
    ends: readonly number[],
  ) {
    this.arcs = ends.length / 2;
    this.ends = Int32Array.from(ends);
    ({ start: this.start, edges: this.steps } = incidence(size, ends));
    this.via = new Int32Array(size);
    this.queue = new Int32Array(size);
  }

  /** Marks the set in `chosen` and returns its profit. Uses up `profit`, and leaves `flow` as a start for next time. */
  solve(profit: Float64Array, flow: Float64Array, chosen: Uint8Array): number {
    const { ends, size } = this;
    for (let arc = 0; arc < flow.length; arc++) {
      profit[ends[2 * arc]] -= flow[arc];
      profit[ends[2 * arc + 1]] += flow[arc];
    }
    for (let node = 0; node < size; node++) chosen[node] = 0;
    let total = 0;
    for (let node = 0; node < size; node++) {
      while (profit[node] > 0 && !chosen[node]) this.push(node, profit, flow, chosen);
      if (chosen[node]) total += profit[node];
    }
    this.work += size;
    return total;
  }

  /** Pushes to the nearest loss. If there is none, all that was reached stays marked: no later path can help it. */
  private push(root: number, profit: Float64Array, flow: Float64Array, marked: Uint8Array): void {
    const { ends, start, steps, via, queue } = this;
    let count = 0;
    queue[count++] = root;
    marked[root] = 1;
    for (let next = 0; next < count; next++) {
      for (let i = start[queue[next]], last = start[queue[next] + 1]; i < last; i++) {
        const step = steps[i];
        const node = ends[step ^ 1];
        if (marked[node] || (step & 1 && flow[step >> 1] === 0)) continue;
        via[node] = step;
        if (profit[node] < 0) {
          this.work += count;
          while (count > 0) marked[queue[--count]] = 0;
          this.send(root, node, profit, flow);
          return;
        }
        marked[node] = 1;
        queue[count++] = node;
      }
    }
    this.work += count;
  }

  private send(root: number, end: number, profit: Float64Array, flow: Float64Array): void {
    const { ends, via } = this;
    let amount = Math.min(profit[root], -profit[end]);
    for (let node = end; node !== root; node = ends[via[node]]) {
      if (via[node] & 1 && flow[via[node] >> 1] < amount) amount = flow[via[node] >> 1];
    }
    for (let node = end; node !== root; node = ends[via[node]])
      flow[via[node] >> 1] += via[node] & 1 ? -amount : amount;
    profit[root] -= amount;
    profit[end] += amount;
  }
}
