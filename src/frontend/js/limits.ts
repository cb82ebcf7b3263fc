/** Past these a function is refused, before it can exhaust the time or the memory. */
export const SOURCE_LIMITS = {
  characters: 16_000_000,
  /** Expressions evaluated and array elements touched while unrolling. */
  steps: 10_000_000,
  operations: 400_000,
  /** Calls in progress at one time. */
  calls: 200,
  /** Undecided conditions in force at one time. Each turn of a loop that may end early adds one. */
  conditions: 1_000,
  /** Arguments of one `Math.hypot`. */
  hypot: 100,
  elements: 1_000_000,
  /** The numbers among the arguments. */
  scalars: 200_000,
  /** Characters in a name such as `body.position[0]`, which bounds the nesting of an argument too. */
  name: 200,
} as const;

/** What the front end cannot handle. The place is added to the message where it is caught. */
export class Refusal extends Error {}

export function refuse(message: string): never {
  throw new Refusal(message);
}

export function within(count: number, limit: keyof typeof SOURCE_LIMITS, what: string): void {
  if (count > SOURCE_LIMITS[limit])
    refuse(`too many ${what}: the limit is ${SOURCE_LIMITS[limit].toLocaleString('en-US')}`);
}
