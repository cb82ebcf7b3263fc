import { createHash } from 'node:crypto';
import { CheckError, quote } from '../../core/errors.js';
import type { Fields } from '../../core/fields.js';
import { OBJECTIVES, type Objective } from '../../core/options.js';
import { type Instance, instanceData } from '../../instance/instance.js';
import { ProofReader } from './reader.js';
import { type ProofScope, rulesFor } from './rules.js';

/** The first line of a certificate, but for its bound: what it is a proof about. */
export function headerFor(instance: Instance, solution: Partial<ProofScope>) {
  const content = JSON.stringify({ ...instanceData(instance), name: undefined });
  return {
    certificate: 1,
    instance: createHash('sha256').update(content).digest('hex'),
    problem: solution.problem ?? 'oja',
    minimize: solution.minimize ?? 'total',
    within: solution.within ?? 'program',
    subtraction: solution.subtraction === true,
    tape: solution.tape,
  };
}

/** Replays a certificate, and returns the lower bound that it proves. Throws a `CheckError` at its first fault. */
export function checkCertificate(instance: Instance, solution: Partial<ProofScope>, lines: Iterable<string>): number {
  const proof: ProofReader = new ProofReader(lines);
  const scope = headerFor(instance, solution);
  const header = proof.read() as Fields | null | undefined;
  proof.require(header?.certificate === 1, 'this is not a certificate of format 1');
  if (header.instance !== scope.instance) throw new CheckError('the certificate is for another instance');
  for (const [key, value] of Object.entries(scope)) {
    if (header[key] === value) continue;
    throw new CheckError(`the certificate has ${key} ${quote(header[key])}, but the solution has ${quote(value)}`);
  }

  const countNamed = (name: unknown) =>
    OBJECTIVES.find((key) => key === name) ?? proof.fail(`${quote(name)} is not a count`);
  const rules = new Map(Object.entries(rulesFor(instance, scope, proof)));
  const proven = { total: 0, multiplications: 0, additions: 0 };
  for (const [name, counted, claimed] of proof.each('section')) {
    const rule = rules.get(name as string) ?? proof.fail(`the rule ${quote(name)} does not hold in this space`);
    const count = countNamed(counted);
    const bound = proof.integer(claimed, 0, Number.MAX_SAFE_INTEGER);
    const found = apply(rule, count, proof);
    proof.require(found >= bound, `the section proves ${found}, not ${bound}`);
    proven[count] = Math.max(proven[count], bound);
  }
  proof.expect('end');
  proof.require(proof.read() === undefined, 'there is more after the end');
  proven.total = Math.max(proven.total, proven.multiplications + proven.additions);
  const bound = proven[countNamed(scope.minimize)];
  proof.require(header.bound === bound, `the sections prove ${bound}, but the first line says ${quote(header.bound)}`);
  return bound;
}

function apply(rule: (count: Objective) => number, count: Objective, proof: ProofReader): number {
  try {
    return rule(count);
  } catch (error) {
    if (error instanceof RangeError) proof.fail('the proof is too deep or too large');
    throw error;
  }
}

/** The highest lower bound that a solution with this count claims, in any of its fields. */
export function claimedBound(solution: object, count: number): number {
  const { withoutRefill, decision, stopped } = solution as Readonly<Record<string, Fields | undefined>>;
  const claims = [solution as Fields, withoutRefill ?? {}].flatMap(({ lowerBound, optimal, gap }) => [
    Number(lowerBound),
    optimal ? count : 0,
    count - Number(gap ?? count),
  ]);
  if (String(stopped) === 'proven') claims.push(count);
  if (decision?.answer === 'no') claims.push(Number(decision.atMost) + 1);
  return Math.max(...claims.filter((claim) => claim >= 0));
}
