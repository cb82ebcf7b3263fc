import type { Search } from '../../../src/core/search.js';
import type { Pattern } from '../../support/pattern.js';
import { joinCommonPairs } from './dense.js';
import { Sharing } from './sharing.js';
import { offerUnions, UnionBuilder, type Unions } from './unions.js';

// Paar's rule for XOR circuits: join the two items that occur together in the most sets, and repeat. There is no table
// of pairs. Each item waits at a level that bounds the count of its best pair, and is recounted when that level is up.

export function joinFrequentPairs(pattern: Pattern, search: Search<Unions>): void {
  const builder = new UnionBuilder(pattern.width);
  const rest = joinCommonPairs(pattern, builder, search);
  const nodes = Array.from({ length: rest.width }, (_, node) => node);
  offerUnions(search, builder.build(builder.run(joinByLists(rest, search), nodes)));
}

function joinByLists(pattern: Pattern, search: Search<Unions>): Unions {
  const sharing = new Sharing(pattern);
  for (const [set, elements] of pattern.rows.entries()) sharing.define(sharing.firstSet + set, elements);
  const partners = new Partners(sharing, search);
  const waiting: number[][] = [];
  const wait = (item: number, level: number) => {
    waiting[level] ??= [];
    waiting[level].push(item);
  };
  for (let element = 0; element < pattern.width; element++) wait(element, sharing.users[element].length);

  for (let level = waiting.length - 1; level > 1; level--) {
    for (const item of search.random.shuffle(waiting[level] ?? [])) {
      if (!search.spend(sharing.takeWork())) break;
      const { partner, count } = partners.best(item);
      if (count >= level) wait(join(sharing, item, partner), level);
      wait(item, Math.min(count, level));
    }
  }
  return sharing.toUnions();
}

function join(sharing: Sharing, item: number, partner: number): number {
  const { users, items } = sharing;
  const [rare, common] = users[item].length < users[partner].length ? [item, partner] : [partner, item];
  const both = users[rare].filter((user) => items[user].includes(common));
  const pair = both.find((user) => items[user].length === 2) ?? sharing.create([item, partner]);
  for (const user of both) if (user !== pair) sharing.substitute(user, pair);
  sharing.commit();
  return pair;
}

class Partners {
  private readonly together: number[] = [];

  constructor(
    private readonly sharing: Sharing,
    private readonly search: Search<Unions>,
  ) {}

  /** The item that shares the most users with this one. Ties are drawn. */
  best(item: number): { partner: number; count: number } {
    const { sharing, together } = this;
    const { users, items } = sharing;
    while (together.length < items.length) together.push(0);
    for (const user of users[item]) for (const other of items[user]) together[other]++;
    together[item] = 0;
    let [partner, count, ties] = [item, 0, 0];
    for (const user of users[item]) {
      for (const other of items[user]) {
        if (together[other] > count) ties = 0;
        if (together[other] >= Math.max(count, 2) && this.search.random.below(++ties) === 0) {
          partner = other;
          count = together[other];
        }
        together[other] = 0;
      }
      sharing.reads += 2 + items[user].length;
    }
    return { partner, count };
  }
}
