import type { ProofLine } from '../../src/core/proof.js';
import type { Random } from '../../src/core/random.js';
import type { BoundSearch, TermList } from './expansion.js';

// A bound on the multiplications, by a fooling set for each variable. Rank the variables, and name a product x if x is
// the highest variable of one operand and the other operand has a higher one. No product has two names.
//
// Call the variables above x in a term its upper part. Take a term with x whose upper part is not empty, and is no
// proper divisor of another upper part in the entry. In its derivation, x meets the first higher variable in a product
// named x, and the other operand gives a piece of the upper part. For if they met in a sum, or that operand gave nothing
// higher, then taking the higher variable there would give a term with a larger upper part.
//
// Two such terms can use the same product only if their upper parts have a variable in common, or if they can trade
// those pieces and both stay terms of their entries. So a set of terms of which no two can do either takes a product
// named x for each. The search improves the ranking and the sets together.

/** A variable slides through the ranking until the bound is this far below the best on its way. More sees further. */
const SLACK = 1;
/** The iterations to test one word of a term, and to fill one set. */
const WORD_WORK = 0.006;
const FILL_WORK = 0.5;

export class FoolingSets implements BoundSearch {
  /** The variables from the lowest to the highest. */
  private readonly ranking: number[];
  /** The terms of each variable's set. */
  private readonly sets: (readonly number[])[];
  bound = 0;
  /** Terms are sets of bits, `words` long, with a bit for each power of each variable. */
  private readonly words: number;
  private readonly bits: Int32Array;
  private readonly firstBit: number[] = [0];
  private readonly byHash: Map<number, number>[];
  /** For each term, the one that last had a larger upper part. It usually does so again. */
  private readonly rival: Int32Array;
  /** The variables above the one in hand, and those of them that its set has. */
  private readonly upper: Int32Array;
  private readonly taken: Int32Array;
  private work = 0;

  constructor(
    private readonly list: TermList,
    private readonly random: Random,
  ) {
    const { terms, holders, entries, start } = list;
    const powerOf = (term: number, variable: number) => terms[term].variables.filter((v) => v === variable).length;
    for (const [variable, held] of holders.entries())
      this.firstBit.push(this.firstBit[variable] + held.reduce((most, t) => Math.max(most, powerOf(t, variable)), 0));
    this.words = (this.firstBit[holders.length] >> 5) + 1;
    this.bits = new Int32Array(terms.length * this.words);
    terms.forEach(({ variables }, term) => {
      variables.forEach((variable, i) => {
        const bit = this.firstBit[variable] + i - variables.indexOf(variable);
        this.bits[term * this.words + (bit >> 5)] |= 1 << bit;
      });
    });
    this.byHash = entries.map((entry, e) => new Map(entry.terms.map(({ hash }, i) => [hash, start[e] + i])));
    this.rival = Int32Array.from(terms.keys());
    [this.upper, this.taken] = [0, 0].map(() => new Int32Array(this.words));
    // A variable that is in many terms would join their upper parts, so it starts low.
    this.ranking = list.variables().sort((a, b) => holders[b].length - holders[a].length);
    this.sets = holders.map(() => []);
    for (const variable of this.ranking.toReversed()) {
      this.bound += this.refill(variable);
      this.toggle(variable);
    }
  }

  /** Slides a variable up or down to the best place on its way. */
  step(): number {
    const { ranking, sets, random } = this;
    const from = random.below(ranking.length);
    const direction = random.below(2) ? 1 : -1;
    const moving = ranking[from];
    this.work = ranking.length * WORD_WORK;
    this.upper.fill(0);
    for (let place = from + 1; place < ranking.length; place++) this.toggle(ranking[place]);

    let best = { place: from, gain: 0, set: sets[moving] };
    const passed: (readonly number[])[] = [];
    for (let place = from + direction, gain = 0; gain >= best.gain - SLACK && place in ranking; place += direction) {
      const other = ranking[place];
      const [lower, higher] = direction > 0 ? [other, moving] : [moving, other];
      passed.push(sets[other]);
      if (direction > 0) this.toggle(other);
      gain += this.refill(higher);
      this.toggle(higher);
      gain += this.refill(lower);
      if (direction > 0) this.toggle(moving);
      if (gain >= best.gain) best = { place, gain, set: sets[moving] };
    }
    for (let i = Math.abs(best.place - from); i < passed.length; i++)
      sets[ranking[from + direction * (i + 1)]] = passed[i];
    sets[moving] = best.set;
    ranking.splice(best.place, 0, ...ranking.splice(from, 1));
    this.bound += best.gain;
    return this.work + FILL_WORK;
  }

