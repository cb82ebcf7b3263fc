type Numbers = Uint8Array | Int32Array | Float64Array;

/** A longer copy of a typed array, with zeros at its end. */
export function widened<Items extends Numbers>(items: Items, length: number): Items {
  const wider = new (items.constructor as new (length: number) => Items)(length);
  wider.set(items);
  return wider;
}

/** The numbers below `count` that pass a test, ascending. */
export function indexesWhere(count: number, passes: (index: number) => unknown): Int32Array {
  const found = new Int32Array(count);
  let length = 0;
  for (let index = 0; index < count; index++) if (passes(index)) found[length++] = index;
  return 2 * length > count ? found.subarray(0, length) : found.slice(0, length);
}

/** `table[index]` for each of the indexes. A plain loop is ten times faster than `map` on a typed array. */
export function lookUp(table: Int32Array, indexes: Int32Array): Int32Array {
  const found = new Int32Array(indexes.length);
  for (let i = 0; i < indexes.length; i++) found[i] = table[indexes[i]];
  return found;
}
