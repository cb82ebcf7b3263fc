import type { Cost } from '../core/cost.js';
import { CheckError } from '../core/errors.js';
import { OBJECTIVES } from '../core/options.js';
import { listRows, recordRows } from '../core/rows.js';
import type { Claim, EdgeStep, FaceStep, VertexStep } from '../core/solution.js';
import type { GraphInstance } from '../instance/graph.js';
import { replayEdges, replayVertices } from './elimination.js';
import { replayFaces } from './faces.js';
import { checkJacobian, entryArcs, entryMap } from './jacobian.js';
import { instanceNetwork, type Network } from './network.js';
import { ValueScope } from './scope.js';

/**
 * Checks that the program computes the Jacobian, that the sequence is complete, and that both cost what is claimed.
 * Throws a `CheckError` for the first fault. Nothing in this folder shares code or data structures with a solver.
 */
export function verifySolution(instance: GraphInstance, claim: Claim): void {
  const network = checkProgram(instance, claim);
  if (claim.within !== 'program') checkCost(claim.cost, replay(network, claim), 'the sequence');
  checkBound(claim.cost[claim.minimize], claim);
}

/** Checks the program, if there is one, and returns the graph as it was read for that. */
function checkProgram(instance: GraphInstance, claim: Claim): Network {
  const hasProgram = claim.built !== false || claim.within === 'program';
  const program = hasProgram ? listRows(claim, 'program') : [];
  const scope = new ValueScope(instance.labels, claim.problem, recordRows(claim, 'labels'), program);
  const network = instanceNetwork(instance, scope);
  if (hasProgram) {
    const cost = scope.run();
    const entries = entryArcs(network, scope, listRows(claim, 'jacobian'));
    for (const reading of claim.subtraction || !scope.hasSigns
      ? (['signed'] as const)
      : (['signed', 'unsigned'] as const)) {
      checkJacobian(network, scope, entryMap(network, entries, scope, reading), reading);
    }
    checkCost(claim.cost, cost, 'the program');
  }
  return network;
}

export function checkCost(claimed: Cost, counted: Cost, what: string): void {
  const wrong = OBJECTIVES.toReversed().find((key) => claimed[key] !== counted[key]);
  if (wrong) throw new CheckError(`miscount: cost.${wrong} is ${claimed[wrong]}, but ${what} takes ${counted[wrong]}`);
}

/** A bound comes without its proof, so all that can be checked is that the solution does not contradict it. */
export function checkBound(count: number, { lowerBound, optimal }: Pick<Claim, 'lowerBound' | 'optimal'>): void {
  if (lowerBound === undefined) return;
  if (lowerBound > count) throw new CheckError(`the lower bound ${lowerBound} exceeds the count ${count}`);
  if (optimal && lowerBound < count) throw new CheckError(`${count} is called optimal, but the bound is ${lowerBound}`);
}

function replay(network: Network, { within, sequence, withoutRefill }: Claim): Cost {
  if (!sequence) throw new CheckError(`a solution within ${within} elimination needs its sequence`);
  if (within === 'vertex') return replayVertices(network, sequence as VertexStep[]);
  if (within === 'edge') return replayEdges(network, sequence as EdgeStep[], !withoutRefill);
  return replayFaces(network, sequence as FaceStep[], !withoutRefill);
}
