import { InputError } from '../core/errors.js';
import { checkLimit, LIMITS } from '../core/limits.js';

export const FORMAT_LIMITS = {
  /** The XML parser needs many times the size of a file in memory. */
  megabytes: { file: LIMITS.fileBytes / 2 ** 20, graphml: 48 },
  /** In a table: a blank line may follow each edge. */
  lines: 2 * LIMITS.edges + 1000,
  xmlTags: 3_000_000,
  /** For one kind of element. Their defaults are copied to each. */
  graphmlKeys: 100,
  /** In a table of any kind, the entries of a matrix among them. */
  cells: 16_000_000,
  nesting: LIMITS.nesting,
} as const;

export function checkLength(length: number, format?: string): void {
  const { file, graphml } = FORMAT_LIMITS.megabytes;
  const [limit, subject] = format === 'graphml' ? [graphml, 'GraphML'] : [file, 'a file'];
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