  witness(): ProofLine[] {
    return this.ranking.map((x) => ['variable', x, ...this.sets[x].map((term) => this.list.spell(term))]);
  }

  /** Puts a variable among the upper ones, or takes it out. */
  private toggle(variable: number): void {
    for (let bit = this.firstBit[variable]; bit < this.firstBit[variable + 1]; bit++) this.upper[bit >> 5] ^= 1 << bit;
  }

  /** Keeps what still fits of a variable's set, adds all else that fits, and returns by how much it grew. */
  private refill(variable: number): number {
    const before = this.sets[variable];
    const holders = this.list.holders[variable];
    const set: number[] = [];
    // One member makes room, so that the set drifts.
    const dropped = this.random.below(before.length);
    this.taken.fill(0);
    for (let i = 0; i < before.length; i++) if (i !== dropped) this.offer(before[i], variable, set);
    for (let i = 0, at = this.random.below(holders.length); i < holders.length; i++, at++) {
      if (at === holders.length) at = 0;
      this.offer(holders[at], variable, set);
    }
    this.work += FILL_WORK + holders.length * this.words * WORD_WORK;
    this.sets[variable] = set;
    return set.length - before.length;
  }

  private offer(term: number, variable: number, set: number[]): void {
    const { bits, words, upper, taken } = this;
    let any = 0;
    for (let word = 0, at = term * words; word < words; word++, at++) {
      if (bits[at] & taken[word]) return;
      any |= bits[at] & upper[word];
    }
    if (any === 0 || !this.isMaximal(term)) return;
    for (const member of set) if (this.canTrade(term, member, variable)) return;
    set.push(term);
    for (let word = 0; word < words; word++) taken[word] |= bits[term * words + word] & upper[word];
  }

  private isMaximal(term: number): boolean {
    const { start, entryOf } = this.list;
    if (this.dividesProperly(term, this.rival[term])) return false;
    const entry = entryOf[term];
    this.work += (start[entry + 1] - start[entry]) * WORD_WORK;
    for (let other = start[entry]; other < start[entry + 1]; other++) {
      if (!this.dividesProperly(term, other)) continue;
      this.rival[term] = other;
      return false;
    }
    return true;
  }

  private dividesProperly(term: number, other: number): boolean {
    return !this.exceeds(term, other) && this.exceeds(other, term);
  }

  /** Whether the upper part of a term has something that the other's lacks. */
  private exceeds(term: number, other: number): boolean {
    const { bits, words, upper } = this;
    for (let word = 0; word < words; word++)
      if (bits[term * words + word] & ~bits[other * words + word] & upper[word]) return true;
    return false;
  }

  /** For terms whose upper parts are disjoint. A collision of hashes shows a trade where there is none, which is safe. */
  private canTrade(term: number, partner: number, variable: number): boolean {
    const { terms, start, entryOf } = this.list;
    const { bits, words, upper } = this;
    const entry = entryOf[term];
    const product = terms[term].hash + terms[partner].hash;
    this.work += (start[entry + 1] - start[entry]) * WORD_WORK;
    for (let traded = start[entry]; traded < start[entry + 1]; traded++) {
      let foreign = 0;
      for (let word = 0; word < words && foreign === 0; word++)
        foreign =
          bits[traded * words + word] & upper[word] & ~bits[term * words + word] & ~bits[partner * words + word];
      if (foreign !== 0 || !this.exceeds(traded, term) || !this.exceeds(term, traded)) continue;
      const rest = this.byHash[entryOf[partner]].get((product - terms[traded].hash) | 0);
      if (rest !== undefined && [traded, rest].every((t) => terms[t].variables.includes(variable))) return true;
    }
    return false;
  }
}
