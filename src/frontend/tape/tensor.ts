// The inputs and outputs of a tape.
import { InputError, quote } from '../../core/errors.js';
import { countAt, type Fields, listAt, nameAt } from '../../core/fields.js';
import { checkLimit } from '../../core/limits.js';
import type { SparsityPattern } from '../../ir/routine.js';

export const TAPE_LIMITS = {
  operations: 1_000_000,
  /** In all inputs together, in all outputs together, and along one axis. */
  numbers: 200_000,
  axes: 8,
} as const;

const LAYOUTS = ['row-major', 'column-major', 'csc'] as const;

export interface Tensor {
  readonly name: string;
  readonly shape: readonly number[];
  readonly layout: (typeof LAYOUTS)[number];
  /** For `csc`. */
  readonly pattern?: SparsityPattern;
  /** The numbers that it holds. */
  readonly count: number;
}

export function tensorAt(fields: Fields, place: string): Tensor {
  const name = nameAt(fields.name, `${place}.name`);
  const counts = (key: string, given = fields[key]) =>
    listAt(given, `${place}.${key}`).map((item, i) => countAt(item, `${place}.${key}[${i}]`));
  const shape = counts('shape', fields.shape ?? []);
  checkLimit(shape.length, TAPE_LIMITS.axes, `axes in ${place}`);
  const layout = LAYOUTS.find((known) => known === (fields.layout ?? 'row-major'));
  if (!layout) throw new InputError(`${place}.layout must be ${LAYOUTS.join(', ')}, not ${quote(fields.layout)}`);
  if (layout !== 'row-major' && shape.length !== 2) throw new InputError(`${place}: ${layout} needs two axes`);
  // An axis of length 0 leaves the others to be built all the same.
  const lengths = shape.map((length) => length || 1);
  const extent = layout === 'csc' ? Math.max(...lengths) : lengths.reduce((a, b) => a * b, 1);
  checkLimit(extent, TAPE_LIMITS.numbers, `numbers in ${place}`);
  if (layout !== 'csc') return { name, shape, layout, count: shape.includes(0) ? 0 : extent };

  const [pointers, indices] = [counts('pointers'), counts('indices')];
  const [rows, columns] = shape;
  const isRising = pointers.every((pointer, i) => (i === 0 ? pointer === 0 : pointer >= pointers[i - 1]));
  if (pointers.length !== columns + 1 || !isRising || pointers[columns] !== indices.length)
    throw new InputError(`${place}.pointers must rise from 0 to ${indices.length} in ${columns + 1} numbers`);
  const starts = new Set(pointers);
  const wrong = indices.findIndex((row, i) => row >= rows || (!starts.has(i) && row <= indices[i - 1]));
  if (wrong >= 0) throw new InputError(`${place}.indices[${wrong}]: the rows of a column must rise, below ${rows}`);
  return { name, shape, layout, pattern: { pointers, indices }, count: indices.length };
}
