import type * as ast from '@babel/types';
import { constantKey, type Evaluator, SUPER_CALL, SUPER_HOME } from './evaluator.js';
import { refuse, unsupported } from './limits.js';
import { defineHidden, getMember, setOwn } from './members.js';
import { construct, resultOfNew } from './objects.js';
import type { Scope } from './scope.js';
import type { State } from './state.js';
import { declaredBy } from './syntax.js';
import { Callable, describe, HeapObject, UNSET, type Value } from './values.js';

type Property = ast.ClassProperty | ast.ClassPrivateProperty;

/** Calls a function, and lets `enter` see its scope once the parameters are bound. */
type Runner = (
  node: ast.Function,
  outer: Scope,
  args: Value[],
  receiver: Value,
  enter?: (scope: Scope) => void,
) => Value;

function asFunction({ body }: ast.StaticBlock): ast.Function {
  return {
    type: 'FunctionExpression',
    params: [],
    body: { type: 'BlockStatement', body, directives: [] },
    generator: false,
    async: false,
  };
}

export function defineClass(state: State, evaluator: Evaluator, node: ast.Class, outer: Scope, run: Runner): Callable {
  const parent = node.superClass ? evaluator.evaluate(node.superClass, outer) : undefined;
  if (node.superClass && !(parent instanceof Callable)) refuse(`a class cannot extend ${describe(parent)}`);
  const inherited = parent ? (getMember(state, parent, 'prototype') as HeapObject) : state.objectPrototype;
  const made = state.callable(() => state.throw('a class must be called with new'));
  const prototype = state.object(inherited);
  if (parent instanceof Callable) made.prototype = parent;
  defineHidden(state, made, 'prototype', prototype);
  defineHidden(state, prototype, 'constructor', made);

  const named = outer.child();
  named.implicit = undefined;
  if (node.id) named.declare(node.id.name, made, true);
  const [instances, statics] = [inherited, made.prototype].map((home) => {
    const scope = named.child();
    scope.declare(SUPER_HOME, home);
    return scope;
  });
  const keyOf = (member: Property | ast.ClassMethod | ast.ClassPrivateMethod) =>
    constantKey(evaluator.key(member.key, 'computed' in member && member.computed, named));
  const initialize = (self: Value, isStatic: boolean) => {
    const scope = (isStatic ? statics : instances).child();
    scope.declare('this', self);
    for (const property of node.body.body) {
      if (property.type === 'StaticBlock' && isStatic) run(asFunction(property), statics, [], self);
      const isStored =
        property.type === 'ClassPrivateProperty' ||
        (property.type === 'ClassProperty' && !property.declare && !property.abstract);
      if (!isStored || property.static !== isStatic) continue;
      const [key, value] = [keyOf(property), property.value ? evaluator.evaluate(property.value, scope) : undefined];
      if (key[0] === '#' && self instanceof HeapObject) defineHidden(state, self, key, value);
      else setOwn(state, self, key, value);
    }
  };

  let builder: ast.ClassMethod | undefined;
  for (const member of node.body.body) {
    if (member.type === 'ClassAccessorProperty') unsupported(member);
    if (member.type !== 'ClassMethod' && member.type !== 'ClassPrivateMethod') continue;
    const [owner, scope, key] = member.static ? [made, statics, keyOf(member)] : [prototype, instances, keyOf(member)];
    if (member.type === 'ClassMethod' && member.kind === 'constructor') builder = member;
    else defineHidden(state, owner, key, evaluator.method(member, owner, key, scope));
  }

  made.construct = (args, target) => {
    const create = (parentArgs: Value[]) => {
      const self = parent
        ? construct(state, parent, parentArgs, target)
        : state.object(getMember(state, target, 'prototype') as HeapObject);
      initialize(self, false);
      return self;
    };
    if (!builder) return create(args);
    // TypeScript's `constructor(private x)` stores its parameter.
    const stored = builder.params.flatMap((param) =>
      param.type === 'TSParameterProperty' ? declaredBy(param.parameter) : [],
    );
    const self = state.cell(UNSET);
    const begin = (scope: Scope, parentArgs: Value[]) => {
      state.write(self, create(parentArgs));
      for (const name of stored) setOwn(state, self.value, name, scope.read(name));
      return self.value;
    };
    const returned = run(builder, instances, args, UNSET, (scope) => {
      scope.variables.set('this', self);
      if (parent)
        scope.declare(
          SUPER_CALL,
          state.callable((parentArgs) => begin(scope, parentArgs)),
        );
      else begin(scope, []);
    });
    return resultOfNew(state, returned, state.narrow(self.value));
  };
  initialize(made, true);
  return made;
}
