import type { ProofLine } from '../../src/core/proof.js';
import type { Random } from '../../src/core/random.js';
import type { BoundSearch, TermList } from './expansion.js';

// A bound on the additions. Give the variables weights, and let the lead of a value be a heaviest one of its terms: the
// product of its operands' leads, or the heavier of the two. The deviation of a sum is its other operand's lead divided
// by its own.
//
// A term that is not among the heaviest of its entry has a derivation that takes the other operand at some sum. Take a
// lowest such sum, and its lead instead. That divides the term by the sum's deviation, and gives a term of the entry that
// is at least as heavy. So for each such term, one of its quotients by the other terms that are at least as heavy is the
// deviation of a sum. Terms that have none of these quotients in common need a sum each. The search looks for many such
// terms, and for weights that allow more.

/** Weights are whole numbers, up to this in size. */
const HEAVIEST = 2 ** 20;
/** A weight moves by up to a power of two that is drawn from so many below the heaviest. */
const SCALES = 6;
/** The terms that are tried after each change of a weight. More make the most of each, and leave time for fewer. */
const TRIES = 50;
/** The chance that a change may cost one more member. Higher leaves a trap sooner, and holds fewer members. */
const LOSS_ODDS = 0.01;
/** The iterations to look at one quotient, and to draw a term. */
const QUOTIENT_WORK = 0.004;
const TRY_WORK = 0.04;

const NONE = -1;
const MANY = -2;

export class DeviationPacking implements BoundSearch {
  /** The most terms so far, with the weights that they were found under. */
  private best: { readonly weights: Float64Array; readonly members: readonly number[] };
  private readonly weights: Float64Array;
  private readonly termWeights: Float64Array;
  private readonly members: number[] = [];
  private readonly isMember: Uint8Array;
  /** From `row[term]` on, the term's quotient by each term of its entry. Equal quotients have equal numbers. */
  private readonly quotients: Int32Array;
  private readonly row: Int32Array;
  /** For each quotient, how many members have it, heavier divisor or not, and the exclusive or of those members. */
  private readonly claims: Int32Array;
  private readonly claimants: Int32Array;
  private readonly variables: number[];
  private work = 0;

  constructor(
    private readonly list: TermList,
    private readonly random: Random,
  ) {
    const { terms, entries, entryOf, holders } = list;
    this.row = new Int32Array(terms.length);
    this.quotients = new Int32Array(entries.reduce((sum, entry) => sum + entry.terms.length ** 2, 0));
    // Two quotients whose hashes collide are taken for one, which can only cost a member.
    const numbers = new Map<number, number>();
    let at = 0;
    for (const [term, { hash }] of terms.entries()) {
      this.row[term] = at;
      for (const divisor of entries[entryOf[term]].terms) {
        const key = (hash - divisor.hash) | 0;
        if (!numbers.has(key)) numbers.set(key, numbers.size);
        this.quotients[at++] = numbers.get(key) as number;
      }
    }
    [this.claims, this.claimants] = [0, 0].map(() => new Int32Array(numbers.size));
    this.isMember = new Uint8Array(terms.length);
    this.variables = list.variables();
    // With negative weights the short terms lead, and they differ more between entries than the long ones do.
    this.weights = Float64Array.from(holders, () => -1 - random.below(HEAVIEST));
    this.termWeights = Float64Array.from(terms, ({ variables }) =>
      variables.reduce((sum, v) => sum + this.weights[v], 0),
    );
    // The heavy terms fit best, so they come last and displace the others.
    for (const term of [...terms.keys()].sort((a, b) => this.termWeights[a] - this.termWeights[b])) this.offer(term);
    this.best = { weights: this.weights.slice(), members: [...this.members] };
  }

  get bound(): number {
    return this.best.members.length;
  }

  /** Changes a weight and tries some terms. */
  step(): number {
    const { members, random } = this;
    this.work = 0;
    this.reweigh(random.pick(this.variables));
    for (let tries = 0; tries < TRIES; tries++) this.offer(random.below(this.isMember.length));
    if (members.length > this.bound) this.best = { weights: this.weights.slice(), members: [...members] };
    return this.work * QUOTIENT_WORK + TRIES * TRY_WORK;
  }

  witness(): ProofLine[] {
    const { weights, members } = this.best;
    return [
      ['weights', ...weights.subarray(1)],
      ...members.map((term): ProofLine => ['term', ...this.list.spell(term)]),
    ];
  }

  private reweigh(variable: number): void {
    const { members, random, weights } = this;
    const change = Math.round((random.fraction() - 0.5) * ((2 * HEAVIEST) >> random.below(SCALES)));
    if (Math.abs(weights[variable] + change) > HEAVIEST) return;
    this.shift(variable, change);
    let allowed = Math.floor(Math.log(random.fraction()) / Math.log(LOSS_ODDS));
    const lost: number[] = [];
    for (const member of [...members]) {
      if (this.obstacle(member, 1) === NONE) continue;
      if (allowed-- === 0) {
        this.shift(variable, -change);
        for (const term of lost) this.toggle(term);
        return;
      }
      this.toggle(member);
      lost.push(member);
    }
  }

  private shift(variable: number, change: number): void {
    const { terms, holders } = this.list;
    this.weights[variable] += change;
    for (const term of holders[variable]) {
      for (const factor of terms[term].variables) if (factor === variable) this.termWeights[term] += change;
    }
    this.work += 4 * holders[variable].length;
  }

  /** Adds a term if at most one member is in its way, and drops that one. */
  private offer(term: number): void {
    if (this.isMember[term]) return;
    const obstacle = this.obstacle(term, 0);
    if (obstacle === MANY) return;
    if (obstacle !== NONE) this.toggle(obstacle);
    this.toggle(term);
  }

  /**
   * The one member that shares a quotient with a term, or `NONE`, or `MANY`, which also stands for a heaviest term.
   * `own` is 1 for a member, whose own claims do not count.
   */
  private obstacle(term: number, own: number): number {
    const { termWeights, quotients, claims, claimants } = this;
    const { start, entryOf } = this.list;
    const weight = termWeights[term];
    const [first, end] = [start[entryOf[term]], start[entryOf[term] + 1]];
    let obstacle = NONE;
    let isLighter = false;
    this.work += end - first;
    for (let divisor = first, at = this.row[term]; divisor < end; divisor++, at++) {
      if (termWeights[divisor] < weight || divisor === term) continue;
      isLighter ||= termWeights[divisor] > weight;
      const others = claims[quotients[at]] - own;
      if (others === 0) continue;
      if (others > 1 || (obstacle !== NONE && obstacle !== claimants[quotients[at]])) return MANY;
      obstacle = claimants[quotients[at]];
    }
    return isLighter ? obstacle : MANY;
  }

  private toggle(term: number): void {
    const { members, isMember, quotients, claims, claimants } = this;
    const change = isMember[term] ? -1 : 1;
    isMember[term] ^= 1;
    if (change > 0) members.push(term);
    else members.splice(members.indexOf(term), 1);
    const size = this.list.entries[this.list.entryOf[term]].terms.length;
    for (let at = this.row[term]; at < this.row[term] + size; at++) {
      claims[quotients[at]] += change;
      claimants[quotients[at]] ^= term;
    }
    this.work += size + members.length / 4;
  }
}
