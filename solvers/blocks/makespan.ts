import { Search, type Solver } from '../../src/core/search.js';
import { type Bracketing, bracketPath, isFeasibleChain, pathOf, planOfChain } from './chain.js';
import { annealCover } from './covers.js';
import type { BlockTask } from './graph.js';
import { bracketInParallel } from './parallel-chain.js';
import { allPaths, somePaths, workToList } from './paths.js';
import type { BlockPlan } from './plan.js';
import { offerPlan } from './schedule.js';
import { Segments } from './segments.js';
import { ShapeTable } from './shapes.js';

// Several processors, as in Märtens and Naumann's scheduled Jacobian chaining. The least work is not the least time: a
// program may pay for dense products so that its parts can run side by side.

/** The share of the budget for the program of least work, which gives the start and one of the bounds. */
const WORK_SHARE = 0.3;
/** The splits of the paths that are looked at for the bound. */
const SAMPLE = 200_000;
/** Rounds of annealing, in iterations for each edge. The search has stalled once one of the longest gains nothing. */
const ROUNDS = { first: 200, growth: 1.3, longest: 30_000 };

/** On several processors, the method's program is scheduled and, if it `searches`, changed to take less time. */
export function scheduling(method: Solver<BlockTask, BlockPlan>, searches: boolean): Solver<BlockTask, BlockPlan> {
  return async (task, search) => {
    const { processors } = task;
    if (processors === 1) return method(task, search);
    const work = new Search<BlockPlan>(search.budget.portion(searches ? WORK_SHARE : 1), search.random);
    await method(task, work);
    offerPlan(search, work.incumbent.best?.witness as BlockPlan, processors);
    // The processors share the work.
    search.incumbent.raise(
      Number((BigInt(Math.min(work.incumbent.lowerBound, 2 ** 53)) + BigInt(processors - 1)) / BigInt(processors)),
    );
    if (searches && search.spend(0)) return shorten(task, search);
  };
}

function shorten({ graph, processors, within }: BlockTask, search: Search<BlockPlan>): 'stalled' | undefined {
  const { budget, incumbent, random } = search;
  const isChain = isFeasibleChain(graph, budget);
  const offer = (bracketing: Bracketing | undefined) =>
    isChain && bracketing && offerPlan(search, planOfChain(graph, bracketing), processors);
  // Each path is made by some bracketing, in which a product waits for the later of its two sides.
  for (const path of isChain ? [pathOf(graph)] : somePaths(graph, SAMPLE, random)) {
    const fastest = bracketPath(graph, path, { budget, overlap: 1 });
    incumbent.raise(fastest?.cost ?? 0);
    offer(fastest);
  }
  if (isChain && search.spend(0)) offer(bracketInParallel(graph, processors, budget));
  const listing = workToList(graph);
  if ((within === 'face' && !isChain) || listing >= budget.iterationsLeft / 2 || !search.spend(listing)) return;

  const segments = new Segments(new ShapeTable(graph), allPaths(graph));
  for (let round = 0; search.spend(0); round++) {
    const before = incumbent.cutoff;
    const length = Math.min(ROUNDS.longest, ROUNDS.first * ROUNDS.growth ** round);
    const start = round % 2 === 0 ? segments.table.shapesOf(incumbent.best?.witness as BlockPlan) : [];
    annealCover(
      segments,
      { usage: [], preferences: [] },
      start,
      processors,
      search.phase(1, length * graph.from.length),
    );
    if (length === ROUNDS.longest && incumbent.cutoff === before && search.spend(0)) return 'stalled';
  }
}
