import type { Ending, Search } from '../../../src/core/search.js';

/**
 * Branch and bound over sequences of steps, for every kind of elimination. Two rules keep the tree small:
 *
 * - A canonical state that was reached before, at no higher cost, is not explored again.
 * - Sleep sets (Godefroid, 1990): once a step has been explored, it sleeps through the independent steps after it.
 *
 * Either rule drops a sequence only in favour of one that costs no more and comes earlier in the depth-first order, so
 * the first optimal sequence in that order survives both.
 */

/** A state that steps change in place. No sequence of steps may lead back to the state that it started from. */
export interface BranchPosition<Step> {
  /** The steps to branch on, the most promising first. */
  steps(): Step[];
  /** Returns what the step adds to the count. */
  play(step: Step): number;
  /** Takes back the last step that was played. */
  undo(): void;
  /** What it adds to the count to end the sequence here: `Infinity` if it is incomplete. */
  finish(): number;
  /** At most what the best way to the end adds to the count. */
  bound(): number;
  /** Equal only for states with the same continuations at the same costs. */
  key(): string;
  /** Whether two steps of this state can be taken in either order, with the same result and cost. */
  independent(first: Step, second: Step): boolean;
  /** Whether a step of an earlier state, carried past independent steps, is this step of the present state. */
  same(earlier: Step, step: Step): boolean;
  /** Offers the sequence played so far to the incumbent. */
  submit(): void;
  /** The iterations that one visit takes. */
  readonly work: number;
}

interface BranchFrame<Step> {
  readonly spent: number;
  readonly steps: Step[];
  readonly asleep: Step[];
  next: number;
}

/** What a table entry takes besides its key, and the most entries that a `Map` holds. */
const ENTRY_BYTES = 64;
const MAX_ENTRIES = 2 ** 24 - 1;

/** Explores all that follows the position, which has cost `spent` so far. If it gets through, it raises the bound. */
export function branchAndBound<Step, Witness>(
  position: BranchPosition<Step>,
  search: Search<Witness>,
  megabytes: number,
  spent = 0,
): Ending {
  const { incumbent } = search;
  const reached = new Map<string, number>();
  const stack: BranchFrame<Step>[] = [];
  let room = megabytes * 2 ** 20;

  const enter = (spent: number, asleep: Step[]): boolean => {
    if (spent + position.finish() < incumbent.cutoff) position.submit();
    const key = position.key();
    const before = reached.get(key);
    if (before !== undefined && before <= spent) return false;
    if (spent + position.bound() >= incumbent.cutoff) return false;
    if (before === undefined) room -= ENTRY_BYTES + 2 * key.length;
    reached.set(key, spent);
    const steps = position.steps().filter((step) => !asleep.some((earlier) => position.same(earlier, step)));
    room -= ENTRY_BYTES * steps.length;
    stack.push({ spent, steps, asleep, next: 0 });
    return true;
  };

  incumbent.raise(Math.min(incumbent.cutoff, spent + position.bound()));
  enter(spent, []);
  while (stack.length > 0) {
    if (!search.spend(position.work)) return;
    if (room < 0 || reached.size === MAX_ENTRIES) return 'memory';
    const frame = stack[stack.length - 1];
    if (frame.next === frame.steps.length) {
      room += ENTRY_BYTES * frame.steps.length;
      stack.pop();
      if (stack.length > 0) position.undo();
      continue;
    }
    const step = frame.steps[frame.next++];
    const asleep = frame.asleep.filter((earlier) => position.independent(earlier, step));
    frame.asleep.push(step);
    if (!enter(frame.spent + position.play(step), asleep)) position.undo();
  }
  incumbent.raise(incumbent.cutoff);
}
