import type { Random } from '../../../src/core/random.js';
import { type Circuit, VACANT } from './circuit.js';

/** The shares of a pool for the nodes with what they are made from, and for what else is made from those. */
const ANCESTORS = 0.5;
const COUSINS = 0.2;
/** The rest is drawn from everywhere, by the square of the uses up to so many. Leaves and roots have them all. */
const MOST_USES = 4;

/** At most `size` nodes from which those from `begin` up to `end` might be made: some near them, some much used. */
export function drawPool(circuit: Circuit, begin: number, end: number, size: number, random: Random): number[] {
  const { leaves, top, operator, left, right, uses } = circuit;
  const alive = Array.from({ length: top }, (_, node) => node).filter((node) => operator[node] !== VACANT);
  if (alive.length <= size) return alive;
  const pool = new Set([0]);
  for (let node = begin; node < end; node++) if (operator[node] !== VACANT && node >= leaves) pool.add(node);
  for (const node of pool) {
    if (pool.size >= ANCESTORS * size) break;
    if (node >= leaves) pool.add(left[node] >> 1).add(right[node] >> 1);
  }
  for (const node of alive) {
    if (pool.size >= (ANCESTORS + COUSINS) * size) break;
    if (node >= leaves && pool.has(left[node] >> 1) && pool.has(right[node] >> 1)) pool.add(node);
  }
  while (pool.size < size) {
    const node = random.pick(alive);
    if (random.below(MOST_USES ** 2) < uses[node] ** 2) pool.add(node);
  }
  return [...pool];
}
