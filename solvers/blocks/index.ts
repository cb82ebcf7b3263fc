import type { Solver } from '../../src/core/search.js';
import { growingRounds, searchAndProve } from '../support/turns.js';
import { isFeasibleChain, solveChain } from './chain.js';
import { BlockOrder } from './elimination.js';
import type { BlockGraph, BlockTask } from './graph.js';
import { scheduling } from './makespan.js';
import type { BlockPlan } from './plan.js';
import { offerPlan } from './schedule.js';
import { BlockSearch } from './search.js';

/** In iterations. Most graphs of ten edges are proven in the first turn. */
const FIRST_PROOF = 5000;
/** Annealing for each iteration of proof. The proof needs some, as only a program can close it. */
const ANNEALING = { auto: 1, exact: 0.2 };

export const forwardBlocks = scheduling(
  inOrder(({ intermediates }) => intermediates),
  false,
);
export const reverseBlocks = scheduling(
  inOrder(({ intermediates }) => intermediates.toReversed()),
  false,
);
export const annealBlocks = scheduling((task, search) => new BlockSearch(task, search).improve(search), true);
export const autoBlocks = scheduling(inTurns(ANNEALING.auto), true);
export const proveBlocks = scheduling(inTurns(ANNEALING.exact), true);

function inOrder(orderOf: (graph: BlockGraph) => readonly number[]): Solver<BlockTask, BlockPlan> {
  return ({ graph }, search) => offerPlan(search, new BlockOrder(graph, orderOf(graph)).plan());
}

function inTurns(annealingPerProof: number): Solver<BlockTask, BlockPlan> {
  return (task, search) => {
    const solver = new BlockSearch(task, search);
    if (search.thread === 0 && isFeasibleChain(task.graph, search.budget)) solveChain(task.graph, search);
    return searchAndProve(search, {
      improve: (turn) => solver.improve(turn),
      prove: (turn) => solver.proof.advance(turn),
      rounds: growingRounds(FIRST_PROOF, annealingPerProof),
    });
  };
}
