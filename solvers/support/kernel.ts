import type { Settings } from '../../src/core/options.js';
import { type Candidate, type Ending, Incumbent, Search, type Solver } from '../../src/core/search.js';
import { onesOf, type Pattern } from './pattern.js';
import { type Round, searchAndProve } from './turns.js';

// Ensemble Computation, biclique partition and vertex cover are solved alike: rules that keep the optimum shrink the
// pattern, what is left falls into independent parts, and the stages of a method work on one part at a time.

export interface PatternTask extends Pattern, Partial<Pick<Settings, 'memory' | 'engine'>> {}

/** The memory of a task that names none. */
export const DEFAULT_MEGABYTES = 64;

/** The optimum of an instance is `offset` plus the optima of the parts. */
export interface PatternKernel<Witness> {
  readonly parts: readonly Pattern[];
  readonly offset: number;
  /** From a witness for each part to one for the instance, whose size is no more than theirs plus the offset. */
  assemble(witnesses: readonly Witness[]): Witness;
}

export interface PatternProblem<Witness> {
  kernel(pattern: Pattern): PatternKernel<Witness>;
  /** Offers a witness and raises a bound, whatever the budget. */
  start(part: Pattern, search: Search<Witness>): void;
  sizeOf(witness: Witness): number;
}

/** A solver for one part, with the share of the remaining budget that it gets and at most so many iterations a part. */
export type PatternStage<Witness> = readonly [solver: Solver<PatternTask, Witness>, share: number, cap?: number];

/** Finding the kernel and assembling a witness take about so many microseconds for each one of the pattern. */
const WORK_PER_ONE = 2;
/** The most of what is left that the first witness and bound of one part may take. */
const START_SHARE = 0.7;
/** The first tries, with their iterations for each part. Longer ones would delay the instances that need the other. */
const FIRST_SEARCH = { share: 0.05, cap: 2000 };
const FIRST_PROOF = { share: 0.1, cap: 300_000 };
/** Other threads search all along, so this one leans to the proof. */
const ROUNDS: readonly Round[] = [{ improve: [0.4] }, { prove: [0.9], improve: [1] }];

export function inStages<Witness>(
  problem: PatternProblem<Witness>,
  ...stages: PatternStage<Witness>[]
): Solver<PatternTask, Witness> {
  return async (task, search) => {
    const run = new StagedRun(problem, task, search);
    let ending: Ending | undefined;
    for (const [solver, share, cap] of stages) {
      if (search.spend(0)) ending = await run.stage(solver, search.phase(share), cap);
    }
    search.spend(0);
    return ending;
  };
}

/** Search and proof in turns, briefly at first, as most small instances end there. */
export function inTurns<Witness>(
  problem: PatternProblem<Witness>,
  improve: Solver<PatternTask, Witness>,
  prove: Solver<PatternTask, Witness>,
): Solver<PatternTask, Witness> {
  return (task, search) => {
    const run = new StagedRun(problem, task, search);
    return searchAndProve(search, {
      async warmUp(whole) {
        await run.stage(improve, whole.phase(FIRST_SEARCH.share), FIRST_SEARCH.cap);
        await run.stage(prove, whole.phase(FIRST_PROOF.share), FIRST_PROOF.cap);
      },
      improve: (turn) => run.stage(improve, turn),
      prove: (turn) => run.stage(prove, turn),
      rounds: ROUNDS,
    });
  };
}

interface KernelPart<Witness> {
  readonly task: PatternTask;
  readonly ones: number;
  readonly incumbent: Incumbent<Witness>;
}

class StagedRun<Witness> {
  private readonly kernel: PatternKernel<Witness>;
  private readonly parts: KernelPart<Witness>[];

  constructor(
    private readonly problem: PatternProblem<Witness>,
    task: PatternTask,
    private readonly search: Search<Witness>,
  ) {
    this.kernel = problem.kernel(task);
    search.spend(WORK_PER_ONE * onesOf(task));
    this.parts = this.kernel.parts.map((pattern) => {
      const start = search.fork<Witness>(START_SHARE);
      problem.start(pattern, start);
      return { task: { ...task, ...pattern }, ones: onesOf(pattern), incumbent: start.incumbent };
    });
    this.publish();
  }

  /**
   * Runs a solver on the open parts, smallest first, so that what they leave of the budget goes to the larger ones. What
   * those leave goes back to the parts that were cut short, unless there is a cap.
   */
  async stage(solver: Solver<PatternTask, Witness>, phase: Search<Witness>, cap?: number): Promise<Ending> {
    const open = this.parts.filter(({ incumbent }) => !incumbent.settled).sort((a, b) => a.ones - b.ones);
    let ending: Ending | undefined;
    for (let waiting = open; waiting.length > 0; ) {
      let ones = waiting.reduce((sum, part) => sum + part.ones, 0);
      const cutShort: KernelPart<Witness>[] = [];
      for (const part of waiting) {
        if (!phase.spend(0)) break;
        const incumbent = open.length === 1 ? this.deciding(part) : part.incumbent;
        const budget = phase.budget.portion(part.ones / ones, cap);
        ending = (await solver(part.task, new Search(budget, phase.random, incumbent))) || ending;
        if (budget.exhausted && !incumbent.settled) cutShort.push(part);
        ones -= part.ones;
      }
      waiting = cap === undefined && cutShort.length < waiting.length ? cutShort : [];
    }
    this.publish();
    return phase.spend(0) ? ending : undefined;
  }

  /** The last open part inherits the decision question, less what the others are known to take. */
  private deciding({ incumbent }: KernelPart<Witness>): Incumbent<Witness> {
    const { atMost } = this.search.incumbent;
    if (atMost === undefined) return incumbent;
    const view = new Incumbent<Witness>(atMost - this.lowerBound + incumbent.lowerBound, ({ best, lowerBound }) => {
      if (best) incumbent.offer(best.witness, best);
      incumbent.raise(lowerBound);
    });
    return Object.assign(view, { best: incumbent.best, lowerBound: incumbent.lowerBound });
  }

  private get lowerBound(): number {
    return this.parts.reduce((sum, { incumbent }) => sum + incumbent.lowerBound, this.kernel.offset);
  }

  private publish(): void {
    const { incumbent } = this.search;
    const bests = this.parts.map((part) => part.incumbent.best as Candidate<Witness>);
    if (bests.reduce((sum, { count }) => sum + count, this.kernel.offset) < (incumbent.best?.count ?? Infinity)) {
      const witness = this.kernel.assemble(bests.map((best) => best.witness));
      incumbent.offer(witness, { count: this.problem.sizeOf(witness), tie: 0 });
    }
    incumbent.raise(this.lowerBound);
  }
}
