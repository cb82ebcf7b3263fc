// Unrolls expressions. Constants are computed, and whatever depends on the arguments is recorded.
import type * as ast from '@babel/types';
import { Argument } from './arguments.js';
import { ARRAY_METHODS } from './library.js';
import { refuse } from './limits.js';
import { getMember, invoke, itemsOf, type Key, keysOf, lengthOf, lookUp, setMember, toKey } from './members.js';
import { binary, toCondition, unary } from './operators.js';
import type { Scope } from './scope.js';
import type { State } from './state.js';
import { type Callable, Fields, List, Real, type Value } from './values.js';

/** Gives a name its value, by declaring it or by assigning to it. */
export type Binder = (name: string, value: Value) => void;

interface Reference {
  get(): Value;
  set(value: Value): void;
}

export class Evaluator {
  constructor(
    private readonly state: State,
    private readonly close: (node: ast.Function, scope: Scope) => Callable,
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

  /** Takes a value apart as a pattern says. */
  bind(pattern: ast.Node, value: Value, scope: Scope, binder: Binder): void {
    const { state } = this;
    const bind = (part: ast.Node, item: Value) => this.bind(part, item, scope, binder);
    state.spend(1);
    if (pattern.type === 'Identifier') {
      binder(pattern.name, value);
    } else if (pattern.type === 'AssignmentPattern') {
      const preset = () => this.evaluate(pattern.right, scope);
      bind(
        pattern.left,
        state.split(value, (side) => (side === undefined ? preset() : side)),
      );
    } else if (pattern.type === 'ArrayPattern') {
      if (!(value instanceof Argument)) lengthOf(state, value);
      const items = pattern.elements.map((element, index) =>
        element?.type === 'RestElement'
          ? state.list(itemsOf(state, value).slice(index))
          : getMember(state, value, index),
      );
      for (const [index, element] of pattern.elements.entries()) {
        if (element) bind(element.type === 'RestElement' ? element.argument : element, items[index]);
      }
    } else if (pattern.type === 'ObjectPattern') {
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') unsupported(state, property);
        bind(property.value, getMember(state, value, this.key(property.key, property.computed, scope)));
      }
    } else {
      this.reference(pattern, scope).set(value);
    }
  }

  private dispatch(node: ast.Node, scope: Scope): Value {
    const { state } = this;
    const evaluate = (child: ast.Node) => this.evaluate(child, scope);
    switch (node.type) {
      case 'NumericLiteral':
      case 'BooleanLiteral':
      case 'StringLiteral':
        return node.value;
      case 'NullLiteral':
        return null;
      case 'Identifier':
        return scope.read(node.name);
      case 'ThisExpression':
        return scope.read('this');
      case 'MemberExpression':
        return this.member(node, scope);
      case 'UnaryExpression':
        return unary(state, node.operator, evaluate(node.argument));
      case 'BinaryExpression':
        return this.chain(node, scope);
      case 'LogicalExpression':
        return this.logical(node.operator, evaluate(node.left), () => evaluate(node.right));
      case 'ConditionalExpression':
        return state.branch(
          toCondition(state, evaluate(node.test)),
          () => evaluate(node.consequent),
          () => evaluate(node.alternate),
        );
      case 'AssignmentExpression':
        return this.assign(node, scope);
      case 'UpdateExpression': {
        const target = this.reference(node.argument, scope);
        const before = target.get();
        const after = binary(state, node.operator[0], before, 1);
        target.set(after);
        return node.prefix ? after : before;
      }
      case 'SequenceExpression':
        return node.expressions.map(evaluate).at(-1);
      case 'ArrayExpression':
        return state.list(this.spread(node.elements, scope));
      case 'ObjectExpression':
        return this.object(node, scope);
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'ObjectMethod':
        return this.close(node, scope);
      case 'CallExpression':
      case 'NewExpression':
        return this.call(node, scope);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
        return evaluate(node.expression);
      default:
        return unsupported(state, node);
    }
  }

  private member({ object, property, computed }: ast.MemberExpression, scope: Scope): Value {
    const owner = this.evaluate(object, scope);
    if (!computed) return getMember(this.state, owner, this.key(property, false, scope));
    const index = this.evaluate(property, scope);
    return index instanceof Real ? lookUp(this.state, owner, index) : getMember(this.state, owner, toKey(index));
  }

