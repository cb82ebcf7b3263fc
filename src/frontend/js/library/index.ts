// The part of JavaScript's standard library that numerical code uses.
import { refuse } from '../limits.js';
import { Scope } from '../scope.js';
import type { State } from '../state.js';
import { arrayClasses } from './arrays.js';
import { furnish, type Natives, nativeClass } from './natives.js';
import { numberGlobals } from './numbers.js';
import { objectGlobals } from './objects.js';
import { furnishPrimitives } from './text.js';

export function globalScope(state: State): Scope {
  furnishPrimitives(state);
  const errors = [Error, RangeError, TypeError].map((host) => {
    const prototype = state.object();
    return [host.name, nativeClass(state, host, prototype, () => state.object(prototype))];
  });
  const silent = ['log', 'info', 'warn', 'error', 'debug', 'assert', 'table'].map((name) => [name, () => undefined]);
  const globals: Natives = {
    undefined,
    ...numberGlobals(state),
    ...arrayClasses(state),
    ...objectGlobals(state),
    ...Object.fromEntries(errors),
    Date: nativeClass(state, Date, state.object(), () => refuse('dates are not supported')),
    console: furnish(state, state.object(), console, Object.fromEntries(silent)),
    JSON: furnish(state, state.object(), JSON, { stringify: () => state.unavailable('JSON is not supported') }),
    // Libraries name some members by these. They test for the function `Symbol` before they rely on it.
    Symbol: furnish(state, state.object(), Symbol, { iterator: 'Symbol.iterator', toStringTag: 'Symbol.toStringTag' }),
  };
  const scope = new Scope(state, undefined);
  const root = furnish(state, state.object(), {}, globals);
  for (const [name, cell] of root.cells) scope.variables.set(name, cell);
  scope.declare('globalThis', root);
  return scope;
}
