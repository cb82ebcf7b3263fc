import { fieldsAt } from '../core/fields.js';
import type { Instance } from '../instance/instance.js';
import { parseClaim, parseRemainderClaim } from './claim.js';
import { verifyRemainder } from './remainder.js';
import { verifySolution } from './solution.js';
import { verifyWitness } from './witness.js';

export interface Verification {
  /** What was found to be right, in words. */
  readonly summary: string;
}

/**
 * Checks a solution of any instance, whoever made it. Throws an `InputError` if it has not the form of a solution, and a
 * `CheckError` that names the first wrong entry or miscount.
 */
export function verify(instance: Instance, solution: unknown, { subtraction = false } = {}): Verification {
  if (instance.kind !== 'graph') return { summary: `a witness of size ${verifyWitness(instance, solution).size}` };
  if (fieldsAt(solution, 'a solution').remainder !== undefined) {
    const claim = parseRemainderClaim(solution);
    verifyRemainder(instance, claim);
    return { summary: `a remainder with ${claim.nonUnitEdges} non-unit edges` };
  }
  const claim = parseClaim(solution);
  verifySolution(instance, { ...claim, subtraction: subtraction || claim.subtraction });
  const { multiplications, additions, total } = claim.cost;
  const what = claim.built ? 'a program' : 'a sequence, without its program,';
  return { summary: `${what} of ${total} operations (multiplications ${multiplications}, additions ${additions})` };
}
