import type { Node } from '@babel/types';

/** Past these a function is refused, before it can exhaust the time or the memory. */
export const SOURCE_LIMITS = {
  /** In all files together. */
  characters: 16_000_000,
  /** Expressions evaluated and array elements touched while unrolling. */
  steps: 10_000_000,
  operations: 400_000,
  /** Calls in progress at one time. */
  calls: 200,
  /** Undecided conditions in force at one time. Each unrolled turn of a loop that may end early adds one. */
  conditions: 1_000,
  /** Arguments of one `Math.hypot`. */
  hypot: 100,
  /** Elements of an array whose order depends on the arguments. */
  sorted: 100,
  elements: 1_000_000,
  /** The numbers among the arguments. */
  scalars: 200_000,
  /** Characters in a name such as `body.position[0]`, which bounds the nesting of an argument too. */
  name: 200,
} as const;

/** What the front end cannot handle. It is no `Error`, because many are caught and a stack trace takes long. */
export class Refusal {
  constructor(
    readonly message: string,
    /** By default, what is being unrolled when the refusal is reported. */
    readonly place?: Node,
  ) {}
}

/** The source itself throws here. That ends one side of a branch, and is a refusal only if no side is left. */
export class Thrown extends Refusal {}

export function refuse(message: string, place?: Node): never {
  throw new Refusal(message, place);
}

export function unsupported(node: Node): never {
  const words = node.type.replace(/^TS/, '').replace(/\B[A-Z][a-z]/g, ' $&');
  return refuse(`this ${words.toLowerCase()} is not supported`, node);
}

export function within(count: number, limit: keyof typeof SOURCE_LIMITS, what: string): void {
  if (count > SOURCE_LIMITS[limit])
    refuse(`too many ${what}: the limit is ${SOURCE_LIMITS[limit].toLocaleString('en-US')}`);
}
