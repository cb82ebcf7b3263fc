// Unrolls statements and calls. `return`, `break` and `continue` raise a flag. Where a flag depends on the arguments,
// the statements that follow are unrolled on the assumption that it is down.
import type * as ast from '@babel/types';
import { quote } from '../../core/errors.js';
import type { Literal } from '../../core/program.js';
import { FALSE, TRUE } from '../../ir/operators.js';
import { defineClass } from './classes.js';
import { toCondition } from './conversions.js';
import { equal } from './equality.js';
import { type Binder, constantKey, Evaluator } from './evaluator.js';
import { refuse, Thrown, unsupported, within } from './limits.js';
import { Looper } from './loops.js';
import { getMember, hasMember, ownKeys, setMember, sizeOf } from './members.js';
import { binary } from './operators.js';
import { Scope } from './scope.js';
import type { State } from './state.js';
import { declaredBy, hoistedIn, isStrict, parametersOf, usesOfArguments } from './syntax.js';
import { Callable, Either, HeapObject, List, PENDING, UNSET, type Value } from './values.js';

type LoopStatement = ast.ForStatement | ast.WhileStatement | ast.DoWhileStatement;

export class Interpreter {
  readonly evaluator: Evaluator;
  /** The scope in which each function of the source was made. */
  readonly scopes = new WeakMap<Callable, Scope>();
  private readonly looper: Looper;

  constructor(
    readonly state: State,
    prefersUnrolling: boolean,
  ) {
    this.looper = new Looper(state, prefersUnrolling);
    this.evaluator = new Evaluator(state, (node, scope) =>
      node.type === 'ClassDeclaration' || node.type === 'ClassExpression'
        ? defineClass(state, this.evaluator, node, scope, (...call) => this.run(...call))
        : this.close(node, scope),
    );
  }

  /** Declares what statements hoist. The `var`s belong to the scope of a function or a file. */
  hoist(statements: readonly ast.Node[], scope: Scope, hasVars: boolean): void {
    const { lexical, functions, vars } = hoistedIn(statements);
    if (hasVars) for (const name of vars) if (!scope.variables.has(name)) scope.declare(name, undefined);
    for (const { name, isConstant } of lexical) scope.declare(name, UNSET, isConstant);
    for (const node of functions) scope.declare(declaredBy(node)[0], this.close(node, scope));
  }

  /** Statements whose declarations have been hoisted. */
  block(statements: readonly ast.Node[], scope: Scope, last?: () => void): void {
    this.state.sequence(() => {
      for (const statement of statements) {
        if (!this.goesOn(scope)) return;
        this.execute(statement, scope);
      }
      if (last && this.goesOn(scope)) last();
    });
  }

  /** Calls the function to be derived. Its `arguments` end with the last that is not left out. */
  runMain(node: ast.Function, outer: Scope, args: Value[], receiver: Value): Value {
    const { state } = this;
    return this.run(node, outer, args, receiver, ({ variables }) => {
      const list = variables.get('arguments')?.value;
      if (!(list instanceof List)) return;
      const count = (fewer: Value, arg: Value, index: number) =>
        new Either(equal(state, arg, undefined), fewer, index + 1, 0);
      state.write(list.length, state.narrow(args.reduce(count, 0)));
    });
  }

  private close(node: ast.Function, outer: Scope): Callable {
    const { state } = this;
    const scope = node.type === 'FunctionExpression' && node.id ? outer.child() : outer;
    const callable = state.callable((args, receiver) => this.run(node, scope, args, receiver));
    callable.definition = node;
    this.scopes.set(callable, scope);
    callable.name = 'id' in node ? node.id?.name : undefined;
    if (scope !== outer) scope.declare(callable.name as string, callable);
    state.closures++;
    return callable;
  }

