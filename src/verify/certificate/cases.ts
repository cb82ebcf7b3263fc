import { quote } from '../../core/errors.js';
import type { ProofReader } from './reader.js';

/** One way to go on: it costs so much, and leaves this state. */
export type Alternative<State> = readonly [name: string, cost: number, state: State];

/** A problem that is solved step by step. */
export interface SplitRules<State> {
  /** Equal only for states that cost the same to finish. */
  key(state: State): string;
  /** A bound that needs no lines. */
  floor?(state: State): number;
  /** Reads the lines that bound a state without a split, if there are any. */
  evidence(state: State): number;
  /** Some cheapest way to finish the state takes one of these. The certificate may say what to split on. */
  alternatives(state: State, on: unknown[]): Alternative<State>[];
}

/**
 * A state costs at least as much as its cheapest alternative. Between `split` and `join` the certificate may prove
 * bounds for any of them, each after a line `case`. All are counted, named or not, with the best bound that has been
 * proven for their state so far. So a case that is left out can only lower the result.
 */
export function checkCases<State>(rules: SplitRules<State>, start: State, proof: ProofReader): number {
  const proven = new Map<string, number>();
  const known = (state: State) => Math.max(rules.floor?.(state) ?? 0, proven.get(rules.key(state)) ?? 0);

  function prove(state: State): number {
    let bound = rules.evidence(state);
    for (const on of proof.each('split')) {
      const alternatives = rules.alternatives(state, on);
      proof.require(alternatives.length > 0, 'there is nothing left to split');
      const named = new Map(alternatives.map(([name, , next]) => [name as unknown, next]));
      for (const [name] of proof.each('case')) prove(named.get(name) ?? proof.fail(`there is no case ${quote(name)}`));
      proof.expect('join');
      const cheapest = alternatives.reduce((least, [, cost, next]) => Math.min(least, cost + known(next)), Infinity);
      bound = Math.max(bound, cheapest);
    }
    bound = Math.max(bound, known(state));
    proven.set(rules.key(state), bound);
    return bound;
  }
  return prove(start);
}
