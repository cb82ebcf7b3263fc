// The methods of strings, numbers and regular expressions. On constants they are JavaScript's own.
import { runInNewContext } from 'node:vm';
import { refuse, within } from '../limits.js';
import type { State } from '../state.js';
import { HeapObject, isPrimitive, type Primitive, type Value } from '../values.js';
import { constants, furnish, type Native } from './natives.js';

const METHODS = [
  ...['toLowerCase', 'toUpperCase', 'trim', 'charAt', 'charCodeAt', 'at', 'slice', 'substring', 'substr', 'split'],
  ...['indexOf', 'includes', 'startsWith', 'endsWith', 'replace', 'match', 'test'],
  ...['toString', 'toFixed', 'toPrecision', 'toExponential'],
];
/** A pattern may backtrack for ever, so a match has a time limit, and counts as many steps. */
const MATCH = { milliseconds: 2_000, steps: 10_000 };

export function furnishPrimitives(state: State): void {
  const native = (value: Value, name: string): Primitive | RegExp =>
    value instanceof HeapObject && value.imitates instanceof RegExp
      ? new RegExp(value.imitates)
      : constants([value], name)[0];

  const call = (name: string, receiver: Value, args: Value[]): Value => {
    const [self, ...rest] = [receiver, ...args].map((value) => native(value, name));
    const method = Object.getPrototypeOf(self)[name] ?? state.throw(`cannot call ${name} of a ${typeof self}`);
    if (self instanceof RegExp && (self.global || self.sticky))
      refuse('a pattern cannot keep its place between matches');
    const run = () => method.apply(self, rest);
    const isMatch = name === 'match' || [self, ...rest].some((value) => value instanceof RegExp);
    if (isMatch) state.spend(MATCH.steps);
    let result: Primitive | Primitive[];
    try {
      result = isMatch ? runInNewContext('run()', { run }, { timeout: MATCH.milliseconds }) : run();
    } catch (error) {
      return refuse(`${name} has failed: ${(error as Error).message}`);
    }
    if (typeof result === 'string') within(result.length, 'elements', 'characters in a string');
    return Array.isArray(result) ? state.list(result) : result;
  };

  const methodFor =
    (name: string): Native =>
    (args, receiver) =>
      state.map(receiver, (side) =>
        isPrimitive(side) || side instanceof HeapObject
          ? call(name, side, args)
          : state.unavailable('a string cannot depend on the arguments'),
      );
  furnish(state, state.primitivePrototype, {}, Object.fromEntries(METHODS.map((name) => [name, methodFor(name)])));
}
