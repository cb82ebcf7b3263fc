import { Budget } from './budget.js';
import { isBetter, type Score } from './cost.js';
import { Random } from './random.js';

/**
 * Why a run ended. `decided`: the question of `--at-most` has its answer. `finished`: the method did all that it does.
 * `stalled`: a long search found nothing new. `memory`: the instance or a table outgrew what the method may hold.
 */
export type StopReason =
  'proven' | 'decided' | 'finished' | 'stalled' | 'memory' | 'time' | 'iterations' | 'interrupted';

export interface Candidate<Witness> extends Score {
  readonly witness: Witness;
}

/** The best witness so far, and what has been proven about all others. */
export class Incumbent<Witness> {
  best: Candidate<Witness> | undefined;
  lowerBound = 0;
  /** The user gave the first witness, so a method that makes starts of its own should weigh `best` against them. */
  isWarm = false;

  constructor(
    /** The K of the decision question, if that is all that is asked. */
    readonly atMost?: number,
    private readonly onChange?: (incumbent: Incumbent<Witness>) => void,
  ) {}

  /** Only witnesses with a count below this are still of interest. An exact method that finds none may `raise` it. */
  get cutoff(): number {
    return Math.min(this.best?.count ?? Infinity, (this.atMost ?? Infinity) + 1);
  }

  get settled(): boolean {
    return this.best !== undefined && (this.lowerBound >= this.cutoff || this.best.count <= (this.atMost ?? -1));
  }

  /** Keeps the witness if it is better. It may be sent to another thread, so offer it once, and never change it. */
  offer(witness: Witness, score: Score): boolean {
    if (!isBetter(score, this.best)) return false;
    this.best = { witness, count: score.count, tie: score.tie };
    this.onChange?.(this);
    return true;
  }

  startFrom(start: Candidate<Witness>): void {
    this.isWarm = true;
    this.offer(start.witness, start);
  }

  /** Records a proof that no witness in the whole space has a count below `bound`. */
  raise(bound: number): void {
    if (bound <= this.lowerBound) return;
    this.lowerBound = bound;
    this.onChange?.(this);
  }
}

/** All that a method gets besides its task. */
export class Search<Witness> {
  constructor(
    readonly budget = new Budget(),
    readonly random = new Random(1),
    readonly incumbent = new Incumbent<Witness>(),
    /** Threads search independently, each with its own stream of random numbers. A method may give them roles. */
    readonly thread = 0,
    readonly threads = 1,
  ) {}

  /** Books work, and tells whether to go on. `spend(0)` only asks. */
  spend(iterations: number): boolean {
    return this.budget.spend(iterations) && !this.incumbent.settled;
  }

  /** The same search on a portion of the budget. */
  phase(share: number, cap?: number): Search<Witness> {
    return new Search(this.budget.portion(share, cap), this.random, this.incumbent, this.thread, this.threads);
  }

  /** A search for something else, such as a starting point, on a portion of the budget. */
  fork<Other>(share: number, cap?: number): Search<Other> {
    return new Search(this.budget.portion(share, cap), this.random, new Incumbent<Other>(), this.thread, this.threads);
  }
}

/**
 * A method. It offers at least one witness however small its budget is, unless it is handed one. It names the reason
 * for stopping only where neither the budget nor the incumbent tells it.
 */
export type Solver<Task, Witness> = (task: Task, search: Search<Witness>) => Ending | Promise<Ending>;

// biome-ignore lint/suspicious/noConfusingVoidType: most methods have no return statement
export type Ending = 'stalled' | 'memory' | void;
