import { InputError } from '../core/errors.js';
import { checkLimit, LIMITS } from '../core/limits.js';

/** The parsers need many times the size of a file in memory, so each format has its own limit. */
export const FORMAT_LIMITS = {
  megabytes: { file: LIMITS.fileBytes / 2 ** 20, table: 96, graphml: 48, dot: 16 },
  dotEdges: 200_000,
  dotToken: 10_000,
  xmlTags: 3_000_000,
  /** For one kind of element. Their defaults are copied to each. */
  graphmlKeys: 100,
  /** In a table of any kind, the entries of a matrix among them. */
  cells: 16_000_000,
  jsonValues: 50_000_000,
  jsonContainers: 10_000_000,
  nesting: 100,
} as const;

export function checkLength(length: number, what: keyof typeof FORMAT_LIMITS.megabytes): void {
  const limit = FORMAT_LIMITS.megabytes[what];
  const subject = { file: 'a file', table: 'a table', graphml: 'GraphML', dot: 'DOT' }[what];
  if (length > limit * 2 ** 20) throw new InputError(`too large: the limit for ${subject} is ${limit} MB`);
}

/** Refuses a text before a parser spends its time on it. */
export function checkCount(text: string, pattern: RegExp, limit: number, what: string): void {
  if (text.length > limit) checkLimit(countMatches(text, pattern, limit + 1), limit, what);
}

/** Of a pattern with the flag g. */
export function countMatches(text: string, pattern: RegExp, most = Infinity): number {
  let count = 0;
  while (count < most && pattern.test(text)) count++;
  pattern.lastIndex = 0;
  return count;
}
