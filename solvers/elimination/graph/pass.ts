import { weightsOf } from '../../../src/core/cost.js';
import type { Objective } from '../../../src/core/options.js';
import type { Tally } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';

/** What the operation that is not minimized adds to a price, so that it breaks ties. */
const TIE = 1 / 64;
/** A change whose effect outlasts so many products is given up. Longer ones are seldom kept, and slow to price. */
const REACH = 1500;
/** One change in so many postpones the next step. The others put a new step before it. */
const POSTPONING_ODDS = 4;

/** A graph on which steps are tried out. A step keeps its meaning when earlier steps change. */
export interface Playground<Move> {
  readonly tally: Tally;
  /** A hash that is equal where the graphs are. */
  readonly shape: number;
  /** Takes a step, unless it does nothing. One that ends its vertex comes back as the step for the whole vertex. */
  play(step: Move): Move | undefined;
  /** Takes back all since the last `commit`. */
  rewind(): void;
  commit(): void;
  productsOf(step: Move): number;
  /** Whether the order of two steps may matter. */
  interact(first: Move, second: Move): boolean;
  /** A random step that may be worth taking before this one. */
  stepBefore(next: Move, random: Random): Move | undefined;
  /** The iterations since the last call. */
  takeWork(): number;
}

/** A step of the current sequence, with its price and the shape of the graph after it. */
interface Played<Move> {
  readonly step: Move;
  readonly price: number;
  readonly shape: number;
}

/**
 * One pass of local changes along a sequence of edge or face eliminations. The graph that remains once some vertices are
 * gone does not depend on how they went, so a change has an effect only until its vertex is gone. Each trial replays
 * the sequence from the next step until the graph has the shape that it had before, and is then priced exactly.
 */
export class SequencePass<Move, Ground extends Playground<Move> = Playground<Move>> {
  /** The graph before the next step. */
  readonly ground: Ground;
  readonly done: Move[] = [];
  /** The price of the whole sequence. */
  price = 0;
  /** The next step is the last. */
  private readonly ahead: Played<Move>[];
  private readonly trial: Played<Move>[] = [];
  private readonly perMultiplication: number;
  private readonly perAddition: number;
  private setUp: number;

  constructor(open: () => Ground, minimize: Objective, steps: readonly Move[]) {
    const { multiplication, addition } = weightsOf(minimize);
    this.perMultiplication = multiplication + (addition ? TIE : 0);
    this.perAddition = addition || TIE;
    this.ground = open();
    for (const step of steps) {
      this.play(step);
      this.ground.commit();
    }
    this.ahead = this.trial.splice(0).reverse();
    for (const { price } of this.ahead) this.price += price;
    this.setUp = this.ground.takeWork();
    this.ground = open();
  }

  /** Undefined at the end. */
  get next(): Move | undefined {
    return this.ahead.at(-1)?.step;
  }

  advance(): void {
    const { step } = this.ahead.pop() as Played<Move>;
    this.ground.play(step);
    this.ground.commit();
    this.done.push(step);
  }

  takeWork(): number {
    const work = this.setUp + this.ground.takeWork();
    this.setUp = 0;
    return work;
  }

  /** Tries a random change at the next step, and keeps it if it raises the price by no more than the allowance. */
  perturb(allowance: number, random: Random): void {
    const { next } = this;
    if (next === undefined) return;
    if (random.below(POSTPONING_ODDS) === 0) {
      this.trial.length = 0;
      this.settle(this.replay(next, random), allowance);
    } else {
      const step = this.ground.stepBefore(next, random);
      if (step) this.insert(step, allowance);
    }
  }

  /** The same for a step that is put before the next. Tells whether it was kept. */
  insert(step: Move, allowance: number): boolean {
    this.trial.length = 0;
    return this.ground.productsOf(step) <= REACH && this.play(step) && this.settle(this.replay(), allowance);
  }

  /**
   * Replays until the shapes agree, and returns how many steps are then still ahead, or -1. The next step may be held
   * back: it is taken after some later step that it interacts with, or never if its vertex goes first.
   */
  private replay(postponed?: Move, random?: Random): number {
    const { ground, ahead } = this;
    let held = postponed;
    let products = 0;
    for (let i = ahead.length - (held ? 2 : 1); i >= 0; i--) {
      const { step, shape } = ahead[i];
      products += 1 + ground.productsOf(step);
      if (products > REACH) break;
      const release = held && ground.interact(held, step) && random?.below(2) === 0;
      this.play(step);
      if (held && release) {
        products += ground.productsOf(held);
        if (products > REACH) break;
        this.play(held);
        held = undefined;
      }
      if (ground.shape === shape) return i;
    }
    return -1;
  }

  /** Ends a trial, whose steps replace all but the `kept` ones if they are cheap enough. */
  private settle(kept: number, allowance: number): boolean {
    const { ahead, trial } = this;
    this.ground.rewind();
    if (kept < 0) return false;
    let rise = 0;
    for (const { price } of trial) rise += price;
    for (let i = kept; i < ahead.length; i++) rise -= ahead[i].price;
    if (rise > allowance) return false;
    this.price += rise;
    ahead.length = kept;
    for (let i = trial.length - 1; i >= 0; i--) ahead.push(trial[i]);
    return true;
  }

  private play(given: Move): boolean {
    const { ground } = this;
    const { tally } = ground;
    const { multiplications, additions } = tally;
    const step = ground.play(given);
    if (!step) return false;
    const price =
      this.perMultiplication * (tally.multiplications - multiplications) +
      this.perAddition * (tally.additions - additions);
    this.trial.push({ step, price, shape: ground.shape });
    return true;
  }
}
