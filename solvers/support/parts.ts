import type { Budget } from '../../src/core/budget.js';
import type { ProofSection } from '../../src/core/proof.js';
import { Search, type Solver } from '../../src/core/search.js';
import type { WrittenCases } from './cases.js';
import type { PatternTask } from './kernel.js';
import { onesOf, type PatternBlock } from './pattern.js';

/** A pattern with the user's names for its rows and columns. */
export interface NamedPattern extends PatternTask {
  readonly names: readonly [rows: readonly string[], columns: readonly string[]];
  readonly memory: number;
}

/** The share of a part's budget for learning what bound to aim at. */
const AIMING_SHARE = 0.3;

/**
 * One section from independent parts, after those that are `settled` already. The solver tells what to prove of each
 * part, but for the largest, which owes the rest of the target.
 */
export async function certifyParts<Witness>(
  settled: WrittenCases,
  parts: readonly PatternBlock[],
  solver: Solver<PatternTask, Witness>,
  write: (part: PatternBlock, budget: Budget, target: number) => WrittenCases | Promise<WrittenCases>,
  budget: Budget,
  target: number,
): Promise<ProofSection[]> {
  const proofs = [settled];
  let { bound } = settled;
  let ones = parts.reduce((sum, { pattern }) => sum + onesOf(pattern), 0);
  for (const part of parts.toSorted((a, b) => onesOf(a.pattern) - onesOf(b.pattern))) {
    const own = budget.portion(onesOf(part.pattern) / ones);
    ones -= onesOf(part.pattern);
    const aim = new Search<Witness>(own.portion(AIMING_SHARE));
    if (ones > 0) await solver(part.pattern, aim);
    const proof = await write(part, own, ones > 0 ? aim.incumbent.lowerBound : target - bound);
    proofs.push(proof);
    bound += proof.bound;
  }
  return [{ rule: 'parts', count: 'total', bound, lines: proofs.flatMap(({ lines }) => lines) }];
}
