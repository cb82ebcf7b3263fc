import type { ProofLine } from '../../../../src/core/proof.js';
import type { Part } from './part.js';
import { PathModel } from './path-model.js';
import type { Precedence } from './precedence.js';
import { type Foothold, pairsOf, type Relaxation, type RelaxedOrder, type VertexPair } from './relaxation.js';

/** A price of 1 in whole numbers. Rounding costs about one such unit for each claim. */
const GRID = 2 ** 20;
/** The steps of the shares against those of the beliefs. It starts high, which finds rough shares soon, and adapts. */
const BALANCE = { atRoot: 2, belowRoot: 0.3, least: 0.05, most: 10 };
const ROUNDS_PER_BALANCE = 20;
/** Each step is stretched by this factor. Anything below 2 converges. */
const OVERSHOOT = 1.9;
/** The shares circle about the best ones, so the bound is taken at their mean over the last 1 / RECENCY of the rounds. */
const RECENCY = 6;
/** A bound takes about half as long as a round. */
const ROUNDS_PER_BOUND = 10;
/** An ascent ends when its last third has gained less than this share of the gap plus the margin. Then it branches. */
const PATIENCE = 0.2;
const MARGIN = 0.5;
const LEAST_ROUNDS = 50;
/** A node takes too long here to be thrown away. */
const TRIALS = 1;
const TERMS_PER_SPLIT = 4;
const TERMS_PER_ITERATION = 200;
/** The price of an event that the partial order rules out. */
const FORBIDDEN = 2 ** 40;

/**
 * A bound from the paths of the graph, in the terms of `PathModel`. Share the cost of each account among its claims. An
 * order then costs at least the sum of the claims, each times its share. A claim that is a single split is never
 * negative, so it may have a negative share too. That sum puts a price on each event "k is the last of S", and as just
 * one vertex is the last of each subpath, the cheapest events of all subpaths add up to a bound.
 *
 * The best shares solve a linear program, whose other side has a belief in each event. The two are found together by
 * the primal-dual method of Chambolle and Pock (2011): beliefs move to cheap events, and shares to believed claims.
 */
export class PathRelaxation implements Relaxation {
  readonly pairs: VertexPair[];
  readonly trials = TRIALS;
  private readonly model: PathModel;
  private readonly claimStart: Int32Array;
  private readonly termStart: Int32Array;
  private readonly terms: Int32Array;
  private readonly costs: Uint8Array;
  /** For each account, in terms. */
  private readonly longestClaim: Uint8Array;
  /** For each inner subpath: where its events start, the pair of its ends, and the step of its beliefs. */
  private readonly eventStart: Int32Array;
  private readonly pairOf: Int32Array;
  private readonly steps: Float32Array;
  /** The beliefs, in the order of the subpaths, and then the shares. */
  private readonly state: Float32Array;
  private readonly beliefs: Float32Array;
  private readonly shares: Float32Array;
  private readonly meanShares: Float32Array;
  /** By event: the belief one step ahead, which the shares answer, its price, and what the partial order adds to that. */
  private readonly forecast: Float32Array;
  private readonly prices: Float64Array;
  private readonly barriers: Float64Array;
  private readonly scratch: Float64Array;

  constructor(part: Part) {
    this.pairs = pairsOf(part);
    this.model = new PathModel(part);
    const { inner, events, eventStart, claimStart, termStart, terms, costs, subpaths } = this.model;
    this.claimStart = new Int32Array(claimStart);
    this.termStart = new Int32Array(termStart);
    this.terms = new Int32Array(terms);
    this.costs = new Uint8Array(costs);
    this.eventStart = new Int32Array([...inner.map((path) => eventStart[path]), events.length]);
    const numbers = new Map(
      this.pairs.map(({ ancestor, descendant }, pair) => [ancestor * part.size + descendant, pair]),
    );
    this.pairOf = Int32Array.from(
      inner,
      (path) => numbers.get(subpaths.first[path] * part.size + subpaths.last[path]) ?? -1,
    );

    // The method converges if no step is longer than one over the number of terms that it touches.
    const uses = new Int32Array(events.length + 1);
    for (let i = 0; i < terms.length; i++) uses[terms[i]]++;
    this.steps = Float32Array.from(
      inner,
      (path) =>
        1 /
        events.subarray(eventStart[path], eventStart[path + 1]).reduce((most, event) => Math.max(most, uses[event]), 1),
    );
    this.longestClaim = this.costs.map((_, account) => {
      let most = 0;
      for (let claim = claimStart[account]; claim < claimStart[account + 1]; claim++)
        most = Math.max(most, termStart[claim + 1] - termStart[claim]);
      return most;
    });
    this.meanShares = new Float32Array(termStart.length - 1);
    this.state = new Float32Array(events.length + this.meanShares.length);
    this.beliefs = this.state.subarray(0, events.length);
    this.shares = this.state.subarray(events.length);
    this.forecast = new Float32Array(uses.length);
    this.prices = new Float64Array(uses.length);
    this.barriers = new Float64Array(uses.length);
    this.scratch = new Float64Array(
      costs.reduce((most, _, i) => Math.max(most, claimStart[i + 1] - claimStart[i]), part.size),
    );
  }

