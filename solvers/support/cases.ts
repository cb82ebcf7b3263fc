import type { Budget } from '../../src/core/budget.js';
import type { ProofLine } from '../../src/core/proof.js';

/** A bound on what a state still costs. Its lines are spelled out only if the proof uses them. */
export interface Evidence {
  readonly bound: number;
  lines(): ProofLine[];
}

export interface ProofCase<State> {
  /** What the checker calls it. */
  readonly name: string;
  readonly cost: number;
  readonly state: State;
}

export interface CaseSplit<State> {
  /** The arguments of its line. */
  readonly on: readonly unknown[];
  /** All of them. A case need be valid only until the next is drawn. */
  readonly cases: Iterable<ProofCase<State>>;
}

export interface WrittenCases {
  readonly bound: number;
  readonly lines: readonly ProofLine[];
}

/** A problem as the checker's case splits see it. The cases and keys must be the same as the checker's. */
export interface CaseRules<State> {
  key(state: State): string;
  /** The bound that the checker knows without being told. */
  floor?(state: State): number;
  /** It need not go beyond the bound that is `wanted`. */
  evidence(state: State, wanted: number): Evidence;
  split(state: State, wanted: number): CaseSplit<State> | undefined;
}

/** What a line and an entry of the table take, besides their text. */
const ENTRY_BYTES = 150;
const ITEM_BYTES = 10;
/** Far deeper than a search gets through, and shallow enough for the call stack. */
const MAX_DEPTH = 1000;

/**
 * Proves ever higher bounds for a state by case splits, starting from the evidence at hand, and keeps the last proof
 * that it finished. A state that is met again needs no lines, since the checker remembers its bound too.
 */
export function writeCases<State>(
  rules: CaseRules<State>,
  start: State,
  first: Evidence,
  target: number,
  budget: Budget,
  megabytes: number,
): WrittenCases {
  const lines = first.lines();
  const proven = new Map<string, number>();
  /** The states whose evidence has fallen short before. */
  const hard = new Set<string>();
  let room = megabytes * 2 ** 20;
  const write = (line: ProofLine) => {
    room -= ENTRY_BYTES + ITEM_BYTES * line.flat(2).length;
    lines.push(line);
  };

  const split = (state: State, wanted: number, depth: number): boolean => {
    const found = depth < MAX_DEPTH && rules.split(state, wanted);
    if (!found) return false;
    write(['split', ...found.on]);
    let cases = 0;
    for (const next of found.cases) {
      if (!(budget.spend(1) && room > 0 && prove(next, wanted - next.cost, depth + 1))) return false;
      cases++;
    }
    write(['join']);
    return cases > 0;
  };

  const prove = ({ name, state }: ProofCase<State>, wanted: number, depth: number): boolean => {
    if (wanted <= 0 || (rules.floor?.(state) ?? 0) >= wanted) return true;
    const key = rules.key(state);
    if ((proven.get(key) ?? 0) >= wanted) return true;
    write(['case', name]);
    room -= ENTRY_BYTES + 2 * key.length;
    const evidence = hard.has(key) ? undefined : rules.evidence(state, wanted);
    if (evidence && evidence.bound >= wanted) evidence.lines().forEach(write);
    else {
      hard.add(key);
      if (!split(state, wanted, depth)) return false;
    }
    proven.set(key, Math.max(wanted, evidence?.bound ?? 0));
    return true;
  };

  let bound = Math.max(first.bound, rules.floor?.(start) ?? 0);
  for (let finished = lines.length; bound < target; bound++, finished = lines.length) {
    if (!split(start, bound + 1, 0)) return { bound, lines: lines.slice(0, finished) };
  }
  return { bound, lines };
}
