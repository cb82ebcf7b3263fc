// What is done to objects as wholes: listing, copying, making with `new`, and asking for their class.
import type { Literal } from '../../core/program.js';
import { FALSE, TRUE } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { holds } from './conversions.js';
import { refuse } from './limits.js';
import { getMember, hasMember, invoke, openOrder, ownKeys, setMember } from './members.js';
import type { State } from './state.js';
import { Callable, describe, HeapObject, type Value } from './values.js';

/** Visits the enumerable fields of an object, each under the condition that it is there. */
export function eachField(state: State, owner: Value, visit: (key: string, value: Value) => unknown): void {
  state.split(owner, (side) => {
    const [open, again] = [openOrder(state, side), () => void eachField(state, side, visit)];
    if (open !== undefined) return state.branch(open, again, again);
    for (const key of ownKeys(state, side))
      state.branch(
        side instanceof Argument ? TRUE : hasMember(state, side, key),
        () => void visit(key, getMember(state, side, key)),
      );
    return undefined;
  });
}

/** `Object.assign`, and spreading. An argument overrides the fields that it has, and supplies any others later. */
export function copyFields(state: State, target: Value, source: Value): void {
  state.split(source, (side) => {
    if (!(side instanceof Argument && side.kind !== 'an array' && target instanceof HeapObject))
      return void eachField(state, side, (key, value) => setMember(state, target, key, value));
    side.become('an object');
    const known = new Set(ownKeys(state, target));
    for (const key of new Set([...known, ...(side.isClosed || side.isWritten ? side.keys() : [])])) {
      const isThere = known.has(key) ? hasMember(state, side, key) : TRUE;
      state.branch(isThere, () => setMember(state, target, key, getMember(state, side, key)));
    }
    if (!side.isClosed) target.spread = { argument: side, after: known.size };
    return undefined;
  });
}

/** What an object with a method `valueOf` stands for in arithmetic. */
export function primitiveOf(state: State, value: Value): Value {
  const isCustom = value instanceof HeapObject && hasMember(state, value, 'valueOf', true) === TRUE;
  return isCustom ? invoke(state, getMember(state, value, 'valueOf'), [], value) : value;
}

/** `new`. The target is the class that `new` was applied to, of which the callee may be a parent. */
export function construct(state: State, callee: Value, args: Value[], target?: Callable): Value {
  return state.split(callee, (side) => {
    if (!(side instanceof Callable)) return refuse(`cannot construct ${describe(side)}`);
    const prototype = getMember(state, target ?? side, 'prototype');
    const made = side.construct ? side.construct(args, target ?? side) : state.object();
    if (made instanceof HeapObject && prototype instanceof HeapObject && (target || !side.construct))
      made.prototype = prototype;
    return side.construct ? made : resultOfNew(state, invoke(state, side, args, made), made);
  });
}

export function resultOfNew(state: State, returned: Value, made: Value): Value {
  return state.map(returned, (side) =>
    side instanceof HeapObject || (side instanceof Argument && !side.seemsScalar()) ? side : made,
  );
}

export function isInstance(state: State, value: Value, type: Value): Literal {
  const prototype = getMember(state, type, 'prototype');
  return holds(state, value, (side) => {
    if (side instanceof Argument) {
      side.isDoubted = true;
      const isOf =
        prototype === state.objectPrototype || (prototype === state.arrayPrototype && side.kind !== 'an object');
      return !side.seemsScalar() && isOf ? side.is(undefined) ^ 1 : FALSE;
    }
    describe(side);
    let parent = side instanceof HeapObject ? side.prototype : undefined;
    while (parent && parent !== prototype) parent = parent.prototype;
    return parent ? TRUE : FALSE;
  });
}
