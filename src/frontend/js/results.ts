// The numbers of a result, in the order of `Object.values`. Where the sides of a branch return different data, their
// numbers are paired by position, or by name if one side lacks some fields. What a side lacks is NaN there.
import type { Literal } from '../../core/program.js';
import { Argument } from './arguments.js';
import { toNumber } from './conversions.js';
import { refuse, within } from './limits.js';
import { getMember, itemsOf, openOrder, ownKeys } from './members.js';
import { asCondition, isNumber, type State } from './state.js';
import { describe, Either, HeapObject, List, type Value } from './values.js';

/** A number, nothing, or data. Shared parts are shared here too, so a result is measured before it is written out. */
type ResultTree =
  | Literal
  | undefined
  | { readonly size: number; readonly keys?: readonly string[]; readonly parts: readonly ResultTree[] };

export function numbersOf(state: State, result: Value): Literal[] {
  const { ir } = state;
  const nothing = ir.constant(Number.NaN);

  const sides = (choice: Omit<Either, 'mayBe'>, read: (side: Value) => ResultTree): ResultTree => {
    const trees: ResultTree[] = [];
    const side = (value: Value) => () => void trees.push(read(state.narrow(value)));
    state.branch(choice.condition, side(choice.first), side(choice.second));
    return trees.length < 2 ? trees[0] : merge(choice.condition, trees[0], trees[1]);
  };

  const merge = (condition: Literal, first: ResultTree, second: ResultTree): ResultTree => {
    state.spend(1);
    if (first === second) return first;
    const [a, b] = [first, second].map((tree) => (typeof tree === 'object' ? tree : undefined));
    const larger = a && (!b || a.parts.length >= b.parts.length) ? a : b;
    if (!larger) return ir.select(condition, (first as Literal) ?? nothing, (second as Literal) ?? nothing);
    const isAlike = (tree: ResultTree) => {
      if (typeof tree !== 'object') return tree === undefined || tree === nothing;
      if (!tree.keys || !larger.keys) return tree.keys === larger.keys && tree.parts.length === larger.parts.length;
      return String(larger.keys.filter((key) => tree.keys?.includes(key))) === String(tree.keys);
    };
    if (isAlike(first) && isAlike(second)) {
      const part = (tree: typeof a, index: number) =>
        tree?.parts[tree.keys?.indexOf(larger.keys?.[index] as string) ?? index];
      return data(
        larger.parts.map((_, index) => merge(condition, part(a, index), part(b, index))),
        larger.keys,
      );
    }
    const [some, others] = [flatten(first), flatten(second)];
    if (some.length !== others.length) refuse('the length of an array depends on the arguments');
    return data(some.map((literal, index) => ir.select(condition, literal, others[index])));
  };

  /** A truth value counts as a number in an array, and is passed over as a field. */
  const treeOf = (value: Value, isElement: boolean, known = new Map<Value, ResultTree>()): ResultTree => {
    state.spend(1);
    if (value instanceof Either) return sides(value, (side) => treeOf(side, isElement));
    const isScalar = value instanceof Argument && value.seemsScalar();
    if (isScalar && value.type !== 'number' && !(isElement && value.type === 'boolean')) return undefined;
    if (isScalar || isNumber(value) || (isElement && asCondition(value) !== undefined)) return toNumber(state, value);
    if (describe(value) === 'a function' || !(value instanceof HeapObject || value instanceof Argument))
      return undefined;
    const condition = openOrder(state, value);
    if (condition !== undefined)
      return sides({ condition, first: value, second: value }, (side) => treeOf(side, false));
    if (!known.has(value)) known.set(value, dataOf(value, known));
    return known.get(value);
  };

  /** An argument that is changed and returned, or spread into the result, has the fields that the function uses. */
  const fieldsOf = (owner: HeapObject | Argument): string[] => {
    if (owner instanceof Argument) return owner.isWritten ? owner.keys() : ownKeys(state, owner);
    if (!owner.spread) return ownKeys(state, owner);
    return [...new Set([...owner.cells.keys()].toSpliced(owner.spread.after, 0, ...owner.spread.argument.keys()))];
  };

  const dataOf = (owner: HeapObject | Argument, known: Map<Value, ResultTree>): ResultTree => {
    if (owner instanceof HeapObject ? !(owner instanceof List) : owner.kind === 'an object') {
      const all = fieldsOf(owner);
      const fields = all.map((key) => ({ key, tree: treeOf(getMember(state, owner, key), false, known) }));
      const kept = fields.filter(({ tree }) => tree !== undefined);
      return data(
        kept.map(({ tree }) => tree),
        kept.map(({ key }) => key),
      );
    }
    if (owner instanceof List && owner.unlistable) refuse(owner.unlistable);
    // An argument that the function fills in is as long as the part that it uses.
    const filled = owner instanceof Argument && owner.isWritten ? { length: owner.length(true) } : undefined;
    const items = filled ? Array.from(filled, (_, index) => getMember(state, owner, index)) : itemsOf(state, owner);
    const gap = items.indexOf(undefined);
    if (gap >= 0 && state.depth === 0)
      refuse(`the function must return numbers, but element ${gap} of an array is undefined`);
    return data(items.map((item) => treeOf(item, true, known)));
  };

  /** A side that returns no numbers, as with `return null`, counts as one that throws. */
  const outermost = (value: Value): ResultTree => {
    if (value instanceof Either) return sides(value, outermost);
    const tree = treeOf(value, false);
    if (tree !== undefined && flatten(tree).length > 0) return tree;
    return state.throw(
      `the function must return numbers, but ${describe(value)}${tree === undefined ? '' : ' without any'} is returned`,
    );
  };
  return flatten(outermost(result));
}

function data(parts: ResultTree[], keys?: readonly string[]): ResultTree {
  const size = parts.reduce((sum: number, part) => sum + (typeof part === 'object' ? Math.max(1, part.size) : 1), 0);
  within(size, 'elements', 'numbers in the result');
  return { size, keys, parts };
}

function flatten(tree: ResultTree, literals: Literal[] = []): Literal[] {
  if (typeof tree === 'number') literals.push(tree);
  else for (const part of tree?.parts ?? []) flatten(part, literals);
  return literals;
}
