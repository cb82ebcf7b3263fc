// A single vertex is soon in its best place. What is left to gain takes many at once: which separator of the graph goes
// last, or in which order the layers of a matrix chain are multiplied. Each kick changes many, and then descends.

import type { Incidence } from '../../../../src/core/topology.js';
import { IN, OUT } from './filled-graph.js';
import type { Walk } from './walk.js';

/** The temperatures are in operations, for vertices of about so many products. Hot escapes more, and settles slower. */
const USUAL_PRODUCTS = 3;
const COLD = 0.15;
export const MILD = 1;
export const HOT = 6;
/** In vertices. A large region or block can change more, and is less often lucky. */
const SMALLEST_REGION = 8;
const LARGEST_REGION = 1000;
const REGION_PASSES = 6;
const LARGEST_BLOCK = 256;
/** In neighbours passed. */
const FARTHEST_SHIFT = 128;
/** The members of a block land within this share of the time left, so that few others come between them. */
const BLOCK_SPAN = 1e-6;
const ENTRIES_PER_BLOCK = 32;

export const KICKS: readonly ((walk: Walk) => void)[] = [reheatRegion, advanceBlock, shiftBlock];

/** Anneals some vertices: each pass moves them all, at a temperature that falls from `heat`. */
export function anneal(walk: Walk, vertices: Int32Array, heat: number, passes: number): void {
  const { length } = walk.graph.filled;
  const products = vertices.reduce((sum, vertex) => sum + length[2 * vertex + IN] * length[2 * vertex + OUT], 0);
  // One edge more or less changes a price by a degree, which is the root of the products.
  const scale = Math.sqrt(Math.max(1, products / vertices.length / USUAL_PRODUCTS));
  for (let pass = 0; pass < passes; pass++) {
    const temperature = scale * heat * (COLD / heat) ** (pass / passes);
    for (let i = 0; i < vertices.length && walk.mayGoOn(); i++) walk.relocate(vertices[i], temperature);
  }
  for (const vertex of vertices) walk.wake(vertex);
  walk.descend();
}

function reheatRegion(walk: Walk): void {
  const largest = Math.min(LARGEST_REGION, 2 * walk.graph.dag.intermediates.length);
  const region = regionAround(walk, pickVertex(walk), logUniform(walk, SMALLEST_REGION, largest));
  anneal(walk, region, logUniform(walk, MILD, HOT), REGION_PASSES);
}

/** Eliminates all predecessors, or all successors, of a vertex before it. */
function advanceBlock(walk: Walk): void {
  const vertex = pickVertex(walk);
  moveBlock(walk, blockOf(walk, vertex), walk.graph.time[vertex] * walk.search.random.fraction());
}

/** Moves such a block to a place, earlier or later, that one of its members could take. */
function shiftBlock(walk: Walk): void {
  const { sweep } = walk;
  const { random } = walk.search;
  const block = blockOf(walk, pickVertex(walk));
  if (block.length === 0) return;
  sweep.price(random.pick(block), logUniform(walk, 2, FARTHEST_SHIFT), Infinity, 1);
  const place = random.below(sweep.places);
  moveBlock(walk, block, sweep.opens(place) + random.fraction() * (sweep.closes(place) - sweep.opens(place)));
}

function moveBlock(walk: Walk, block: readonly number[], time: number): void {
  for (let i = 0; i < block.length && walk.mayGoOn(); i++) {
    walk.force(block[i], time + BLOCK_SPAN * (1 - time) * walk.search.random.fraction());
    walk.wakeNeighbours();
  }
  // The others adapt first, or the block would only fall back.
  walk.descend(new Set(block));
  for (const vertex of block) walk.wake(vertex);
  walk.descend();
}

/** The intermediates on one side of a vertex at its time. They cut it off from the rest of the graph on that side. */
function blockOf({ graph, search, sweep }: Walk, vertex: number): number[] {
  const { pairs, start, length } = graph.filled;
  const row = 2 * vertex + search.random.below(2);
  const block: number[] = [];
  for (let i = 0; i < length[row] && block.length < LARGEST_BLOCK; i++) {
    const member = pairs[start[row] + 2 * i];
    if (graph.isIntermediate(member)) block.push(member);
  }
  sweep.work += ENTRIES_PER_BLOCK + length[row];
  return block;
}

/** The intermediates nearest to a vertex. */
function regionAround({ graph }: Walk, centre: number, size: number): Int32Array {
  const { incoming, outgoing, from, to } = graph.dag;
  const region = new Set([centre]);
  const grow = (vertex: number, { start, edges }: Incidence, ends: Int32Array) => {
    for (let slot = start[vertex]; slot < start[vertex + 1] && region.size < size; slot++) {
      if (graph.isIntermediate(ends[edges[slot]])) region.add(ends[edges[slot]]);
    }
  };
  for (const vertex of region) {
    grow(vertex, incoming, from);
    grow(vertex, outgoing, to);
  }
  return Int32Array.from(region);
}

function pickVertex({ graph, search }: Walk): number {
  return search.random.pick(graph.dag.intermediates);
}

function logUniform({ search }: Walk, low: number, high: number): number {
  return low * (high / low) ** search.random.fraction();
}
