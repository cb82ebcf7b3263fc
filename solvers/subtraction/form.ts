/** A linear form with whole coefficients, none of them zero. Its variables are the nodes of a program. */
export type Form = Map<number, number>;

/** Adds a multiple of `other` to `form`, in place. */
export function addMultiple(form: Form, factor: number, other: Form): Form {
  for (const [variable, coefficient] of other) {
    const sum = (form.get(variable) ?? 0) + factor * coefficient;
    if (sum === 0) form.delete(variable);
    else form.set(variable, sum);
  }
  return form;
}

export const scaled = (factor: number, form: Form): Form => addMultiple(new Map(), factor, form);

/** The additions that the form takes on its own, plus one. */
export function weightOf(form: Form): number {
  let weight = 0;
  for (const coefficient of form.values()) weight += 1 + 2 * Math.log2(Math.abs(coefficient));
  return weight;
}

/** A name that the form shares with its negative alone, and which of the two it is. */
export function identify(form: Form): { name: string; sign: number } {
  const entries = [...form].sort((a, b) => a[0] - b[0]);
  const sign = Math.sign(entries[0][1]);
  return { name: entries.map(([variable, coefficient]) => `${variable}:${sign * coefficient}`).join(), sign };
}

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
