// Unrolls statements and calls. `return`, `throw`, `break` and `continue` raise a flag. Where a flag depends on the
// arguments, the statements that follow are unrolled on the assumption that it is down.
import type * as ast from '@babel/types';
import type { Literal } from '../../core/program.js';
import { FALSE, TRUE } from '../../ir/operators.js';
import { type Binder, Evaluator, unsupported } from './evaluator.js';
import { refuse, within } from './limits.js';
import { getMember, keysOf, lengthOf } from './members.js';
import { binary, toCondition } from './operators.js';
import { Scope } from './scope.js';
import type { State } from './state.js';
import { Callable, type Cell, type Value } from './values.js';

type Loop = ast.ForStatement | ast.WhileStatement | ast.DoWhileStatement;

/** Ends every function. */
const RETURN: ast.ReturnStatement = { type: 'ReturnStatement' };

export class Interpreter {
  readonly evaluator: Evaluator;
  /** Where each function of the source was written. */
  readonly definitions = new WeakMap<Callable, { node: ast.Function; scope: Scope }>();

  constructor(private readonly state: State) {
    this.evaluator = new Evaluator(state, (node, scope) => this.close(node, scope));
  }

  block(statements: readonly ast.Node[], scope: Scope): void {
    const { state } = this;
    const { returned, broke, continued } = scope.frame;
    const depth = state.depth;
    state.spend(statements.length);
    for (const node of statements) {
      if (node.type === 'FunctionDeclaration' && node.id) scope.declare(node.id.name, this.close(node, scope));
    }
    for (const statement of statements) {
      if (!(this.unless(returned) && this.unless(broke) && this.unless(continued))) break;
      this.execute(statement, scope);
    }
    state.release(depth);
  }

  close(node: ast.Function, outer: Scope): Callable {
    const { state, evaluator } = this;
    const callable: Callable = new Callable((args, receiver) => {
      if (node.async || node.generator) refuse('async functions and generators are not supported');
      within(++state.calls, 'calls', 'nested calls (is a recursion endless?)');
      const scope = new Scope(state, outer, true);
      if (node.type !== 'ArrowFunctionExpression') scope.declare('this', receiver, true);
      if (node.type === 'FunctionExpression' && node.id) scope.declare(node.id.name, callable);
      const declare: Binder = (name, value) => scope.declare(name, value);
      for (const [index, param] of node.params.entries()) {
        if (param.type === 'RestElement') evaluator.bind(param.argument, state.list(args.slice(index)), scope, declare);
        else evaluator.bind(param, args[index], scope, declare);
      }
      if (node.body.type === 'BlockStatement') this.block([...node.body.body, RETURN], scope);
      else state.write(scope.frame.result, evaluator.evaluate(node.body, scope));
      state.calls--;
      return state.read(scope.frame.result);
    });
    this.definitions.set(callable, { node, scope: outer });
    return callable;
  }

  private execute(node: ast.Node, scope: Scope): undefined {
    const { state } = this;
    const outer = state.place;
    if (node.loc) state.place = node;
    this.dispatch(node, scope);
    state.place = outer;
  }

  private dispatch(node: ast.Node, scope: Scope): unknown {
    const { state, evaluator } = this;
    const { frame } = scope;
    switch (node.type) {
      case 'ExpressionStatement':
        return evaluator.evaluate(node.expression, scope);
      case 'VariableDeclaration':
        return this.declare(node, scope);
      case 'BlockStatement':
        return this.block(node.body, scope.child());
      case 'IfStatement': {
        const side = (statement?: ast.Node | null) => () => (statement ? this.execute(statement, scope) : undefined);
        return state.branch(this.test(node.test, scope), side(node.consequent), side(node.alternate));
      }
      case 'SwitchStatement':
        return this.switch(node, scope.child());
      case 'ForStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        return this.loop(node, scope.child());
      case 'ForOfStatement':
      case 'ForInStatement':
        return this.each(node, scope);
      case 'ReturnStatement':
        state.write(frame.result, node.argument ? evaluator.evaluate(node.argument, scope) : undefined);
        return state.write(frame.returned, true);
      case 'BreakStatement':
      case 'ContinueStatement':
        return state.write(node.type === 'BreakStatement' ? frame.broke : frame.continued, true);
      case 'ThrowStatement':
        state.throw();
        return state.write(frame.returned, true);
      case 'FunctionDeclaration':
      case 'EmptyStatement':
      case 'TSTypeAliasDeclaration':
      case 'TSInterfaceDeclaration':
      case 'TSDeclareFunction':
        return;
      default:
        return unsupported(state, node);
    }
  }

