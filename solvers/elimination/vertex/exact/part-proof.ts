import type { Budget } from '../../../../src/core/budget.js';
import type { ProofLine } from '../../../../src/core/proof.js';
import { Incumbent } from '../../../../src/core/search.js';
import { ClusterBound } from './clusters.js';
import { PairSearch } from './pair-search.js';
import { LocalCost, type LocalOrder, type Part } from './part.js';
import { PathRelaxation } from './path-relaxation.js';
import { follow, type Pausable } from './pausable.js';
import type { Relaxation } from './relaxation.js';
import { countSplits } from './subpaths.js';
import { ViewRelaxation } from './view-relaxation.js';

/** In vertices times edges, with which the views grow. A larger part gets only the bound of its clusters. */
const LARGEST_BULK = 400_000;
const BYTES_PER_BULK = 100;
/** Counting one order of a part takes up to its bulk in steps, and cannot pause. A larger part keeps its first bound. */
const LARGEST_COUNTED_BULK = 100_000_000;
/** The paths pay only if the run is long enough for their ascent. It takes about so many iterations for each split. */
const ASCENT_PER_SPLIT = 5;
const MOST_SPLITS = 5_000_000;
const BYTES_PER_SPLIT = 200;
/** The views settle easy parts sooner, so they get so many iterations for each split before the paths are listed. */
const HEAD_START = 0.25;
/** Their time is then doubled for as long as so many more doublings, each as good as the last, would close the gap. */
const DOUBLINGS = 3;

/** What the proofs of all parts have in common. */
export interface ProofPlan {
  /** About how many iterations there are in all. */
  readonly horizon: number;
  /** Whether the cases are kept for a certificate. */
  readonly certifies?: boolean;
}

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
  /** Whether the search is, or will be, under the bound by paths. */
  usesPaths = false;
  private readonly clusters: ClusterBound;
  private steps: Pausable | undefined;
  private isExhausted: boolean;
  private readonly bulk: number;
  /** Kept for a certificate only. */
  private readonly searches: PairSearch[] = [];

  constructor(
    readonly part: Part,
    budget: Budget,
    private readonly plan: ProofPlan,
  ) {
    this.bulk = part.size * Math.max(...part.sides.map(({ neighbour }) => neighbour.length));
    this.isExhausted = this.bulk > LARGEST_COUNTED_BULK;
    this.clusters = new ClusterBound(part, budget);
    this.incumbent.raise(this.clusters.bound);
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
    this.incumbent.raise(this.clusters.bound);
    if (!this.isOpen) this.steps = undefined;
  }

  /** The lines of a certificate for the lower bound. */
  write(): ProofLine[] {
    const best = [this.clusters, ...this.searches].find(({ bound }) => Math.ceil(bound) >= this.incumbent.lowerBound);
    return [['part', this.part.vertices[0]], ...(best as ClusterBound | PairSearch).write()];
  }

  /** Branches under the paths if they are few enough and give the higher bound, and otherwise under the views. */
  private *prove(bytes: number): Pausable {
    const { part, incumbent, bulk } = this;
    // Additions take claims of their own, about as many again.
    const splits = countSplits(part) * (part.terms.some(({ addition }) => addition > 0) ? 2 : 1);
    const setUp = part.terms.length * bulk;
    const spare = bytes - BYTES_PER_BULK * setUp;
    const hasViews = bulk <= LARGEST_BULK && spare > 0;
    this.usesPaths =
      hasViews && splits <= Math.min(MOST_SPLITS, spare / BYTES_PER_SPLIT, this.plan.horizon / ASCENT_PER_SPLIT);
    if (!this.usesPaths) {
      yield* this.clusters.grow(incumbent.best?.witness as LocalOrder);
      incumbent.raise(this.clusters.bound);
    }
    if (!hasViews) return;
    yield setUp;
    const views = this.searchUnder(new ViewRelaxation(part), spare);
    if (this.usesPaths) {
      yield* this.startWith(views, splits);
      const paths = this.searchUnder(new PathRelaxation(part), spare - BYTES_PER_SPLIT * splits);
      yield splits;
      yield* follow(paths.steps, () => !paths.hasRoot);
      this.usesPaths = paths.bound > views.bound;
      if (this.usesPaths) return yield* paths.steps;
    }
    yield* views.steps;
  }

  private *startWith(views: PairSearch, splits: number): Pausable {
    for (let total = 0, turn = HEAD_START * splits; total < ASCENT_PER_SPLIT * splits; total += turn, turn = total) {
      const before = views.bound;
      yield* follow(views.steps, (spent) => spent < turn);
      if (!views.hasRoot || DOUBLINGS * (views.bound - before) < this.incumbent.cutoff - 1 - views.bound) return;
    }
  }

  private searchUnder(relaxation: Relaxation, bytes: number): PairSearch {
    const search = new PairSearch(this.part, relaxation, this.incumbent, bytes, this.plan.certifies);
    if (this.plan.certifies) this.searches.push(search);
    return search;
  }
}
