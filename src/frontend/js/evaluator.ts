// Unrolls expressions and patterns.
import type * as ast from '@babel/types';
import type { Literal } from '../../core/program.js';
import { TRUE } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { numeric, toCondition, typeOf } from './conversions.js';
import { equal, isNullish } from './equality.js';
import { Refusal, refuse, Thrown, unsupported } from './limits.js';
import {
  append,
  getMember,
  getMethod,
  getOwn,
  hasMember,
  indexesOf,
  invoke,
  itemsOf,
  setMember,
  setOwn,
  sizeOf,
} from './members.js';
import { construct, copyFields, isInstance, primitiveOf } from './objects.js';
import { binary, unary } from './operators.js';
import type { Scope } from './scope.js';
import type { State } from './state.js';
import { ABSENT, Accessor, describe, HeapObject, isPrimitive, PENDING, Unavailable, type Value } from './values.js';

/** Gives a name its value, by declaring it or by assigning to it. */
export type Binder = (name: string, value: Value) => void;

interface Reference {
  get(): Value;
  set(value: Value): void;
}

/** Hidden variables: the constructor that `super()` calls, and the object in which `super.x` is looked up. */
export const SUPER_CALL = 'super()';
export const SUPER_HOME = 'super.';

export class Evaluator {
  constructor(
    private readonly state: State,
    /** Makes a function or a class. */
    private readonly define: (node: ast.Function | ast.Class, scope: Scope) => Value,
  ) {}

  evaluate(node: ast.Node, scope: Scope): Value {
    const { state } = this;
    const outer = state.place;
    state.place = node;
    state.spend(1);
    const value = this.dispatch(node, scope);
    state.place = outer;
    return value;
  }

  /** A value to be stored. A file may define much that the function does not use, so while it loads, none is refused. */
  evaluateStored(node: ast.Node, scope: Scope): Value {
    const { state } = this;
    if (!state.isLoading) return this.evaluate(node, scope);
    const restore = state.checkpoint();
    try {
      return this.evaluate(node, scope);
    } catch (error) {
      if (!(error instanceof Refusal) || error instanceof Thrown) throw error;
      return new Unavailable(restore(error));
    }
  }

