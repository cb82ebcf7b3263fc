import { InputError } from './errors.js';

/** Past these sizes an input is refused at once, before it can exhaust the memory. */
export const LIMITS = {
  fileBytes: 256 * 2 ** 20,
  vertices: 1_500_000,
  edges: 3_000_000,
  /** Edges present at one moment of an elimination. The entries of the Jacobian are among them at the end. */
  fill: 8_000_000,
  /** Longer programs are counted but not built. */
  statements: 6_000_000,
  jsonValues: 50_000_000,
  jsonContainers: 10_000_000,
  nesting: 100,
} as const;

export function checkLimit(count: number, limit: number, what: string): void {
  if (count > limit) throw new InputError(`too many ${what}: the limit is ${limit.toLocaleString('en-US')}`);
}