  /** Calls a function. `enter` sees its scope once the parameters are bound. */
  private run(node: ast.Function, outer: Scope, args: Value[], receiver: Value, enter?: (scope: Scope) => void): Value {
    const { state, evaluator } = this;
    if (node.async || node.generator) refuse('async functions and generators are not supported');
    const { calls } = state;
    state.calls = [...calls, node];
    within(state.calls.length, 'calls', 'nested calls (is a recursion endless?)');
    const [result, returned] = [state.cell(PENDING), state.cell(false)];
    const scope = new Scope(state, outer, result, [{ names: ['return'], flag: returned }]);
    if (node.body.type === 'BlockStatement' && isStrict(node.body)) scope.implicit = undefined;
    const isArrow = node.type === 'ArrowFunctionExpression';
    if (!isArrow) scope.declare('this', receiver);
    const list = !isArrow && usesOfArguments(node).length > 0 ? state.list(args) : undefined;
    if (list) scope.declare('arguments', list);
    const declare: Binder = (name, value) => scope.declare(name, value);
    for (const [index, param] of parametersOf(node).entries()) {
      if (param.type === 'RestElement') evaluator.bind(param.argument, state.list(args.slice(index)), scope, declare);
      else evaluator.bind(param, args[index], scope, declare);
    }
    // In sloppy code, plain parameters are the elements of `arguments`.
    if (list && scope.implicit && node.params.every(({ type }) => type === 'Identifier'))
      for (const [index, name] of parametersOf(node).flatMap(declaredBy).slice(0, args.length).entries())
        scope.variables.set(name, list.elements[index]);
    enter?.(scope);
    if (node.body.type === 'BlockStatement') {
      this.hoist(node.body.body, scope, true);
      this.block(node.body.body, scope, () => state.write(result, undefined));
    } else {
      state.write(result, evaluator.evaluate(node.body, scope));
    }
    state.calls = calls;
    return state.narrow(result.value);
  }

  private execute(node: ast.Node, scope: Scope, labels: readonly string[] = []): undefined {
    const { state } = this;
    const outer = state.place;
    state.place = node;
    state.spend(1);
    this.dispatch(node, scope, labels);
    state.place = outer;
  }

  private dispatch(node: ast.Node, scope: Scope, labels: readonly string[]): unknown {
    const { state, evaluator } = this;
    if ('declare' in node && node.declare) return;
    switch (node.type) {
      case 'ExpressionStatement':
        return evaluator.evaluate(node.expression, scope);
      case 'VariableDeclaration':
        return this.declare(node, scope);
      case 'BlockStatement':
        return this.block(node.body, this.enter(node.body, scope));
      case 'IfStatement': {
        const side = (statement?: ast.Node | null) => () => (statement ? this.execute(statement, scope) : undefined);
        return state.branch(this.test(node.test, scope), side(node.consequent), side(node.alternate));
      }
      case 'SwitchStatement':
        return this.switch(node, scope);
      case 'ForStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        return this.loop(node, loopScope(scope, labels));
      case 'ForOfStatement':
      case 'ForInStatement':
        return this.each(node, evaluator.evaluate(node.right, scope), loopScope(scope, labels));
      case 'LabeledStatement':
        return this.execute(node.body, scope.child(`break ${node.label.name}`), [...labels, node.label.name]);
      case 'ReturnStatement':
        state.write(scope.result, node.argument ? evaluator.evaluate(node.argument, scope) : undefined);
        return state.write(scope.flag('return'), true);
      case 'BreakStatement':
      case 'ContinueStatement': {
        const word = node.type === 'BreakStatement' ? 'break' : 'continue';
        return state.write(scope.flag(node.label ? `${word} ${node.label.name}` : word), true);
      }
      case 'ThrowStatement': {
        const [reason] = 'arguments' in node.argument ? node.argument.arguments : [node.argument];
        const said = reason?.type === 'StringLiteral' ? `: ${quote(reason.value)}` : '';
        return state.throw(`the function throws whatever its arguments are${said}`);
      }
      case 'TryStatement':
        return this.try(node, scope);
      case 'ClassDeclaration':
        return scope.initialize(declaredBy(node)[0], evaluator.evaluateStored(node, scope));
      case 'TSEnumDeclaration':
        return this.enum(node, scope);
      case 'TSModuleDeclaration':
        return this.namespace(node, scope);
      case 'FunctionDeclaration':
      case 'EmptyStatement':
      case 'DebuggerStatement':
      case 'TSTypeAliasDeclaration':
      case 'TSInterfaceDeclaration':
      case 'TSDeclareFunction':
        return;
      default:
        return unsupported(node);
    }
  }

  private enter(statements: readonly ast.Node[], outer: Scope): Scope {
    const { lexical, functions } = hoistedIn(statements);
    if (lexical.length + functions.length === 0) return outer;
    const scope = outer.child();
    this.hoist(statements, scope, false);
    // In sloppy code, a function of a block is a `var` as well.
    for (const name of scope.implicit ? functions.flatMap(declaredBy) : [])
      this.state.write(outer.hoisted(name), scope.read(name));
    return scope;
  }

