// A solution can have millions of statements, which take several times more memory as lists of names than as numbers.
// So its long tables are spelled out only if someone reads them. The verifier and the writers take them piece by piece.

/** A table that can be read in pieces. Every array is one. */
export interface Rows<Row> {
  readonly length: number;
  slice(start: number, end: number): readonly Row[];
}

/** A field that has not been spelled out. The rows of a record are its keys with their values. */
export interface DeferredField {
  readonly rows: Rows<unknown>;
  readonly kind: 'list' | 'record';
}

/** More rows at a time save calls, and fewer save memory. */
const ROWS_IN_A_PIECE = 2048;

const deferred = new WeakMap<object, Map<string, DeferredField>>();

export function rowsOf<Row>(length: number, rowAt: (index: number) => Row): Rows<Row> {
  return {
    length,
    slice(start, end) {
      const rows: Row[] = [];
      for (let index = start; index < Math.min(end, length); index++) rows.push(rowAt(index));
      return rows;
    },
  };
}

export function forEachRow<Row>(rows: Rows<Row>, visit: (row: Row, index: number) => void): void {
  for (let start = 0; start < rows.length; start += ROWS_IN_A_PIECE) {
    const piece = rows.slice(start, start + ROWS_IN_A_PIECE);
    for (let i = 0; i < piece.length; i++) visit(piece[i], start + i);
  }
}

/** The lines for many rows, with a separator between each two, without holding a string for each line at once. */
export function* linePieces<Row>(rows: Rows<Row>, lineOf: (row: Row) => string, separator = '\n'): Generator<string> {
  for (let start = 0; start < rows.length; start += ROWS_IN_A_PIECE) {
    const lines = rows.slice(start, start + ROWS_IN_A_PIECE).map((row) => lineOf(row));
    yield (start === 0 ? '' : separator) + lines.join(separator);
  }
}

/** Gives an object a field made of the rows. A long one becomes an ordinary field when it is first read or set. */
export function defer(object: object, key: string, field: DeferredField): void {
  const fields = deferred.get(object) ?? new Map();
  deferred.set(object, fields.set(key, field));
  const set = (value: unknown) => {
    fields.delete(key);
    Reflect.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
    return value;
  };
  const get = () => {
    const all = field.rows.slice(0, field.rows.length);
    return set(field.kind === 'list' ? all : Object.fromEntries(all as [string, unknown][]));
  };
  if (field.rows.length <= ROWS_IN_A_PIECE) get();
  else Object.defineProperty(object, key, { get, set, enumerable: true, configurable: true });
}

export function deferredField(object: object, key: string): DeferredField | undefined {
  return deferred.get(object)?.get(key);
}

type ItemOf<List> = List extends readonly (infer Item)[] ? Item : never;

/** The items of a list in an object, without spelling it out. */
export function listRows<Holder extends object, Key extends keyof Holder & string>(object: Holder, key: Key) {
  return (deferredField(object, key)?.rows ?? object[key]) as Rows<ItemOf<Holder[Key]>>;
}

/** The same for the keys and values of a record of numbers, which may be missing. */
export function recordRows<Holder extends object>(object: Holder, key: keyof Holder & string) {
  const rows = deferredField(object, key)?.rows ?? Object.entries(object[key] ?? {});
  return rows as Rows<readonly [key: string, value: number]>;
}
