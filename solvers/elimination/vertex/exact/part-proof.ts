import type { Budget } from '../../../../src/core/budget.js';
import type { ProofLine } from '../../../../src/core/proof.js';
import { Incumbent } from '../../../../src/core/search.js';
import { PairSearch, type Pausable } from './pair-search.js';
import { LocalCost, type LocalOrder, type Part } from './part.js';
import { PathRelaxation } from './path-relaxation.js';
import { countSplits } from './subpaths.js';
import { ViewRelaxation } from './view-relaxation.js';

/** In vertices times edges, with which the views grow. A larger part keeps its separator bound. */
const LARGEST_BULK = 400_000;
const BYTES_PER_BULK = 100;
/** The checker finds the separator bound by itself, in about a second for a part of this bulk. */
const LARGEST_CHECKED_BULK = 5_000_000;
/** A round of the path bound takes about a second for every 50 million splits, and it needs hundreds. */
const MOST_SPLITS = 3_000_000;
const BYTES_PER_SPLIT = 100;
/** The views settle easy parts sooner, so they get so many iterations for each split before the paths are listed. */
const HEAD_START = 0.5;

/** Orders of a part are of interest only below a ceiling: what the whole may cost, less the bounds of the rest. */
class PartIncumbent extends Incumbent<LocalOrder> {
  ceiling = Infinity;

  override get cutoff(): number {
    return Math.min(super.cutoff, this.ceiling);
  }
}

/** The best order and bound of one part, and the searches that make them meet. */
export class PartProof {
  readonly incumbent = new PartIncumbent();
  private readonly bulk: number;
  private steps: Pausable | undefined;
  private isExhausted: boolean;
  /** Kept for a certificate only. */
  private readonly searches: PairSearch[] = [];

  constructor(
    readonly part: Part,
    private readonly separatorBound: number,
    private readonly certifies: boolean,
  ) {
    this.bulk = part.size * Math.max(...part.sides.map(({ neighbour }) => neighbour.length));
    this.isExhausted = this.bulk > LARGEST_BULK;
    if (!certifies || this.bulk <= LARGEST_CHECKED_BULK) this.incumbent.raise(separatorBound);
  }

  get isOpen(): boolean {
    return !this.incumbent.settled && !this.isExhausted;
  }

  offer(order: LocalOrder): void {
    this.incumbent.offer(order, { count: new LocalCost(this.part).ofOrder(order), tie: 0 });
  }

  /** A later call goes on where this one stops. */
  advance(budget: Budget, bytes: number): void {
    this.steps ??= this.prove(bytes);
    for (let iterations = 0; budget.spend(iterations) && this.isOpen; ) {
      const { done, value } = this.steps.next();
      if (done) this.isExhausted = true;
      else iterations = value;
    }
    if (!this.isOpen) this.steps = undefined;
  }

  /** The lines of a certificate for the lower bound. Views without prices prove the separator bound. */
  write(): ProofLine[] {
    const { lowerBound } = this.incumbent;
    if (lowerBound === 0) return [];
    const search = this.searches.find(({ bound }) => Math.ceil(bound) === lowerBound && bound > this.separatorBound);
    return [['part', this.part.vertices[0]], ...(search?.write() ?? [['views', 1] as const])];
  }

  /** Branches under the views, or under the paths if they give the higher bound and can close the gap. */
  private *prove(bytes: number): Pausable {
    const { part, incumbent, certifies } = this;
    const setUp = part.terms.length * this.bulk;
    const spare = bytes - BYTES_PER_BULK * setUp;
    if (spare <= 0) return;
    yield setUp;
    const views = new PairSearch(part, new ViewRelaxation(part), incumbent, spare, certifies);
    if (certifies) this.searches.push(views);
    const splits = countSplits(part);
    if (splits <= Math.min(MOST_SPLITS, spare / BYTES_PER_SPLIT)) {
      yield* follow(views.steps, (spent) => spent < HEAD_START * splits);
      const relaxation = new PathRelaxation(part);
      const paths = new PairSearch(part, relaxation, incumbent, spare - BYTES_PER_SPLIT * splits, certifies);
      if (certifies) this.searches.push(paths);
      yield splits / 2;
      yield* follow(paths.steps, () => !paths.hasRoot);
      if (paths.bound > views.bound) return yield* paths.steps;
    }
    yield* views.steps;
  }
}

/** Takes steps for as long as the condition holds, and leaves the rest for later. */
function* follow(steps: Pausable, goesOn: (spent: number) => boolean): Pausable {
  for (let spent = 0; goesOn(spent); ) {
    const { done, value } = steps.next();
    if (done) return;
    spent += value;
    yield value;
  }
}