  /** Takes a value apart as a pattern says. */
  bind(pattern: ast.Node, value: Value, scope: Scope, binder: Binder): void {
    const { state } = this;
    const bind = (part: ast.Node, item: Value) => this.bind(part, item, scope, binder);
    const member = (key: Value) => (value instanceof Unavailable ? value : getMember(state, value, key));
    state.spend(1);
    if (pattern.type === 'Identifier') {
      binder(pattern.name, value);
    } else if (pattern.type === 'AssignmentPattern') {
      const preset = () => this.evaluate(pattern.right, scope);
      const given = () => state.map(value, (side) => (side === undefined ? PENDING : side));
      bind(
        pattern.left,
        value instanceof Unavailable ? value : state.branch(equal(state, value, undefined), preset, given),
      );
    } else if (pattern.type === 'ArrayPattern') {
      state.split(
        value,
        (side) => void (side instanceof Argument || side instanceof Unavailable || sizeOf(state, side)),
      );
      for (const [index, element] of pattern.elements.entries()) {
        if (element?.type === 'RestElement') bind(element.argument, state.list(itemsOf(state, value).slice(index)));
        else if (element) bind(element, member(index));
      }
    } else if (pattern.type === 'ObjectPattern') {
      const taken: string[] = [];
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') {
          const rest = state.object();
          copyFields(state, rest, value);
          for (const key of taken) setOwn(state, rest, key, ABSENT);
          bind(property.argument, rest);
        } else {
          const key = this.key(property.key, property.computed, scope);
          if (pattern.properties.at(-1)?.type === 'RestElement') taken.push(constantKey(key));
          bind(property.value, member(key));
        }
      }
    } else {
      this.reference(pattern, scope).set(value);
    }
  }

  key(node: ast.Node, computed: boolean | null | undefined, scope: Scope): Value {
    if (node.type === 'PrivateName') return `#${node.id.name}`;
    return !computed && node.type === 'Identifier' ? node.name : this.evaluate(node, scope);
  }

  /** A method, or an accessor that joins the one that the owner may have under its key. */
  method(
    node: ast.ObjectMethod | ast.ClassMethod | ast.ClassPrivateMethod,
    owner: HeapObject,
    key: string,
    scope: Scope,
  ): Value {
    const method = this.define(node, scope);
    const known = getOwn(this.state, owner, key);
    const { get, set } = known instanceof Accessor ? known : new Accessor(undefined, undefined);
    return node.kind === 'get' ? new Accessor(method, set) : node.kind === 'set' ? new Accessor(get, method) : method;
  }

  private dispatch(node: ast.Node, scope: Scope): Value {
    const { state } = this;
    switch (node.type) {
      case 'Identifier':
        return scope.read(node.name);
      case 'NumericLiteral':
      case 'BooleanLiteral':
      case 'StringLiteral':
        return node.value;
      case 'MemberExpression': {
        const owner = this.evaluate(node.object, scope);
        const receiver = node.object.type === 'Super' ? scope.read('this') : owner;
        return getMember(state, owner, this.key(node.property, node.computed, scope), receiver);
      }
      case 'BinaryExpression':
        return this.chain(node, scope);
      case 'AssignmentExpression':
        return this.assign(node, scope);
      case 'CallExpression':
        return this.call(node, scope);
      case 'UpdateExpression': {
        const target = this.reference(node.argument, scope);
        const before = numeric(state, target.get());
        const after = binary(state, node.operator[0], before, 1);
        target.set(after);
        return node.prefix ? after : before;
      }
      case 'UnaryExpression':
        if (node.operator === 'typeof') return this.typeOf(node.argument, scope);
        if (node.operator === 'delete') return this.delete(node.argument, scope);
        if (node.operator === '!') return unary(state, '!', this.evaluate(node.argument, scope));
        return unary(state, node.operator, primitiveOf(state, this.evaluate(node.argument, scope)));
      case 'LogicalExpression':
        return this.logical(node.operator, this.evaluate(node.left, scope), () => this.evaluate(node.right, scope));
      case 'ConditionalExpression':
        return state.branch(
          toCondition(state, this.evaluate(node.test, scope)),
          () => this.evaluate(node.consequent, scope),
          () => this.evaluate(node.alternate, scope),
        );
      case 'ArrayExpression':
        return this.array(node.elements, scope);
      case 'ObjectExpression':
        return this.object(node, scope);
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'ClassExpression':
      case 'ClassDeclaration':
        return this.define(node, scope);
      case 'NewExpression':
        return construct(state, this.evaluate(node.callee, scope), this.spread(node.arguments, scope));
      case 'OptionalMemberExpression':
      case 'OptionalCallExpression':
        return this.link(node, scope, false, (value) => value);
      case 'NullLiteral':
        return null;
      case 'RegExpLiteral':
        return Object.assign(state.object(state.primitivePrototype), { imitates: patternOf(node) });
      case 'ThisExpression':
        return scope.read('this');
      case 'Super':
        return scope.read(SUPER_HOME);
      case 'SequenceExpression':
        return node.expressions.map((part) => this.evaluate(part, scope)).at(-1);
      case 'TemplateLiteral':
        return node.quasis.reduce((text: Value, { value, tail }, index) => {
          const longer = binary(state, '+', text, value.cooked);
          return tail ? longer : binary(state, '+', longer, this.evaluate(node.expressions[index], scope));
        }, '');
      case 'MetaProperty':
        return node.meta.name === 'import' ? state.object() : unsupported(node);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
      case 'TSInstantiationExpression':
        return this.evaluate(node.expression, scope);
      default:
        return unsupported(node);
    }
  }

  /** A long sum is a tree that leans to the left, so that side is walked without recursion. */
  private chain(node: ast.BinaryExpression, scope: Scope): Value {
    const { state } = this;
    const spine: ast.BinaryExpression[] = [];
    let first: ast.Node = node;
    for (; first.type === 'BinaryExpression'; first = first.left) spine.push(first);
    let value = this.operand(first, spine[spine.length - 1].right, scope);
    for (const link of spine.reverse()) {
      const right = this.operand(link.right, link.left, scope);
      state.place = link;
      if (link.operator === 'in') value = state.condition(hasMember(state, right, value, true));
      else if (link.operator === 'instanceof') value = state.condition(isInstance(state, value, right));
      else if (/^[=!]/.test(link.operator)) value = binary(state, link.operator, value, right);
      else value = binary(state, link.operator, primitiveOf(state, value), primitiveOf(state, right));
    }
    return value;
  }

  private operand(node: ast.Node, other: ast.Node, scope: Scope): Value {
    const isTypeTest = other.type === 'StringLiteral' && node.type === 'UnaryExpression' && node.operator === 'typeof';
    return isTypeTest ? this.typeOf(node.argument, scope, other.value) : this.evaluate(node, scope);
  }

  private typeOf(node: ast.Node, scope: Scope, expected?: string): Value {
    if (node.type === 'Identifier' && !scope.find(node.name)) return 'undefined';
    return typeOf(this.state, this.evaluate(node, scope), expected);
  }

  private delete(node: ast.Node, scope: Scope): Value {
    if (node.type !== 'MemberExpression') unsupported(node);
    const [owner, key] = [this.evaluate(node.object, scope), this.key(node.property, node.computed, scope)];
    return this.state.split(owner, (side) => {
      if (!(side instanceof HeapObject) || side.spread) refuse(`cannot delete a field of ${describe(side)}`);
      if (getOwn(this.state, side, typeof key === 'number' ? key : constantKey(key)) !== ABSENT)
        setOwn(this.state, side, key as number | string, ABSENT);
      return true;
    });
  }

  private logical(operator: string, left: Value, right: () => Value): Value {
    const { state } = this;
    const isKept = (side: Value) =>
      operator === '??' ? side !== undefined && side !== null : Boolean(side) === (operator === '||');
    const kept = () => state.map(left, (side) => (isPrimitive(side) && !isKept(side) ? PENDING : side));
    const goesOn = operator === '??' ? isNullish(state, left) : toCondition(state, left) ^ Number(operator === '||');
    return state.branch(goesOn, right, kept);
  }

  private assign({ operator, left, right }: ast.AssignmentExpression, scope: Scope): Value {
    if (left.type === 'ArrayPattern' || left.type === 'ObjectPattern') {
      const value = this.evaluate(right, scope);
      this.bind(left, value, scope, (name, item) => scope.assign(name, item));
      return value;
    }
    const target = this.reference(left, scope);
    const store = (value: Value) => {
      target.set(value);
      return value;
    };
    if (operator === '=') return store(this.evaluateStored(right, scope));
    const operation = operator.slice(0, -1);
    if (operation === '&&' || operation === '||' || operation === '??')
      return this.logical(operation, target.get(), () => store(this.evaluate(right, scope)));
    return store(binary(this.state, operation, target.get(), primitiveOf(this.state, this.evaluate(right, scope))));
  }

  private reference(node: ast.Node, scope: Scope): Reference {
    const { state } = this;
    if (node.type === 'TSNonNullExpression' || node.type === 'TSAsExpression')
      return this.reference(node.expression, scope);
    if (node.type === 'Identifier')
      return { get: () => scope.read(node.name), set: (value) => scope.assign(node.name, value) };
    if (node.type !== 'MemberExpression' || node.object.type === 'Super') unsupported(node);
    const owner = this.evaluate(node.object, scope);
    const key = this.key(node.property, node.computed, scope);
    // What is unavailable stays so, whatever is added to it.
    const set = (value: Value) => owner instanceof Unavailable || setMember(state, owner, key, value);
    return { get: () => getMember(state, owner, key), set };
  }

  private spread(nodes: readonly ast.Node[], scope: Scope): Value[] {
    const items: Value[] = [];
    for (const node of nodes) {
      if (node.type !== 'SpreadElement') items.push(this.evaluate(node, scope));
      else for (const item of itemsOf(this.state, this.evaluate(node.argument, scope))) items.push(item);
    }
    return items;
  }

  private array(nodes: readonly (ast.Node | null)[], scope: Scope): Value {
    const { state } = this;
    const item = (node: ast.Node | null) => (node ? this.evaluate(node, scope) : ABSENT);
    if (!nodes.some((node) => node?.type === 'SpreadElement')) return state.list(nodes.map(item));
    // Each item comes with the condition that it is there.
    const items = nodes.flatMap((node): [Literal, Value][] => {
      if (node?.type !== 'SpreadElement') return [[TRUE, item(node)]];
      const source = this.evaluate(node.argument, scope);
      const length = sizeOf(state, source);
      return indexesOf(state, source).map((index) => [
        toCondition(state, binary(state, '<', index, length)),
        getMember(state, source, index),
      ]);
    });
    if (items.every(([isThere]) => isThere === TRUE)) return state.list(items.map(([, value]) => value));
    const list = state.list([]);
    for (const [isThere, value] of items) state.branch(isThere, () => append(state, list, state.narrow(value)));
    return list;
  }

  private object({ properties }: ast.ObjectExpression, scope: Scope): HeapObject {
    const { state } = this;
    const object = state.object();
    for (const property of properties) {
      if (property.type === 'SpreadElement') {
        copyFields(state, object, this.evaluate(property.argument, scope));
        continue;
      }
      const key = constantKey(this.key(property.key, property.computed, scope));
      if (key === '__proto__' && !property.computed && !('shorthand' in property && property.shorthand)) {
        const parent = property.type === 'ObjectProperty' ? this.evaluate(property.value, scope) : undefined;
        object.prototype = parent instanceof HeapObject ? parent : undefined;
      } else if (property.type === 'ObjectMethod')
        setOwn(state, object, key, this.method(property, object, key, scope));
      else setOwn(state, object, key, this.evaluateStored(property.value, scope));
    }
    return object;
  }

  private call({ callee, arguments: nodes }: ast.CallExpression, scope: Scope): Value {
    const { state } = this;
    if (callee.type === 'Super') return invoke(state, scope.read(SUPER_CALL), this.spread(nodes, scope));
    return this.link(callee, scope, true, (method, owner) => invoke(state, method, this.spread(nodes, scope), owner));
  }

  /** Hands a link of a chain such as `a?.b.c()`, and its owner, to the rest of the chain, unless a `?.` cuts that short. */
  private link(node: ast.Node, scope: Scope, isCalled: boolean, rest: (value: Value, owner?: Value) => Value): Value {
    const { state } = this;
    const unlessNullish = (value: Value, next: () => Value) =>
      'optional' in node && node.optional ? state.branch(isNullish(state, value) ^ 1, next) : next();
    if (node.type === 'TSNonNullExpression') return this.link(node.expression, scope, isCalled, rest);
    if (node.type === 'OptionalCallExpression') {
      return this.link(node.callee, scope, true, (method, owner) =>
        unlessNullish(method, () =>
          rest(invoke(state, state.narrow(method), this.spread(node.arguments, scope), owner)),
        ),
      );
    }
    if (node.type !== 'OptionalMemberExpression' && !(node.type === 'MemberExpression' && isCalled))
      return rest(this.evaluate(node, scope));
    const read = (owner: Value) =>
      unlessNullish(owner, () => {
        const key = this.key(node.property, node.computed, scope);
        const member = (isCalled ? getMethod : getMember)(state, owner, key);
        return rest(member, node.object.type === 'Super' ? scope.read('this') : state.narrow(owner));
      });
    return node.type === 'MemberExpression'
      ? read(this.evaluate(node.object, scope))
      : this.link(node.object, scope, false, read);
  }
}

function patternOf({ pattern, flags }: ast.RegExpLiteral): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return refuse('this regular expression is not valid');
  }
}

export function constantKey(key: Value): string {
  return isPrimitive(key) ? String(key) : refuse(`this key must be a constant, not ${describe(key)}`);
}
