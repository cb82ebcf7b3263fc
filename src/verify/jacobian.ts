import { CheckError, quote } from '../core/errors.js';
import { forEachRow, type Rows } from '../core/rows.js';
import type { Entry } from '../core/solution.js';
import { add, multiply, randomElement } from './field.js';
import type { Arcs, Network } from './network.js';
import { faultAt, type Reading, type ValueScope } from './scope.js';

type NamedVector = readonly (readonly [input: string, value: number])[];

/** A matrix as a function: from a value for some inputs to a value for each output, both by name. */
export type LinearMap = (direction: NamedVector) => (output: string) => number;

/** The Jacobian of a graph, applied by one forward sweep. */
export function graphMap(network: Network, scope: ValueScope, reading: Reading): LinearMap {
  const { from, to, labels, sorted, outputs } = network;
  return (direction) => {
    const tangent = byVertex(network, direction);
    for (let i = 0; i < sorted.length; i++) {
      const edge = sorted[i];
      tangent[to[edge]] = add(tangent[to[edge]], multiply(scope.valueOf(labels[edge], reading), tangent[from[edge]]));
    }
    return (output) => tangent[outputs.get(output) as number];
  };
}

/** The entries that a solution lists, each as an arc from its input to its output. */
export function entryArcs(network: Network, scope: ValueScope, entries: Rows<Entry>): Arcs {
  const [from, to, labels, previous] = [0, 0, 0, 0].map(() => new Int32Array(entries.length));
  const latest = new Int32Array(network.names.length).fill(-1);
  forEachRow(entries, ([output, input, operand], index) => {
    const row = network.outputs.get(output);
    const column = network.inputs.get(input);
    if (row === undefined) throw faultAt('jacobian', index, `${quote(output)} is not an output`);
    if (column === undefined) throw faultAt('jacobian', index, `${quote(input)} is not an input`);
    from[index] = column;
    to[index] = row;
    labels[index] = scope.resolve(operand, 'jacobian', index);
    previous[index] = latest[row];
    latest[row] = index;
  });

  // Row by row, and backwards in each: a column that was just seen is listed twice.
  const seenAt = new Int32Array(network.names.length).fill(-1);
  for (const row of network.outputs.values()) {
    for (let index = latest[row]; index >= 0; index = previous[index]) {
      const later = seenAt[from[index]];
      if (later >= 0 && to[later] === row) {
        const [output, input] = [row, from[index]].map((vertex) => quote(network.names[vertex]));
        throw faultAt('jacobian', later, `the entry (${output}, ${input}) is listed twice`);
      }
      seenAt[from[index]] = index;
    }
  }
  return { from, to, labels };
}

export function entryMap(network: Network, { from, to, labels }: Arcs, scope: ValueScope, reading: Reading): LinearMap {
  return (direction) => {
    const vector = byVertex(network, direction);
    const image = new Float64Array(vector.length);
    for (let i = 0; i < from.length; i++) {
      image[to[i]] = add(image[to[i]], multiply(scope.valueOf(labels[i], reading), vector[from[i]]));
    }
    return (output) => image[network.outputs.get(output) as number];
  };
}

function byVertex({ names, inputs }: Network, direction: NamedVector): Float64Array {
  const vector = new Float64Array(names.length);
  for (const [name, value] of direction) vector[inputs.get(name) as number] = value;
  return vector;
}

/**
 * Compares a matrix with the Jacobian along one random direction (Freivalds), which takes one sweep whatever the number
 * of entries. A wrong row is then bisected down to its first wrong entry.
 */
export function checkJacobian(network: Network, scope: ValueScope, claimed: LinearMap, reading: Reading): void {
  const jacobian = graphMap(network, scope, reading);
  const inputs = [...network.inputs.keys()];
  const firstWrong = (outputs: readonly string[], columns: number) => {
    const direction = inputs.slice(0, columns).map((input) => [input, randomElement()] as const);
    const [expected, actual] = [jacobian(direction), claimed(direction)];
    return outputs.find((output) => expected(output) !== actual(output));
  };

  const output = firstWrong([...network.outputs.keys()], inputs.length);
  if (output === undefined) return;
  let [right, wrong] = [0, inputs.length];
  while (wrong - right > 1) {
    const middle = (right + wrong) >> 1;
    if (firstWrong([output], middle) === undefined) right = middle;
    else wrong = middle;
  }
  const fault = reading === 'signed' ? 'is wrong' : 'relies on terms that cancel, which needs --subtraction';
  throw new CheckError(`the entry (${quote(output)}, ${quote(inputs[right])}) ${fault}`);
}
