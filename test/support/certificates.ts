import { expect } from 'vitest';
import { Random } from '../../src/core/random.js';
import { CheckError, certify } from '../../src/index.js';
import { ProofReader } from '../../src/verify/certificate/reader.js';
import { rulesFor } from '../../src/verify/certificate/rules.js';

/** The checked certificate that the writers come up with when they are told to prove `target`, as parsed lines. */
export async function proofOf(instance, scope, target) {
  const solution = { problem: 'oja', ...scope, lowerBound: target, gap: 0 };
  const { certificate } = await certify(instance, solution, { iterations: 1 });
  return certificate.map((line) => JSON.parse(line));
}

/** The most that the rules would grant these lines, whatever they claim. Zero if they are refused. */
export function mostGranted(instance, [header, ...lines]) {
  const proof = new ProofReader(lines.map((line) => JSON.stringify(line)));
  const most = { total: 0, multiplications: 0, additions: 0 };
  try {
    const rules = rulesFor(instance, header, proof);
    for (const [rule, count] of proof.each('section')) {
      if (rules[rule] && count in most) most[count] = Math.max(most[count], rules[rule](count));
    }
  } catch (error) {
    if (!(error instanceof CheckError)) throw error;
    return 0;
  }
  return Math.max(most[header.minimize], header.minimize === 'total' ? most.multiplications + most.additions : 0);
}

/** One change after the first line: a line is dropped, repeated or moved, or something in it is altered. */
export function mutated(lines, random) {
  if (lines.length < 2) return lines;
  const place = () => 1 + random.below(lines.length - 1);
  const at = place();
  const alter = (item) => {
    if (typeof item === 'number') return random.pick([item + 1, item - 1, 2 * item, item + 12, 0, item + 0.5]);
    if (!Array.isArray(item) || item.length === 0)
      return random.pick([random.pick([lines[place()]].flat()), !item, null]);
    const i = random.below(item.length);
    return random.pick([
      item.with(i, alter(item[i])),
      item.with(i, alter(item[i])),
      item.toSpliced(i, 1),
      [...item, item[i]],
    ]);
  };
  switch (random.below(6)) {
    case 0:
      return lines.toSpliced(at, 1);
    case 1:
      return lines.toSpliced(at, 0, lines[at]);
    case 2:
      return lines.with(at, lines[place()]);
    default:
      return lines.with(at, alter(lines[at]));
  }
}

/** The writers reach the optimum and no more, and no tampering gets more out of the checker. */
export async function expectCertified(instance, scope, optimum, mutations = 20) {
  const lines = await proofOf(instance, scope, optimum);
  expect(lines[0].bound).toBe(optimum);
  expect((await proofOf(instance, scope, optimum + 1))[0].bound).toBe(optimum);
  const random = new Random(optimum);
  for (let i = 0; i < mutations; i++) {
    const changed = mutated(i % 2 ? lines : mutated(lines, random), random);
    expect(mostGranted(instance, changed)).toBeLessThanOrEqual(optimum);
  }
  return lines;
}
