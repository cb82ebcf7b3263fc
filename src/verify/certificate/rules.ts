import type { Objective, Problem } from '../../core/options.js';
import type { GraphInstance } from '../../instance/graph.js';
import type { Instance } from '../../instance/instance.js';
import { blockRules } from './blocks.js';
import { checkParts } from './combinatorial.js';
import { checkElimination, checkSums, edgeSteps, faceSteps } from './eliminations.js';
import { checkDeviations, checkFooling } from './exchanges.js';
import { readGraph } from './graph.js';
import { checkMonotone, checkRanks, readEntries } from './programs.js';
import type { ProofReader } from './reader.js';
import { checkSweeps } from './sweeps.js';
import { checkOrders } from './vertex-orders.js';

/** What a lower bound speaks of. */
export interface ProofScope {
  readonly problem: string;
  readonly minimize: Objective;
  readonly within: string;
  readonly subtraction: boolean;
  readonly tape?: number;
}

/** Rules by name. Each reads the lines of one section, and returns the bound that they prove on the count. */
type ProofRules = Readonly<Record<string, (count: Objective) => number>>;

/** The rules that hold in a scope. There are no others, so none can be used outside its space. */
export function rulesFor(instance: Instance, scope: ProofScope, proof: ProofReader): ProofRules {
  switch (instance.kind) {
    case 'graph':
      return graphRules(instance, scope, proof);
    case 'blocks':
      return blockRules(instance, scope.tape, proof);
    default:
      return {
        parts: (count) => (count === 'total' ? checkParts(instance, proof) : proof.fail('only the total is counted')),
      };
  }
}

/** Each space lies within the one before it, and inherits its rules. */
function graphRules(instance: GraphInstance, { problem, within, subtraction }: ProofScope, proof: ProofReader) {
  const graph = readGraph(instance, problem as Problem, proof);
  const programs: ProofRules = {
    sweeps: (count) => checkSweeps(graph, count, within === 'program' && subtraction, proof),
    ranks: (count) => checkRanks(readEntries(graph, proof), count, proof),
  };
  if (within === 'program' && subtraction) return programs;
  const monotone: ProofRules = {
    ...programs,
    monotone: (count) => checkMonotone(readEntries(graph, proof), count, proof),
    fooling: (count) => checkFooling(readEntries(graph, proof), count, proof),
    deviations: (count) => checkDeviations(readEntries(graph, proof), count, proof),
  };
  if (within === 'program') return monotone;
  const faces: ProofRules = {
    ...monotone,
    sums: (count) => checkSums(graph, count, proof),
    faces: (count) => checkElimination(graph, faceSteps, count, proof),
  };
  if (within === 'face') return faces;
  const edges: ProofRules = { ...faces, edges: (count) => checkElimination(graph, edgeSteps, count, proof) };
  if (within === 'edge') return edges;
  return { ...edges, orders: (count) => checkOrders(graph, proof, count) } satisfies ProofRules;
}
