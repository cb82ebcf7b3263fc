import { linePieces } from '../core/rows.js';

/** A line for each item, each with its line end. */
export function joinLines<Item>(items: readonly Item[], lineOf: (item: Item) => string): string {
  return [...linePieces(items, lineOf), items.length > 0 ? '\n' : ''].join('');
}
