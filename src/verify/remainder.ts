import type { Cost } from '../core/cost.js';
import { CheckError, InputError, quote } from '../core/errors.js';
import type { Problem } from '../core/options.js';
import type { Statement } from '../core/solution.js';
import { createGraph, type GraphData, type GraphInstance } from '../instance/graph.js';
import { isUnitLabel } from '../instance/label.js';
import { checkJacobian, graphMap } from './jacobian.js';
import { createNetwork } from './network.js';
import { Scope } from './scope.js';
import { checkBound, checkCost } from './solution.js';

/** The part of a scarcity result that can be checked, whoever made it. */
export interface RemainderClaim {
  readonly problem?: Problem;
  /** If false, the program may not divide. */
  readonly division?: boolean;
  readonly nonUnitEdges: number;
  readonly lowerBound?: number;
  readonly optimal?: boolean;
  /** Of the program. */
  readonly cost?: Cost;
  readonly vectors?: { readonly count: number; readonly multiplications: number };
  /** The names that the solver gave to edges, each with the index of its edge. */
  readonly labels?: Readonly<Record<string, number>>;
  readonly program: readonly Statement[];
  /** Its labels are ±1 or operands of the program. */
  readonly remainder: GraphData;
}

/**
 * Checks that the remainder has the inputs, outputs and Jacobian of the graph, and that the counts are right. Throws a
 * `CheckError` for the first fault.
 */
export function verifyRemainder(instance: GraphInstance, claim: RemainderClaim): void {
  const scope = new Scope(instance, claim.problem ?? 'oja', claim.labels);
  const network = createNetwork(instance, scope.edges);
  const cost = scope.run(claim.program, claim.division !== false);
  const graph = asGraph(claim.remainder);
  const values = claim.remainder.edges.map(([, , label], index) => {
    const place = `remainder.edges[${index}]`;
    if (label === undefined) throw new CheckError(`${place} has no label`);
    return scope.valueOf(label, place);
  });
  const remainder = createNetwork(graph, values);
  for (const role of ['inputs', 'outputs'] as const) {
    const [given, claimed] = [network[role], remainder[role]];
    const odd = [...given.keys(), ...claimed.keys()].find((name) => given.has(name) !== claimed.has(name));
    if (odd !== undefined) throw new CheckError(`the ${role} of the remainder and the graph differ in ${quote(odd)}`);
  }
  checkJacobian(network, graphMap(remainder, 'signed'), 'signed');

  const nonUnitEdges = claim.remainder.edges.filter(([, , label]) => !isUnitLabel(label)).length;
  checkCount('nonUnitEdges', claim.nonUnitEdges, nonUnitEdges);
  if (claim.cost) checkCost(claim.cost, cost, 'the program');
  if (claim.vectors) {
    const { count, multiplications } = claim.vectors;
    checkCount('vectors.multiplications', multiplications, cost.multiplications + count * nonUnitEdges);
  }
  checkBound(nonUnitEdges, claim);
}

function asGraph(remainder: GraphData): GraphInstance {
  try {
    return createGraph(remainder);
  } catch (error) {
    throw error instanceof InputError ? new CheckError(`remainder: ${error.message}`) : error;
  }
}

function checkCount(field: string, claimed: number, counted: number): void {
  if (claimed !== counted) throw new CheckError(`miscount: ${field} is ${claimed}, but the count is ${counted}`);
}
