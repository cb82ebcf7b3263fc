/** Edges grouped by one end: those of vertex `v` are `edges[start[v]]` up to, but not including, `edges[start[v + 1]]`. */
export interface Incidence {
  readonly start: Int32Array;
  readonly edges: Int32Array;
}

export function incidence(size: number, ends: ArrayLike<number>): Incidence {
  const start = new Int32Array(size + 1);
  for (let edge = 0; edge < ends.length; edge++) start[ends[edge] + 1]++;
  for (let vertex = 0; vertex < size; vertex++) start[vertex + 1] += start[vertex];
  const edges = new Int32Array(ends.length);
  for (let edge = 0; edge < ends.length; edge++) edges[start[ends[edge]]++] = edge;
  // Each start has moved on to the next one.
  start.copyWithin(1, 0)[0] = 0;
  return { start, edges };
}

/**
 * Lists each vertex after its predecessors and otherwise by number, so that a graph written in the order of its
 * evaluation keeps that order. Returns a cycle instead if there is one.
 */
export function sortTopologically(
  size: number,
  from: ArrayLike<number>,
  to: ArrayLike<number>,
): { order: Int32Array } | { cycle: number[] } {
  const { start, edges } = incidence(size, to);
  const next = start.slice();
  const seen = new Uint8Array(size);
  const placed = new Uint8Array(size);
  const order = new Int32Array(size);
  const path: number[] = [];
  let count = 0;
  for (let root = 0; root < size; root++) {
    if (!seen[root]) path.push(root);
    while (path.length > 0) {
      const vertex = path[path.length - 1];
      seen[vertex] = 1;
      if (next[vertex] === start[vertex + 1]) {
        placed[vertex] = 1;
        order[count++] = vertex;
        path.pop();
        continue;
      }
      const predecessor = from[edges[next[vertex]++]];
      if (!seen[predecessor]) path.push(predecessor);
      else if (!placed[predecessor])
        return { cycle: [predecessor, ...path.slice(path.indexOf(predecessor)).reverse()] };
    }
  }
  return { order };
}

/** Marks the seeds and all that they lead to along edges `from` → `to`. Swap the two to go backwards. */
export function reachable(
  size: number,
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  seeds: Iterable<number>,
): Uint8Array {
  const { start, edges } = incidence(size, from);
  const marks = new Uint8Array(size);
  const stack = [...seeds];
  for (let vertex = stack.pop(); vertex !== undefined; vertex = stack.pop()) {
    if (marks[vertex]) continue;
    marks[vertex] = 1;
    for (let slot = start[vertex]; slot < start[vertex + 1]; slot++) stack.push(to[edges[slot]]);
  }
  return marks;
}