  private declare({ kind, declarations }: ast.VariableDeclaration, scope: Scope): void {
    const { evaluator } = this;
    for (const { id, init } of declarations) {
      if (!init && kind === 'var') continue;
      const value = init ? evaluator.evaluateStored(init, scope) : undefined;
      if (value instanceof Callable && id.type === 'Identifier') value.name ??= id.name;
      evaluator.bind(id, value, scope, (name, item) => scope.initialize(name, item));
    }
  }

  private loop(node: LoopStatement, header: Scope): void {
    const { state, evaluator } = this;
    const { init, update } = node.type === 'ForStatement' ? node : { init: null, update: null };
    const closures = state.closures;
    if (init?.type === 'VariableDeclaration') this.declareAnew(init, header);
    if (init?.type === 'VariableDeclaration') this.declare(init, header);
    else if (init) evaluator.evaluate(init, header);
    const test = (scope: Scope) => (node.test ? this.test(node.test, scope) : TRUE);

    this.looper.repeat(node, header, node.type === 'DoWhileStatement' ? TRUE : test(header), (isRolled) => {
      let [scope, seen] = [header, closures];
      return () => {
        if (!this.turn(node.body, scope)) return FALSE;
        if (!isRolled && seen < state.closures && header.variables.size > 0) {
          // A closure keeps the variables of its own turn.
          const next = new Scope(state, header.parent, header.result, header.jumps);
          for (const [name, { isConstant }] of scope.variables) next.declare(name, scope.read(name), isConstant);
          [scope, seen] = [next, state.closures];
        }
        if (update) evaluator.evaluate(update, scope);
        return test(scope);
      };
    });
  }

  private each(node: ast.ForOfStatement | ast.ForInStatement, subject: Value, outer: Scope): undefined {
    const { state, evaluator } = this;
    const { type, left, body } = node;
    if (type === 'ForInStatement' && subject instanceof Either)
      return void state.split(subject, (side) => this.each(node, side, outer));
    const items = type === 'ForOfStatement' ? subject : state.list(this.inheritedKeys(subject));
    const hasTurn = (turn: number) => toCondition(state, binary(state, '<', turn, sizeOf(state, items)));
    state.sequence(() => {
      for (let turn = 0; state.provided(hasTurn(turn)); turn++) {
        const [scope, item] = [outer.child(), getMember(state, items, turn)];
        const pattern = left.type === 'VariableDeclaration' ? left.declarations[0].id : left;
        if (left.type === 'VariableDeclaration') this.declareAnew(left, scope);
        const bind: Binder = (name, value) =>
          pattern === left ? scope.assign(name, value) : scope.initialize(name, value);
        const isSkipped =
          type === 'ForInStatement' && subject instanceof HeapObject
            ? hasMember(state, subject, item, true) ^ 1
            : FALSE;
        state.branch(isSkipped ^ 1, () => {
          evaluator.bind(pattern, item, scope, bind);
          return this.execute(body, scope);
        });
        if (!this.turn(undefined, scope)) return;
      }
    });
  }

  private declareAnew(node: ast.VariableDeclaration, scope: Scope): void {
    if (node.kind !== 'var') for (const name of declaredBy(node)) scope.declare(name, UNSET, node.kind === 'const');
  }

  private inheritedKeys(object: Value): string[] {
    const inherited = object instanceof HeapObject && object.prototype ? this.inheritedKeys(object.prototype) : [];
    return [...new Set([...ownKeys(this.state, object), ...inherited])];
  }

  /** Runs the body of a loop, and tells whether the loop goes on. */
  private turn(body: ast.Node | undefined, scope: Scope): boolean {
    if (body) this.execute(body, scope);
    const continued = scope.flag('continue');
    if (continued.value !== false) this.state.write(continued, false);
    return this.goesOn(scope);
  }