  *ascend(precedence: Precedence, start: RelaxedOrder | undefined, goal: () => number): Generator<Foothold> {
    this.restrict(precedence);
    if (start) this.state.set(start.state);
    this.price(this.shares);
    const bounds: number[] = [];
    let balance = start ? BALANCE.belowRoot : BALANCE.atRoot;
    const earlier = this.state.slice();
    for (let round = 1; ; round++) {
      this.moveBeliefs(1 / balance);
      this.moveShares(balance, Math.min(1, RECENCY / round));
      if (round % ROUNDS_PER_BALANCE === 0) balance = this.rebalance(balance, earlier);
      if (round % ROUNDS_PER_BALANCE === 0 || round === 1) earlier.set(this.state);
      const iterations = 1 + this.terms.length / TERMS_PER_ITERATION;
      const bound = round % ROUNDS_PER_BOUND === 0 ? this.evaluate() : -Infinity;
      yield [bound, iterations];
      if (bound === -Infinity) continue;
      bounds.push(bound);
      const gain = bound - bounds[Math.floor((2 * bounds.length) / 3) - 1];
      if (round >= LEAST_ROUNDS && Math.abs(gain) < PATIENCE * (goal() - bound + MARGIN)) return;
    }
  }

  save(): RelaxedOrder {
    const { beliefs, eventStart, pairOf } = this;
    const support = new Float32Array(2 * this.pairs.length);
    pairOf.forEach((pair, i) => {
      if (pair < 0) return;
      support[2 * pair] = Math.max(support[2 * pair], beliefs[eventStart[i + 1] - 1]);
      support[2 * pair + 1] = Math.max(support[2 * pair + 1], beliefs[eventStart[i]]);
    });
    const state = this.state.slice();
    state.set(this.meanShares, beliefs.length);
    return { state, support };
  }

  savePrices(): Int32Array {
    return new Int32Array(this.meanShares.map(onGrid));
  }

  weigh(): Float32Array {
    return new Float32Array(this.pairs.length).fill(1);
  }

  write(shares: Int32Array): ProofLine[] {
    return [['paths', GRID], ...this.model.write(shares)];
  }

  /** A vertex is not the last of a subpath if it precedes one of its ends, or is not the last of a shorter one. */
  private restrict(precedence: Precedence): void {
    const { barriers } = this;
    const { inner, events, eventStart, subpaths } = this.model;
    const { first, last, length, prefix, suffix } = subpaths;
    const event = (path: number, place: number) => events[eventStart[path] + place];
    barriers.fill(0);
    for (const path of inner) {
      const end = length[path] - 1;
      if (precedence.precedes(first[path], last[path])) barriers[event(path, 0)] = FORBIDDEN;
      if (precedence.precedes(last[path], first[path])) barriers[event(path, end)] = FORBIDDEN;
      for (let place = 0; place < end; place++) {
        if (barriers[event(prefix[path], place)]) barriers[event(path, place)] = FORBIDDEN;
        if (barriers[event(suffix[path], place)]) barriers[event(path, place + 1)] = FORBIDDEN;
      }
    }
  }

  private price(shares: Float32Array): void {
    const { prices, terms, termStart } = this;
    prices.set(this.barriers);
    for (let claim = 0; claim < shares.length; claim++)
      spread(prices, terms, termStart[claim], termStart[claim + 1], shares[claim]);
  }

  /** The side that has moved farther since an earlier state gets longer steps (Applegate and others, 2021). */
  private rebalance(balance: number, earlier: Float32Array): number {
    const { state, eventStart, steps } = this;
    let [ofBeliefs, ofShares] = [Number.EPSILON, Number.EPSILON];
    for (let path = 0, at = 0; path < steps.length; path++) {
      for (; at < eventStart[path + 1]; at++) ofBeliefs += (state[at] - earlier[at]) ** 2 / steps[path];
    }
    for (let at = this.beliefs.length; at < state.length; at++)
      ofShares += TERMS_PER_SPLIT * (state[at] - earlier[at]) ** 2;
    const mean = Math.sqrt(balance * Math.sqrt(ofShares / ofBeliefs));
    return Math.min(BALANCE.most, Math.max(BALANCE.least, mean));
  }