  private declare({ kind, declarations }: ast.VariableDeclaration, scope: Scope): void {
    for (const { id, init } of declarations) {
      if (!init && kind === 'var' && id.type === 'Identifier' && scope.home.variables.has(id.name)) continue;
      this.evaluator.bind(id, init ? this.evaluator.evaluate(init, scope) : undefined, scope, this.binder(kind, scope));
    }
  }

  private binder(kind: string, scope: Scope): Binder {
    if (kind !== 'var') return (name, value) => scope.declare(name, value, kind === 'const');
    return (name, value) => {
      // A var is as old as the call, even if a branch declares it.
      const { variables, frame } = scope.home;
      if (!variables.has(name))
        variables.set(name, { cell: this.state.cell(undefined, frame.result.born), constant: false });
      scope.home.assign(name, value);
    };
  }

  private loop(node: Loop, header: Scope): void {
    const { init, update } = node.type === 'ForStatement' ? node : { init: null, update: null };
    if (init?.type === 'VariableDeclaration') this.declare(init, header);
    else if (init) this.evaluator.evaluate(init, header);
    let scope = header;
    this.repeat(node.body, header, (turn) => {
      if (turn > 0 && header.variables.size > 0) {
        // Each turn has its own variables, so that a closure keeps those of its turn.
        const previous = scope;
        scope = (header.parent as Scope).child();
        for (const [name, { constant }] of previous.variables) scope.declare(name, previous.read(name), constant);
      }
      if (turn > 0 && update) this.evaluator.evaluate(update, scope);
      const isTested = node.test && (turn > 0 || node.type !== 'DoWhileStatement');
      return !isTested || this.provided(this.test(node.test as ast.Node, scope)) ? scope : undefined;
    });
  }

  private each({ type, left, right, body }: ast.ForOfStatement | ast.ForInStatement, outer: Scope): void {
    const { state, evaluator } = this;
    const subject = evaluator.evaluate(right, outer);
    const items = type === 'ForOfStatement' ? subject : state.list(keysOf(state, subject));
    this.repeat(body, outer, (turn) => {
      if (turn >= lengthOf(state, items)) return undefined;
      const scope = outer.child();
      const item = getMember(state, items, turn);
      if (left.type === 'VariableDeclaration')
        evaluator.bind(left.declarations[0].id, item, scope, this.binder(left.kind, scope));
      else evaluator.bind(left, item, scope, (name, value) => scope.assign(name, value));
      return scope;
    });
  }

  /** Unrolls a body for as long as `begin` gives it a scope. */
  private repeat(body: ast.Node, { frame }: Scope, begin: (turn: number) => Scope | undefined): void {
    const { state } = this;
    const depth = state.depth;
    for (let turn = 0; this.unless(frame.returned) && this.unless(frame.broke); turn++) {
      state.spend(4);
      const scope = begin(turn);
      if (!scope) break;
      this.execute(body, scope);
      state.write(frame.continued, false);
    }
    state.release(depth);
    state.write(frame.broke, false);
  }

  private switch({ discriminant, cases }: ast.SwitchStatement, scope: Scope): void {
    const { state, evaluator } = this;
    const subject = evaluator.evaluate(discriminant, scope);
    const enter = (index: number): undefined => {
      if (index >= 0)
        this.block(
          cases.slice(index).flatMap(({ consequent }) => consequent),
          scope,
        );
    };
    const match = (index: number): Value => {
      if (index === cases.length) return enter(cases.findIndex(({ test }) => !test));
      const { test } = cases[index];
      const matches = test ? binary(state, '===', subject, evaluator.evaluate(test, scope)) : false;
      return state.branch(
        toCondition(state, matches),
        () => enter(index),
        () => match(index + 1),
      );
    };
    match(0);
    state.write(scope.frame.broke, false);
  }

  private test(node: ast.Node, scope: Scope): Literal {
    return toCondition(this.state, this.evaluator.evaluate(node, scope));
  }

  /** Tells whether to go on, and assumes the condition if it is open. */
  private provided(condition: Literal): boolean {
    if (condition !== TRUE && condition !== FALSE) this.state.assume(condition);
    return condition !== FALSE;
  }

  private unless(flag: Cell): boolean {
    if (flag.value === false) return true;
    const goesOn = this.provided(toCondition(this.state, flag.value) ^ 1);
    if (goesOn) this.state.write(flag, false);
    return goesOn;
  }
}
