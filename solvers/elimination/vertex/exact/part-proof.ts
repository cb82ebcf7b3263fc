import type { Budget } from '../../../../src/core/budget.js';
import type { ProofLine } from '../../../../src/core/proof.js';
import { Incumbent } from '../../../../src/core/search.js';
import { ClusterBound } from './clusters.js';
import { PairSearch } from './pair-search.js';
import { LocalCost, type LocalOrder, type Part } from './part.js';
import { PathRelaxation } from './path-relaxation.js';
import { follow, type Pausable } from './pausable.js';
import { countSplits } from './subpaths.js';
import { ViewRelaxation } from './view-relaxation.js';

/** In vertices times edges, with which the views grow. A larger part gets only the bound of its clusters. */
const LARGEST_BULK = 400_000;
const BYTES_PER_BULK = 100;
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
  private readonly clusters: ClusterBound;
  private steps: Pausable | undefined;
  private isExhausted = false;
  /** Kept for a certificate only. */
  private readonly searches: PairSearch[] = [];

  constructor(
    readonly part: Part,
    budget: Budget,
    private readonly certifies: boolean,
  ) {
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
    const { part, incumbent, certifies } = this;
    const splits = countSplits(part);
    if (splits > MOST_SPLITS) yield* this.clusters.grow(incumbent.best?.witness as LocalOrder);
    const bulk = part.size * Math.max(...part.sides.map(({ neighbour }) => neighbour.length));
    const setUp = part.terms.length * bulk;
    const spare = bytes - BYTES_PER_BULK * setUp;
    if (bulk > LARGEST_BULK || spare <= 0) return;
    yield setUp;
    const views = new PairSearch(part, new ViewRelaxation(part), incumbent, spare, certifies);
    if (certifies) this.searches.push(views);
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
