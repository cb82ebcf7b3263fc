/** More lines at a time save calls, and fewer save memory. */
const LINES_IN_A_PIECE = 2048;

/** The lines for many items, with a separator between each two, without holding a string for each line at once. */
export function* linePieces<Item>(
  items: readonly Item[],
  lineOf: (item: Item) => string,
  separator = '\n',
): Generator<string> {
  for (let start = 0; start < items.length; start += LINES_IN_A_PIECE) {
    const lines = items.slice(start, start + LINES_IN_A_PIECE).map((item) => lineOf(item));
    yield (start === 0 ? '' : separator) + lines.join(separator);
  }
}

/** A line for each item, each with its line end. */
export function joinLines<Item>(items: readonly Item[], lineOf: (item: Item) => string): string {
  return [...linePieces(items, lineOf), items.length > 0 ? '\n' : ''].join('');
}
