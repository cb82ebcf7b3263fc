import type { Cost } from '../core/cost.js';
import { CheckError, quote } from '../core/errors.js';
import { listAt } from '../core/fields.js';
import type { Problem } from '../core/options.js';
import { listRows, recordRows } from '../core/rows.js';
import type { Statement } from '../core/solution.js';
import type { GraphData, GraphInstance } from '../instance/graph.js';
import { edgesLeftBy } from './elimination.js';
import { checkJacobian, graphMap } from './jacobian.js';
import { dataNetwork, instanceNetwork, type Network } from './network.js';
import { bareName, ONE } from './operand.js';
import { ValueScope } from './scope.js';
import { checkBound, checkCost } from './solution.js';

/** The part of a scarcity result that can be checked, whoever made it. */
export interface RemainderClaim {
  readonly problem?: Problem;
  /** The remainder is what the elimination of the vertices in `sequence` leaves. */
  readonly within?: 'vertex';
  readonly sequence?: readonly string[];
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
  const scope = new ValueScope(
    instance.labels,
    claim.problem ?? 'oja',
    recordRows(claim, 'labels'),
    listRows(claim, 'program'),
  );
  const network = instanceNetwork(instance, scope);
  const cost = scope.run(claim.division !== false);
  const { remainder, nonUnitEdges } = readRemainder(claim.remainder, scope);
  for (const role of ['inputs', 'outputs'] as const) {
    const [given, claimed] = [network[role], remainder[role]];
    const odd = [...given.keys(), ...claimed.keys()].find((name) => given.has(name) !== claimed.has(name));
    if (odd !== undefined) throw new CheckError(`the ${role} of the remainder and the graph differ in ${quote(odd)}`);
  }
  checkJacobian(network, scope, graphMap(remainder, scope, 'signed'), 'signed');

  checkCount('nonUnitEdges', claim.nonUnitEdges, nonUnitEdges);
  if (claim.within) {
    if (!claim.sequence) throw new CheckError('a remainder within vertex elimination needs its sequence');
    checkCount('nonUnitEdges', nonUnitEdges, edgesLeftBy(network, claim.sequence), 'the sequence leaves');
  }
  if (claim.cost) checkCost(claim.cost, cost, 'the program');
  if (claim.vectors) {
    const { count, multiplications } = claim.vectors;
    checkCount('vectors.multiplications', multiplications, cost.multiplications + count * nonUnitEdges);
  }
  checkBound(nonUnitEdges, claim);
}

function readRemainder(data: GraphData, scope: ValueScope): { remainder: Network; nonUnitEdges: number } {
  let nonUnitEdges = 0;
  const labels = listAt(data.edges, 'remainder.edges').map((edge, index) => {
    const label = Array.isArray(edge) && edge.length === 3 ? edge[2] : undefined;
    if (typeof label !== 'string' && typeof label !== 'number') {
      throw new CheckError(`remainder.edges[${index}] has no label`);
    }
    if (bareName(label) !== ONE) nonUnitEdges++;
    return scope.resolve(label, 'remainder.edges', index);
  });
  return { remainder: dataNetwork(data, new Int32Array(labels), scope), nonUnitEdges };
}

function checkCount(field: string, claimed: number, counted: number, what = 'the count is'): void {
  if (claimed !== counted) throw new CheckError(`miscount: ${field} is ${claimed}, but ${what} ${counted}`);
}
