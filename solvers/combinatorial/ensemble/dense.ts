import type { Search } from '../../../src/core/search.js';
import { membersOf, popcount } from '../../support/bits.js';
import { onesOf, type Pattern } from '../../support/pattern.js';
import type { UnionBuilder, Unions } from './unions.js';

// Paar's rule for the pairs that many sets hold. Counting through lists takes a step for every one of the pattern, which
// is slow where it is dense. Here each item is a bit set of its users, and one step counts 32 sets.

/** Lists are quick enough for fewer ones. */
const FEWEST_ONES = 20_000;
/** Pairs in a smaller share of the sets are left to the lists. A lower share makes more items, each a whole bit set. */
const LEAST_SHARE = 1 / 8;
const WORDS_PER_ITERATION = 400;

/** Joins the common pairs on the builder. Returns the sets in terms of its nodes. */
export function joinCommonPairs(pattern: Pattern, builder: UnionBuilder, search: Search<Unions>): Pattern {
  const { rows, width } = pattern;
  const ones = onesOf(pattern);
  if (ones < FEWEST_ONES || ones < LEAST_SHARE * rows.length * width) return pattern;
  const words = Math.ceil(rows.length / 32);
  const users = Array.from({ length: width }, () => new Int32Array(words));
  for (const [set, elements] of rows.entries()) for (const element of elements) users[element][set >> 5] |= 1 << set;
  const sizes = users.map((bits) => countCommon(bits, bits));
  const least = Math.max(2, LEAST_SHARE * rows.length);

  // As with the lists, each item waits at a level that bounds the count of its best pair.
  const waiting = Array.from({ length: rows.length + 1 }, (): number[] => []);
  for (const [item, size] of sizes.entries()) waiting[size].push(item);
  for (let level = rows.length; level >= least; level--) {
    for (const item of search.random.shuffle(waiting[level])) {
      let [partner, count, compared] = [item, 0, 0];
      for (let other = 0; other < users.length && count < sizes[item]; other++) {
        if (other === item || sizes[other] <= count || sizes[other] < least) continue;
        const common = countCommon(users[item], users[other]);
        if (common > count) [partner, count] = [other, common];
        compared++;
      }
      if (!search.spend((users.length + compared * words) / WORDS_PER_ITERATION)) break;
      if (count >= level) {
        const both = users[item].map((bits, word) => bits & users[partner][word]);
        for (const part of [item, partner]) {
          for (let word = 0; word < words; word++) users[part][word] &= ~both[word];
          sizes[part] -= count;
        }
        waiting[level].push(builder.join(item, partner));
        users.push(both);
        sizes.push(count);
      }
      if (sizes[item] >= least) waiting[Math.min(count, level, sizes[item])].push(item);
    }
  }

  const rest = rows.map((): number[] => []);
  for (const [item, bits] of users.entries()) for (const set of membersOf(bits)) rest[set].push(item);
  return { width: users.length, rows: rest };
}

function countCommon(first: Int32Array, second: Int32Array): number {
  let count = 0;
  for (let word = 0; word < first.length; word++) count += popcount(first[word] & second[word]);
  return count;
}
