import type { Search } from '../../src/core/search.js';
import { IndexedHeap } from '../support/heap.js';
import { type BlockPlan, costOfPlan } from './plan.js';

// Each statement runs on one processor, without a break, once its operands are there, and takes as long as it costs.
// List scheduling (Graham): a free processor takes the ready statement that has the longest way to go.

const STEPS_PER_MICROSECOND = 4;

export interface BlockSchedule {
  readonly makespan: number;
  /** For each step. */
  readonly slots: readonly (readonly [processor: number, start: number])[];
}

export function schedulePlan({ lefts, rights, costs, sources }: BlockPlan, processors: number): BlockSchedule {
  const steps = costs.length;
  const edges = sources.length - steps;
  const readers = costs.map((): number[] => []);
  const waiting = new Int32Array(steps);
  const ahead = Float64Array.from(costs);
  for (let step = steps - 1; step >= 0; step--) {
    for (const operand of [lefts[step] - edges, rights[step] - edges]) {
      if (operand < 0) continue;
      readers[operand].push(step);
      waiting[step]++;
      ahead[operand] = Math.max(ahead[operand], costs[operand] + ahead[step]);
    }
  }

  const [ready, running] = [new IndexedHeap(steps), new IndexedHeap(steps)];
  const slots = new Array<[number, number]>(steps);
  const idle = Array.from({ length: Math.min(processors, steps) }, (_, processor) => processor).reverse();
  let time = 0;
  // What costs nothing needs no processor of its own.
  const release = (step: number, processor: number) => {
    if (costs[step] > 0) return ready.set(step, -ahead[step]);
    slots[step] = [processor, time];
    running.set(step, time);
  };
  for (const step of costs.keys()) if (waiting[step] === 0) release(step, 0);
  for (let done = 0; done < steps; done++) {
    while (idle.length > 0 && ready.size > 0 && running.lowest > time) {
      const step = ready.pop();
      slots[step] = [idle.pop() as number, time];
      running.set(step, time + costs[step]);
    }
    const step = running.pop();
    const [processor, start] = slots[step];
    time = start + costs[step];
    if (costs[step] > 0) idle.push(processor);
    for (const reader of readers[step]) if (--waiting[reader] === 0) release(reader, processor);
  }
  return { makespan: time, slots };
}

export function makespanOf(plan: BlockPlan, processors: number): number {
  return processors === 1 ? costOfPlan(plan) : schedulePlan(plan, processors).makespan;
}

export function offerPlan(search: Search<BlockPlan>, plan: BlockPlan, processors = 1): void {
  search.spend(plan.costs.length / STEPS_PER_MICROSECOND);
  search.incumbent.offer(plan, { count: makespanOf(plan, processors), tie: plan.costs.length });
}
