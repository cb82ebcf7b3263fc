import type { Literal } from '../core/program.js';
import type { Ir } from '../ir/ir.js';
import type { Operator } from '../ir/operators.js';
import type { Port } from '../ir/routine.js';

/** How a language spells expressions and statements. */
export interface Dialect {
  /** The key of its spellings in the table of operators. */
  readonly language: string;
  /** Each number is an array of points, so a condition may hold for some of them only. */
  readonly isMasked?: boolean;
  /** Code of more statements is cut into parts of this length, which `part` turns into functions. */
  readonly parts?: { readonly longestWhole: number; readonly length: number };
  /** Even the source's own small powers are multiplied out. */
  readonly multipliesPowers?: boolean;
  /** Products of results overflow too soon to be of use in testing them. */
  readonly isNarrow?: boolean;
  readonly truth: string;
  readonly not: string;
  /** Never negative. */
  number(value: number): string;
  /** An operator that the table does not spell. */
  call(name: Operator, operands: readonly string[]): string;
  /** Fits a spelling of the table to the dialect. */
  adapt?(template: string): string;
  /** Goes before the table, as for operations on vectors. */
  special?(ir: Ir, operation: Literal, operands: readonly string[]): string | undefined;
  /** Statements that set the sine and cosine of an angle at once, where that is faster. */
  sineAndCosine?(ir: Ir, angle: Literal, text: string, sine?: string, cosine?: string): string[] | undefined;
  /** Keeps the compiler from fusing a product with a sum. */
  rounded?(product: string): string;
  /** Makes a constant fit to be the first value of a variable. */
  variable?(constant: string): string;
  /** Whether a condition holds for any point. */
  any(condition: string): string;
  assign(target: string, value: string): string;
  /** An element of a port, or of the caller's `vectors`. Only a matrix has a row. */
  element(port: Port, row: string | number | undefined, index: string | number): string;
  /** For a value that is a vector. */
  storeVector?(element: string, value: string): string;
  when(condition: string, then: readonly string[], otherwise?: readonly string[]): string[];
  repeat(condition: string, body: readonly string[]): string[];
  /** Counts from 0 to below the limit. */
  count(index: string, limit: string | number, body: readonly string[]): string[];
  /** Goes through the caller's vectors `size` at a time, or does `otherwise` if there are fewer. */
  inGroups?(index: string, size: number, body: readonly string[], otherwise: readonly string[]): string[];
  /** The number of the caller's vectors. */
  readonly vectorCount: string;
  part?(index: number, body: readonly string[]): string[];
}

export const indent = (lines: readonly string[], by = '  ') => lines.map((line) => by + line);

export const braced = (head: string, body: readonly string[]) => [`${head} {`.trimStart(), ...indent(body), '}'];

/** What C and JavaScript have in common. */
export const BRACES = {
  not: '!',
  any: (condition) => condition,
  assign: (target, value) => `${target} = ${value};`,
  when: (condition, then, otherwise) => [
    `if (${condition}) {`,
    ...indent(then),
    ...(otherwise ? ['} else {', ...indent(otherwise)] : []),
    '}',
  ],
  repeat: (condition, body) => braced(`while (${condition})`, body),
} as const satisfies Partial<Dialect>;

/** The place of an element in a port that is stored row by row. */
export function positionOf(
  { length }: Port,
  row: string | number | undefined,
  index: string | number,
): string | number {
  if (row === undefined) return index;
  return typeof row === 'number' ? row * length + Number(index) : `${row} * ${length} + ${index}`;
}

/** With a point or an exponent, so that no language takes it for an integer. */
export function decimal(value: number, infinity: string, nan: string, suffix = ''): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? nan : infinity;
  return (/[.e]/.test(String(value)) ? String(value) : `${value}.0`) + suffix;
}

/** Turns a call of many operands into calls of two. */
export function pairwise(name: string, operands: readonly string[]): string {
  return operands.length <= 2 ? `${name}(${operands.join(', ')})` : operands.reduce((a, b) => `${name}(${a}, ${b})`);
}

const LINE_WIDTH = 110;

/** Breaks a text at its spaces into lines of a readable length. */
export function wrapped(text: string): string[] {
  return text.match(new RegExp(`\\S.{0,${LINE_WIDTH - 1}}(?= |$)|\\S+`, 'g')) ?? [];
}

/** A list between two texts, on one line if it is short. Items are never broken. */
export function listed(before: string, items: readonly (string | number)[], after: string, separator = ', '): string[] {
  const lines = [''];
  for (const [i, item] of items.entries()) {
    if (lines[lines.length - 1].length > LINE_WIDTH) lines.push('');
    lines[lines.length - 1] += i < items.length - 1 ? item + separator : item;
  }
  return lines.length === 1
    ? [before + lines[0] + after]
    : [before.trimEnd(), ...indent(lines.map((line) => line.trimEnd())), after];
}

/** Leaves a user's names nothing that could end a comment or continue it on the next line. */
export function comment(mark: string, notes: readonly string[]): string[] {
  return notes
    .flatMap((note) => wrapped(note.replace(/[^\w\p{L} .,:;'"[\]$=+-]/gu, '_')))
    .map((line) => `${mark} ${line}`);
}
