import type { Budget } from '../../src/core/budget.js';
import { incidence } from '../../src/core/topology.js';
import type { BlockGraph } from './graph.js';

const ARCS_PER_MICROSECOND = 50;

/**
 * The order that sweeps outwards from the narrowest place: adjoints back to the inputs, tangents on to the outputs, and
 * products at the end. A sweep carries as many vectors as the cut has numbers, so the place is a minimum cut, found by
 * augmenting paths. Each vertex is an arc from its half `2v` to its half `2v + 1`.
 */
export function bottleneckOrder(graph: BlockGraph, budget: Budget): number[] | undefined {
  const { sizes, from, to, inputs, outputs, intermediates } = graph;
  const [source, sink] = [2 * sizes.length, 2 * sizes.length + 1];
  const tails: number[] = [];
  const room: number[] = [];
  const join = (tail: number, head: number, capacity = Infinity) => {
    tails.push(tail, head);
    room.push(capacity, 0);
  };
  for (const [vertex, size] of sizes.entries()) join(2 * vertex, 2 * vertex + 1, size);
  for (const edge of from.keys()) join(2 * from[edge] + 1, 2 * to[edge]);
  for (const input of inputs) join(source, 2 * input);
  for (const output of outputs) join(2 * output + 1, sink);
  const { start, edges: arcs } = incidence(sink + 1, tails);

  const arrival = new Int32Array(sink + 1);
  while (budget.spend(tails.length / ARCS_PER_MICROSECOND)) {
    arrival.fill(-1)[source] = tails.length;
    const queue = [source];
    for (let i = 0; i < queue.length && arrival[sink] < 0; i++) {
      for (let slot = start[queue[i]]; slot < start[queue[i] + 1]; slot++) {
        const head = tails[arcs[slot] ^ 1];
        if (room[arcs[slot]] === 0 || arrival[head] >= 0) continue;
        arrival[head] = arcs[slot];
        queue.push(head);
      }
    }
    if (arrival[sink] < 0) {
      const halves = (count: number) =>
        intermediates.filter((v) => +(arrival[2 * v] >= 0) + +(arrival[2 * v + 1] >= 0) === count);
      return [...halves(2).reverse(), ...halves(0), ...halves(1)];
    }
    const path = [];
    for (let node = sink; node !== source; node = tails[arrival[node]]) path.push(arrival[node]);
    const flow = path.reduce((least, arc) => Math.min(least, room[arc]), Infinity);
    for (const arc of path) [room[arc], room[arc ^ 1]] = [room[arc] - flow, room[arc ^ 1] + flow];
  }
}
