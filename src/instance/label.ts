import { memoized } from '../core/memo.js';
import { ABSENT, NameIndex } from '../core/names.js';

/** As users write it: a name, a name with a leading `-`, or a number. */
export type Label = string | number;

export interface SignedName {
  readonly name: string;
  readonly negative: boolean;
}

export const UNIT = '1';

const NINE = '9'.charCodeAt(0);
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** The number that a label spells, if any. */
export function numericValue(label: Label): number | undefined {
  if (typeof label === 'number') return label;
  return label.charCodeAt(0) <= NINE && DECIMAL.test(label) && Number.isFinite(Number(label))
    ? Number(label)
    : undefined;
}

/** Splits a label or operand. A number is named by its shortest spelling, so `2`, `"2"` and `"2.0"` are one label. */
export function parseLabel(label: Label): SignedName {
  const value = numericValue(label);
  if (value !== undefined) return { name: String(Math.abs(value)), negative: value < 0 || Object.is(value, -0) };
  const text = String(label);
  return text.startsWith('-') ? { name: text.slice(1), negative: true } : { name: text, negative: false };
}

/** The distinct labels of a graph without their signs, of which the first is the unit. */
export interface LabelTable {
  readonly names: readonly string[];
  /** The number of edges that each stands on. */
  readonly uses: Int32Array;
  /** For each edge, twice the number of its label plus one if that is negated, or `ABSENT`. */
  readonly written: Int32Array;
}

export const labelTable = memoized((labels: readonly (Label | undefined)[]): LabelTable => {
  const index = new NameIndex(labels.length);
  index.add(UNIT);
  const uses = new Int32Array(labels.length + 1);
  const written = new Int32Array(labels.length).fill(ABSENT);
  for (let edge = 0; edge < labels.length; edge++) {
    const label = labels[edge];
    if (label === undefined) continue;
    const { name, negative } = parseLabel(label);
    const number = index.add(name);
    uses[number]++;
    written[edge] = 2 * number + Number(negative);
  }
  return { names: index.names, uses, written };
});

export function isUnitLabel(label: Label | undefined): boolean {
  return label !== undefined && parseLabel(label).name === UNIT;
}

/** Yields `t1`, `t2`, … for the stem `t`, passing over the names that are taken. */
export function freshNames(stem: string, isTaken: (name: string) => boolean): () => string {
  let counter = 0;
  return () => {
    let name: string;
    do name = stem + ++counter;
    while (isTaken(name));
    return name;
  };
}