  /** A long sum is a tree that leans to the left, so that side is walked without recursion. */
  private chain(node: ast.BinaryExpression, scope: Scope): Value {
    const spine: ast.BinaryExpression[] = [];
    let first: ast.Node = node;
    for (; first.type === 'BinaryExpression'; first = first.left) spine.push(first);
    let value = this.evaluate(first, scope);
    for (const link of spine.reverse()) {
      this.state.place = link;
      value = binary(this.state, link.operator, value, this.evaluate(link.right, scope));
    }
    return value;
  }

  private logical(operator: string, left: Value, right: () => Value): Value {
    const { state } = this;
    if (operator === '??') return state.split(left, (side) => side ?? right());
    return state.branch(toCondition(state, left) ^ Number(operator === '||'), right, () => left);
  }

  private assign({ operator, left, right }: ast.AssignmentExpression, scope: Scope): Value {
    if (left.type === 'ArrayPattern' || left.type === 'ObjectPattern') {
      const value = this.evaluate(right, scope);
      this.bind(left, value, scope, (name, item) => scope.assign(name, item));
      return value;
    }
    const target = this.reference(left, scope);
    const operation = operator.slice(0, -1);
    const operand = () => this.evaluate(right, scope);
    let value: Value;
    if (operation === '') value = operand();
    else if (['&&', '||', '??'].includes(operation)) value = this.logical(operation, target.get(), operand);
    else value = binary(this.state, operation, target.get(), operand());
    target.set(value);
    return value;
  }

  private reference(node: ast.Node, scope: Scope): Reference {
    const { state } = this;
    if (node.type === 'TSNonNullExpression') return this.reference(node.expression, scope);
    if (node.type === 'Identifier')
      return { get: () => scope.read(node.name), set: (value) => scope.assign(node.name, value) };
    if (node.type !== 'MemberExpression') unsupported(state, node);
    const owner = this.evaluate(node.object, scope);
    const key = this.key(node.property, node.computed, scope);
    return { get: () => getMember(state, owner, key), set: (value) => setMember(state, owner, key, value) };
  }

  private key(node: ast.Node, computed: boolean, scope: Scope): Key {
    return !computed && node.type === 'Identifier' ? node.name : toKey(this.evaluate(node, scope));
  }

  private spread(nodes: readonly (ast.Node | null)[], scope: Scope): Value[] {
    return nodes.flatMap((node) => {
      if (node?.type === 'SpreadElement') return itemsOf(this.state, this.evaluate(node.argument, scope));
      return [node ? this.evaluate(node, scope) : undefined];
    });
  }

  private object({ properties }: ast.ObjectExpression, scope: Scope): Fields {
    const { state } = this;
    const object = new Fields(state.clock);
    for (const property of properties) {
      if (property.type === 'SpreadElement') {
        const source = this.evaluate(property.argument, scope);
        for (const key of keysOf(state, source)) setMember(state, object, key, getMember(state, source, key));
      } else {
        if (property.type === 'ObjectMethod' && property.kind !== 'method')
          refuse('getters and setters are not supported');
        const key = this.key(property.key, property.computed, scope);
        setMember(
          state,
          object,
          key,
          this.evaluate(property.type === 'ObjectMethod' ? property : property.value, scope),
        );
      }
    }
    return object;
  }

  private call({ type, callee, arguments: nodes }: ast.CallExpression | ast.NewExpression, scope: Scope): Value {
    const { state } = this;
    if (type === 'NewExpression' && !(callee.type === 'Identifier' && /^(Float64)?Array$/.test(callee.name))) {
      refuse('new is supported only for Array and Float64Array');
    }
    if (callee.type !== 'MemberExpression')
      return invoke(state, this.evaluate(callee, scope), this.spread(nodes, scope));
    const receiver = this.evaluate(callee.object, scope);
    const key = this.key(callee.property, callee.computed, scope);
    const args = this.spread(nodes, scope);
    return state.split(receiver, (owner) => {
      if (!(owner instanceof List || owner instanceof Argument) || typeof key === 'number') {
        return invoke(state, getMember(state, owner, key), args, owner);
      }
      const method = ARRAY_METHODS.get(key) ?? refuse(`the method ${JSON.stringify(key)} is not supported`);
      return method(state, owner, args);
    });
  }
}

export function unsupported(state: State, node: ast.Node): never {
  state.place = node;
  const words = node.type.replace(/^TS/, '').replace(/\B[A-Z]/g, ' $&');
  return refuse(`this ${words.toLowerCase()} is not supported`);
}
