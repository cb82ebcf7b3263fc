import { DisjointSets } from './disjoint-sets.js';

/** Splits items into the groups that common keys connect, keeping their order. */
export function connected<Item>(items: readonly Item[], keysOf: (item: Item) => Iterable<number>): Item[][] {
  const sets = new DisjointSets(items.length);
  const holder = new Map<number, number>();
  items.forEach((item, index) => {
    for (const key of keysOf(item)) {
      sets.unite(index, holder.get(key) ?? index);
      holder.set(key, index);
    }
  });
  return groupBy(items, (_, index) => sets.find(index));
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
