import { InputError, quote } from './errors.js';
import { deferredField, type Rows } from './rows.js';

// Instances arrive from JSON and from untyped callers, so their builders check every field with these.

export function listAt(value: unknown, place: string): readonly unknown[] {
  if (value === undefined) throw new InputError(`${place} is missing`);
  if (!Array.isArray(value)) throw new InputError(`${place} must be a list, not ${quote(value)}`);
  return value;
}

/** A list that may be too long to hold at once. */
export function rowsAt(fields: object, key: string): Rows<unknown> {
  return deferredField(fields, key)?.rows ?? listAt(Reflect.get(fields, key), key);
}

/** A number may stand for a name, as in an edge list of vertex numbers. */
export function nameAt(value: unknown, place: string): string {
  if (typeof value === 'string' ? value !== '' : Number.isFinite(value)) return String(value);
  throw new InputError(`${place} must be a name, not ${quote(value)}`);
}

export function namesAt(value: unknown, place: string): string[] {
  return listAt(value, place).map((item, index) => nameAt(item, `${place}[${index}]`));
}

export function distinctNamesAt(value: unknown, place: string): string[] {
  const names = new Set<string>();
  for (const name of namesAt(value, place)) {
    if (names.has(name)) throw new InputError(`${place} lists ${quote(name)} twice`);
    names.add(name);
  }
  return [...names];
}

export type Fields = Readonly<Record<string, unknown>>;

export function fieldsAt(value: unknown, place: string): Fields {
  if (value === undefined) throw new InputError(`${place} is missing`);
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new InputError(`${place} must be an object, not ${quote(value)}`);
}

export function countAt(value: unknown, place: string): number {
  if (value === undefined) throw new InputError(`${place} is missing`);
  if (Number.isInteger(value) && (value as number) >= 0) return value as number;
  throw new InputError(`${place} must be a whole number, not ${quote(value)}`);
}
