import type { Budget } from '../../../src/core/budget.js';
import { isUnit } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import { popcount } from '../../support/bits.js';

export type Mode = 'forward' | 'reverse';

/** For each vertex, the inputs that reach it (forward) or the outputs that it reaches (reverse), itself included. */
export interface Reach {
  readonly all: Int32Array;
  /** Those joined to it by a single path, of unit edges only. */
  readonly byUnit: Int32Array;
}

const STEPS_PER_ITERATION = 100;
/** Passing a vertex that has not been reached is this much quicker than following an edge. */
const STEPS_PER_SKIP = 1 / 8;

/** Counts 32 inputs or outputs at a time, a bit for each. Gives up when the budget does, but not in the first round. */
export function countReach(dag: Dag, mode: Mode, budget: Budget): Reach | undefined {
  const forward = mode === 'forward';
  const seeds = (forward ? dag.inputs : dag.outputs).toSorted();
  const { start, edges } = forward ? dag.outgoing : dag.incoming;
  const heads = forward ? dag.to : dag.from;
  const step = forward ? 1 : -1;
  const [all, byUnit, reached, unit] = [0, 0, 0, 0].map(() => new Int32Array(dag.size));

  for (let first = 0; first < seeds.length; first += 32) {
    if (first > 0 && !budget.spend(0)) return undefined;
    const round = seeds.subarray(first, first + 32);
    for (const [bit, seed] of round.entries()) reached[seed] = unit[seed] = 1 << bit;
    let steps = 0;
    for (let vertex = round[forward ? 0 : round.length - 1], waiting = round.length; waiting > 0; vertex += step) {
      steps += STEPS_PER_SKIP;
      const bits = reached[vertex];
      if (bits === 0) continue;
      all[vertex] += popcount(bits);
      byUnit[vertex] += popcount(unit[vertex]);
      for (let slot = start[vertex]; slot < start[vertex + 1]; slot++, steps++) {
        const head = heads[edges[slot]];
        const arriving = isUnit(dag.labels.roots[edges[slot]]) ? unit[vertex] : 0;
        if (reached[head] === 0) waiting++;
        unit[head] = (unit[head] & ~bits) | (arriving & ~reached[head]);
        reached[head] |= bits;
      }
      reached[vertex] = unit[vertex] = 0;
      waiting--;
    }
    budget.spend(steps / STEPS_PER_ITERATION);
  }
  return { all, byUnit };
}

/** The entries of the Jacobian that a path leads to, with those of the outputs that are inputs. */
export function countEntries(dag: Dag, budget: Budget): number | undefined {
  const forward = dag.inputs.length <= dag.outputs.length;
  const reach = countReach(dag, forward ? 'forward' : 'reverse', budget);
  return reach && (forward ? dag.outputs : dag.inputs).reduce((sum, vertex) => sum + reach.all[vertex], 0);
}