  /** The conditions of the cases come first, so that each statement is unrolled once however control falls through. */
  private switch({ discriminant, cases }: ast.SwitchStatement, outer: Scope): void {
    const { state, evaluator } = this;
    const { ir } = state;
    const subject = evaluator.evaluate(discriminant, outer);
    const scope = outer.child('break');
    for (const { consequent } of cases) this.hoist(consequent, scope, false);
    let unmatched = TRUE;
    const matches = cases.map(({ test }) => {
      if (!test) return FALSE;
      const compare = () => state.condition(equal(state, subject, evaluator.evaluate(test, scope)));
      const match = toCondition(
        state,
        state.branch(unmatched, compare, () => false),
      );
      unmatched = ir.and(unmatched, match ^ 1);
      return match;
    });
    const isInside = state.cell(false);
    for (const [index, { test, consequent }] of cases.entries()) {
      const enters = ir.or(toCondition(state, isInside.value), test ? matches[index] : unmatched);
      state.branch(enters, () => {
        this.block(consequent, scope);
        const stays = scope.jumps.reduce((all, { flag }) => ir.and(all, toCondition(state, flag.value) ^ 1), TRUE);
        return state.write(isInside, state.condition(stays));
      });
    }
  }

  /** A side that throws leaves nothing behind, so a handler can take over only if that side has changed nothing. */
  private try({ block, handler, finalizer }: ast.TryStatement, scope: Scope): void {
    const { state } = this;
    if (finalizer || !handler) refuse('finally is not supported');
    const { escapes, onThrow, depth } = state;
    const harmless = new Set([scope.result, ...scope.jumps.map(({ flag }) => flag)]);
    state.escapes = { ...escapes, throws: FALSE };
    state.onThrow = () => {
      if (state.writtenSince(depth).some((cell) => !harmless.has(cell)))
        refuse('an exception cannot be caught once its try has changed a variable');
    };
    let tried: ReturnType<State['side']>;
    let throws: Literal;
    try {
      tried = state.side(TRUE, () => this.execute(block, scope));
    } finally {
      throws = state.escapes.throws;
      Object.assign(state, { onThrow, escapes: { ...state.escapes, throws: escapes.throws } });
    }
    const recover = () => {
      const inner = scope.child();
      for (const name of declaredBy(handler.param))
        inner.declare(name, state.unavailable('an exception cannot be examined'));
      return this.execute(handler.body, inner);
    };
    if (tried instanceof Thrown) recover();
    else state.branch(throws, recover, () => void state.redo(tried.changes));
  }

  private namespace({ id, body }: ast.TSModuleDeclaration, outer: Scope): void {
    const { state } = this;
    if (body?.type !== 'TSModuleBlock' || id.type !== 'Identifier') unsupported(body ?? id);
    const [object, scope] = [outer.read(id.name) ?? state.object(), new Scope(state, outer)];
    if (!(object instanceof HeapObject)) unsupported(body);
    const statements = body.body.map((node) => (node.type === 'ExportNamedDeclaration' && node.declaration) || node);
    outer.initialize(id.name, object);
    this.hoist(statements, scope, true);
    for (const name of statements.filter((node, index) => node !== body.body[index]).flatMap(declaredBy))
      object.cells.set(name, scope.hoisted(name));
    this.block(statements, scope);
  }

  private enum({ id, members }: ast.TSEnumDeclaration, outer: Scope): void {
    const { state, evaluator } = this;
    const [object, scope] = [outer.read(id.name) ?? state.object(), outer.child()];
    outer.initialize(id.name, object);
    let value: Value = -1;
    for (const member of members) {
      const name = constantKey(evaluator.key(member.id, false, scope));
      value = member.initializer ? evaluator.evaluate(member.initializer, scope) : binary(state, '+', value, 1);
      scope.declare(name, value);
      setMember(state, object, name, value);
      if (typeof value !== 'string') setMember(state, object, value, name);
    }
  }

  private test(node: ast.Node, scope: Scope): Literal {
    return toCondition(this.state, this.evaluator.evaluate(node, scope));
  }

  /** Tells whether any path is left on which no jump has been made, and assumes that none has. */
  private goesOn({ jumps }: Scope): boolean {
    const { state } = this;
    for (const { flag } of jumps) {
      if (flag.value === false) continue;
      if (!state.provided(toCondition(state, flag.value) ^ 1, flag)) return false;
      state.write(flag, false);
    }
    return true;
  }
}

function loopScope(outer: Scope, labels: readonly string[]): Scope {
  return outer.child('break').child('continue', ...labels.map((label) => `continue ${label}`));
}
