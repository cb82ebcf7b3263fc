import { CheckError, quote } from '../errors.js';
import type { Entry } from '../solution.js';
import { add, multiply, randomElement } from './field.js';
import type { Network } from './network.js';
import type { Scope } from './scope.js';

/** Whether values are taken as written or with every sign erased. */
export type Reading = 'signed' | 'unsigned';

/** A matrix as a function: from a value for some inputs to a value for each output, both by name. */
export type LinearMap = (direction: ReadonlyMap<string, bigint>) => (output: string) => bigint;

/** The Jacobian of a graph, applied by one forward sweep. */
export function graphMap({ names, inputs, outputs, sorted }: Network, reading: Reading): LinearMap {
  return (direction) => {
    const tangent = new BigUint64Array(names.length);
    for (const [name, value] of direction) tangent[inputs.get(name) as number] = value;
    for (const { from, to, value } of sorted) tangent[to] = add(tangent[to], value[reading] * tangent[from]);
    return (output) => tangent[outputs.get(output) as number];
  };
}

/** The matrix whose entries a solution lists. */
export function entryMap(network: Network, scope: Scope, entries: readonly Entry[], reading: Reading): LinearMap {
  const seen = new Set<number>();
  const values = entries.map(([output, input, operand], index) => {
    const place = `jacobian[${index}]`;
    const row = network.outputs.get(output);
    const column = network.inputs.get(input);
    if (row === undefined) throw new CheckError(`${place}: ${quote(output)} is not an output`);
    if (column === undefined) throw new CheckError(`${place}: ${quote(input)} is not an input`);
    if (seen.add(row * network.names.length + column).size === index) {
      throw new CheckError(`${place}: the entry (${quote(output)}, ${quote(input)}) is listed twice`);
    }
    return scope.valueOf(operand, place)[reading];
  });
  return (direction) => {
    const image = new Map<string, bigint>();
    entries.forEach(([output, input], index) => {
      image.set(output, add(image.get(output) ?? 0n, multiply(values[index], direction.get(input) ?? 0n)));
    });
    return (output) => image.get(output) ?? 0n;
  };
}

/**
 * Compares a matrix with the Jacobian along one random direction (Freivalds), which takes one sweep whatever the number
 * of entries. A wrong row is then bisected down to its first wrong entry.
 */
export function checkJacobian(network: Network, claimed: LinearMap, reading: Reading): void {
  const jacobian = graphMap(network, reading);
  const inputs = [...network.inputs.keys()];
  const firstWrong = (outputs: readonly string[], columns: number) => {
    const direction = new Map(inputs.slice(0, columns).map((input) => [input, randomElement()]));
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
