import { InputError, quote } from '../core/errors.js';
import type { EdgeData, GraphData } from '../instance/graph.js';
import type { Label } from '../instance/label.js';

// Equal labels are equal values, and the label 1 is free. So a label that is no partial derivative gives a false optimum.

/** The attributes or columns that may hold the label, best first. The second is Gephi's. */
export const LABEL_KEYS = ['label', 'edge label', 'partial', 'value', 'weight'];

/** What R, pandas, databases and people write for a missing value. After an apostrophe it is a name. */
export const MISSING =
  /^'*(NA|N\/A|n\/a|n\.a\.|N\.A\.|<NA>|nan|NaN|NAN|[Nn]one|NONE|[Nn]ull|NULL|nil|missing|undefined|\\N|[-–—?.]{1,3})$/;

const TYPE_NAME =
  /^((b?f|[isu])(8|16|32|64)|(b?float|u?int|complex|long)\d*|double|real|bool|scalar|tensor|true|false)(\W.*)?$/i;
const SHAPE = /^([[(]\d+(, ?\d+)*,?[\])]|\d+( ?[x×] ?\d+)+)$/;
const ROLE_NAME = /^(lhs|rhs|left|right|data|control|flow|dep|depends|uses|(arg|op|operand|in|input)[ _]?\d+)$/i;
const SYMBOL = /^-?\p{L}[\d_]*$/u;

/** The label that a text stands for. Formats that hold only text give numbers back as numbers. */
export function labelOf(text: string): Label | undefined {
  if (text.startsWith("'")) return needsApostrophe(text) ? text.slice(1) : text;
  if (MISSING.test(text)) return undefined;
  if (!/^[-−\d]/.test(text)) return text;
  const signed = text.replace(/^−/, '-');
  return String(Number(signed)) === signed && Number.isFinite(Number(signed)) ? Number(signed) : signed;
}

/** The inverse of `labelOf`. */
export function labelText(label: Label): string {
  return needsApostrophe(`${label}`) ? `'${label}` : `${label}`;
}

/** A typeset minus sign would be read as a plain one. */
export function needsApostrophe(text: string): boolean {
  return MISSING.test(text) || /^'*−/.test(text);
}

/**
 * Refuses the labels that other tools put on the edges of a computational graph. `defaults` are those that the file
 * gives to all edges at once. A graph that names its inputs and outputs was written for us, and is believed.
 */
export function checkPartials({ inputs, outputs, edges }: GraphData, defaults?: ReadonlySet<unknown>): void {
  if (inputs && outputs) return;
  const doubt = sharedDescription(edges, defaults) ?? operandPositions(edges);
  if (doubt === undefined) return;
  throw new InputError(
    `${doubt}: give --labels none to pass over the labels, or --labels partials if they are partials`,
  );
}

function sharedDescription(edges: readonly EdgeData[], defaults?: ReadonlySet<unknown>): string | undefined {
  const seen = new Set<string>();
  for (const [, , label] of edges) {
    if (typeof label !== 'string') continue;
    const isDefault = defaults?.has(label) && !SYMBOL.test(label) && Number.isNaN(Number(label));
    if (!isDefault && !TYPE_NAME.test(label) && !SHAPE.test(label) && !ROLE_NAME.test(label)) continue;
    if (seen.has(label)) return `the label ${quote(label)} of several edges looks like a description, not a partial`;
    seen.add(label);
  }
  return undefined;
}

/** The edges into each vertex are numbered from 0, or from 1. The second may be chance, so one vertex is not enough. */
function operandPositions(edges: readonly EdgeData[]): string | undefined {
  if (!edges.every(([, , label]) => label === undefined || Number.isInteger(label))) return undefined;
  const first = edges.some(([, , label]) => label === 0) ? 0 : 1;
  if (!edges.some(([, , label]) => label === first + 1)) return undefined;
  const positions = new Map<string, number[]>();
  for (const [, to, label] of edges) {
    if (label !== undefined) (positions.get(to) ?? positions.set(to, []).get(to))?.push(label as number);
  }
  const lists = [...positions.values()];
  const isNumbering = lists.every((list) => list.sort((a, b) => a - b).every((label, i) => label === first + i));
  if (!isNumbering || lists.filter((list) => list.length > 1).length <= first) return undefined;
  return `the labels ${first}, ${first + 1}, … into each vertex look like operand positions, not partials`;
}