  /** The beliefs of each subpath move towards its cheap events, and stay a distribution. */
  private moveBeliefs(pace: number): void {
    const { beliefs, forecast, prices, eventStart, steps, scratch } = this;
    const { events } = this.model;
    for (let path = 0; path < steps.length; path++) {
      const start = eventStart[path];
      const count = eventStart[path + 1] - start;
      const step = pace * steps[path];
      let sum = 0;
      for (let i = 0; i < count; i++) {
        scratch[i] = beliefs[start + i] - step * prices[events[start + i]];
        sum += scratch[i];
      }
      const level = waterLevel(scratch, count, 1, sum, count);
      for (let i = 0; i < count; i++) {
        const belief = beliefs[start + i];
        const change = positive(scratch[i] - level) - belief;
        forecast[events[start + i]] = belief + 2 * change;
        beliefs[start + i] = belief + OVERSHOOT * change;
      }
    }
  }

  /** The shares of each account move towards the claims that are believed, and stay within its cost. */
  private moveShares(pace: number, novelty: number): void {
    const { shares, meanShares, forecast, prices, terms, termStart, claimStart, costs, longestClaim, scratch } = this;
    for (let account = 0; account < costs.length; account++) {
      const start = claimStart[account];
      const count = claimStart[account + 1] - start;
      const step = pace / longestClaim[account];
      let sum = 0;
      for (let i = 0, at = termStart[start]; i < count; i++) {
        const end = termStart[start + i + 1];
        const isSplit = end - at === TERMS_PER_SPLIT;
        let belief = 0;
        for (; at < end; at += TERMS_PER_SPLIT)
          belief += forecast[terms[at]] - forecast[terms[at + 1]] - forecast[terms[at + 2]] + forecast[terms[at + 3]];
        const share = shares[start + i] + step * belief;
        scratch[i] = isSplit ? share : positive(share);
        sum += positive(share);
      }
      const cost = costs[account];
      // Lowering the positive shares by this level brings their sum within the cost.
      const level =
        count === 1 || cost === 0
          ? positive(sum - cost)
          : sum <= cost
            ? 0
            : waterLevel(scratch, count, cost, sum, count + 1);
      for (let i = 0, claim = start; i < count; i++, claim++) {
        const share = positive(scratch[i] - level) - positive(-scratch[i]);
        const old = shares[claim];
        meanShares[claim] += novelty * (share - meanShares[claim]);
        shares[claim] = old + OVERSHOOT * (share - old);
        spread(prices, terms, termStart[claim], termStart[claim + 1], shares[claim] - old);
      }
    }
  }

  /** The bound at the mean shares, in exact arithmetic. What an account pays out beyond its cost is taken off. */
  private evaluate(): number {
    const { meanShares, terms, termStart, claimStart, costs, eventStart } = this;
    const { events } = this.model;
    const prices = this.barriers.slice();
    let bound = 0;
    for (let account = 0; account < costs.length; account++) {
      let excess = -GRID * costs[account];
      for (let claim = claimStart[account]; claim < claimStart[account + 1]; claim++) {
        const share = onGrid(meanShares[claim]);
        spread(prices, terms, termStart[claim], termStart[claim + 1], share);
        excess += positive(share);
      }
      bound -= positive(excess);
    }
    for (let path = 0; path + 1 < eventStart.length; path++) {
      let least = Infinity;
      for (let at = eventStart[path]; at < eventStart[path + 1]; at++) least = Math.min(least, prices[events[at]]);
      bound += least;
    }
    return bound / GRID;
  }
}

/** The larger of a number and zero, without a branch. */
const positive = (value: number): number => 0.5 * (value + Math.abs(value));

const onGrid = (share: number): number => 2 * Math.trunc((share * GRID) / 2);

/** Adds a share to the prices of the terms of its claim. */
function spread(prices: Float64Array, terms: Int32Array, start: number, end: number, share: number): void {
  for (let at = start; at < end; at += TERMS_PER_SPLIT) {
    prices[terms[at]] += share;
    prices[terms[at + 1]] -= share;
    prices[terms[at + 2]] -= share;
    prices[terms[at + 3]] += share;
  }
}

/** The level above which the values hold the given volume, by Michelot's method (1986). It starts from one too low. */
function waterLevel(values: Float64Array, count: number, volume: number, sum: number, above: number): number {
  for (let level = (sum - volume) / above; ; ) {
    let [excess, left] = [0, 0];
    for (let i = 0; i < count; i++) {
      excess += positive(values[i] - level);
      left += Number(values[i] > level);
    }
    if (left >= above || left === 0) return level;
    level += (excess - volume) / left;
    above = left;
  }
}
