import { CheckError, quote } from '../core/errors.js';
import type { Entry } from '../core/solution.js';
import { add, randomElement } from './field.js';
import type { Arc, Network } from './network.js';
import type { Scope } from './scope.js';

/** Whether values are taken as written or with every sign erased. */
export type Reading = 'signed' | 'unsigned';

type Direction = readonly (readonly [input: string, value: bigint])[];

/** A matrix as a function: from a value for some inputs to a value for each output, both by name. */
export type LinearMap = (direction: Direction) => (output: string) => bigint;

/** The Jacobian of a graph, applied by one forward sweep. */
export function graphMap(network: Network, reading: Reading): LinearMap {
  return (direction) => {
    const tangent = byVertex(network, direction);
    for (const { from, to, value } of network.sorted) tangent[to] = add(tangent[to], value[reading] * tangent[from]);
    return (output) => tangent[network.outputs.get(output) as number];
  };
}

/** The entries that a solution lists, each as an arc from its input to its output. */
export function entryArcs(network: Network, scope: Scope, entries: readonly Entry[]): Arc[] {
  const seen = new Set<number>();
  return entries.map(([output, input, operand], index) => {
    const place = `jacobian[${index}]`;
    const to = network.outputs.get(output);
    const from = network.inputs.get(input);
    if (to === undefined) throw new CheckError(`${place}: ${quote(output)} is not an output`);
    if (from === undefined) throw new CheckError(`${place}: ${quote(input)} is not an input`);
    if (seen.add(to * network.names.length + from).size === index) {
      throw new CheckError(`${place}: the entry (${quote(output)}, ${quote(input)}) is listed twice`);
    }
    return { index, from, to, value: scope.valueOf(operand, place) };
  });
}

export function entryMap(network: Network, entries: readonly Arc[], reading: Reading): LinearMap {
  return (direction) => {
    const vector = byVertex(network, direction);
    const image = new BigUint64Array(vector.length);
    for (const { from, to, value } of entries) image[to] = add(image[to], value[reading] * vector[from]);
    return (output) => image[network.outputs.get(output) as number];
  };
}

function byVertex({ names, inputs }: Network, direction: Direction): BigUint64Array {
  const vector = new BigUint64Array(names.length);
  for (const [name, value] of direction) vector[inputs.get(name) as number] = value;
  return vector;
}

/**
 * Compares a matrix with the Jacobian along one random direction (Freivalds), which takes one sweep whatever the number
 * of entries. A wrong row is then bisected down to its first wrong entry.
 */
export function checkJacobian(network: Network, claimed: LinearMap, reading: Reading): void {
  const jacobian = graphMap(network, reading);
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
