/** Splits items into the groups that common keys connect, keeping their order. */
export function connected<Item>(items: readonly Item[], keysOf: (item: Item) => Iterable<number>): Item[][] {
  const leader = items.map((_, index) => index);
  const find = (start: number) => {
    let index = start;
    for (; leader[index] !== index; index = leader[index]) leader[index] = leader[leader[index]];
    return index;
  };
  const holder = new Map<number, number>();
  items.forEach((item, index) => {
    for (const key of keysOf(item)) {
      leader[find(index)] = find(holder.get(key) ?? index);
      holder.set(key, index);
    }
  });
  return groupBy(items, (_, index) => find(index));
}

/** For each key, the items that have it. */
export function holdersOf<Item, Key>(
  items: readonly Item[],
  keysOf: (item: Item, index: number) => Iterable<Key>,
): Map<Key, Item[]> {
  const holders = new Map<Key, Item[]>();
  items.forEach((item, index) => {
    for (const key of keysOf(item, index)) {
      const group = holders.get(key);
      if (group) group.push(item);
      else holders.set(key, [item]);
    }
  });
  return holders;
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item, index: number) => unknown): Item[][] {
  return [...holdersOf(items, (item, index) => [keyOf(item, index)]).values()];
}
