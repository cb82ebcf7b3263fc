import { CheckError } from '../core/errors.js';
import { fieldsAt } from '../core/fields.js';
import type { Instance } from '../instance/instance.js';
import { verifyBlocks } from './blocks.js';
import { checkCertificate, claimedBound } from './certificate/check.js';
import { parseClaim, parseRemainderClaim } from './claim.js';
import { verifyRemainder } from './remainder.js';
import { verifySolution } from './solution.js';
import { verifyWitness } from './witness.js';

export interface Verification {
  /** What was found to be right, in words. */
  readonly summary: string;
  /** The lower bound that the certificate proves, if one was given. */
  readonly certifiedBound?: number;
}

export interface VerifyOptions {
  /** Allows terms that cancel, even if the solution does not ask for that. */
  readonly subtraction?: boolean;
  /** The lines of a certificate. It must prove the lower bound that the solution claims. */
  readonly certificate?: Iterable<string>;
}

/**
 * Checks a solution of any instance, whoever made it. Throws an `InputError` if it has not the form of a solution, and a
 * `CheckError` that names the first wrong entry or miscount.
 */
export function verify(instance: Instance, solution: unknown, options: VerifyOptions = {}): Verification {
  const { subtraction = false, certificate } = options;
  const { count, ...verification } = verifyResult(instance, solution, subtraction);
  if (certificate === undefined) return verification;
  const fields = fieldsAt(solution, 'a solution');
  if (fields.remainder !== undefined) throw new CheckError('no certificate speaks of a remainder');
  if (fields.processors !== undefined) throw new CheckError('no certificate speaks of a makespan');
  const certifiedBound = checkCertificate(instance, { ...fields, ...(subtraction && { subtraction }) }, certificate);
  const claimed = claimedBound(fields, count);
  if (certifiedBound < claimed) {
    throw new CheckError(
      `the solution claims a lower bound of ${claimed}, but the certificate proves ${certifiedBound}`,
    );
  }
  return { ...verification, certifiedBound };
}

function verifyResult(instance: Instance, solution: unknown, subtraction: boolean): Verification & { count: number } {
  if (instance.kind === 'blocks') {
    const { total } = verifyBlocks(instance, solution).cost;
    return { count: total, summary: `a block program of ${total} fused multiply-adds` };
  }
  if (instance.kind !== 'graph') {
    const { size } = verifyWitness(instance, solution);
    return { count: size, summary: `a witness of size ${size}` };
  }
  if (fieldsAt(solution, 'a solution').remainder !== undefined) {
    const claim = parseRemainderClaim(solution);
    verifyRemainder(instance, claim);
    return { count: claim.nonUnitEdges, summary: `a remainder with ${claim.nonUnitEdges} non-unit edges` };
  }
  const claim = parseClaim(solution);
  verifySolution(instance, Object.assign(claim, subtraction && { subtraction }));
  const { multiplications, additions, total } = claim.cost;
  const what = claim.built ? 'a program' : 'a sequence, without its program,';
  return {
    count: claim.cost[claim.minimize],
    summary: `${what} of ${total} operations (multiplications ${multiplications}, additions ${additions})`,
  };
}
