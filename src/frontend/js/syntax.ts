// What can be told from the text alone: the names that it declares, and how a function takes its arguments.
import type * as ast from '@babel/types';

/** What a list of statements declares before it runs. */
export interface Hoisted {
  readonly lexical: readonly { readonly name: string; readonly isConstant: boolean }[];
  readonly functions: readonly ast.FunctionDeclaration[];
  /** Those of inner blocks too. Only a function or a file declares them. */
  readonly vars: readonly string[];
}

const HOISTED = new WeakMap<readonly ast.Node[], Hoisted>();

export function hoistedIn(statements: readonly ast.Node[]): Hoisted {
  const hoisted = HOISTED.get(statements) ?? {
    lexical: statements.flatMap((node) => {
      if (node.type === 'ClassDeclaration' && node.id && !node.declare)
        return [{ name: node.id.name, isConstant: false }];
      if (node.type !== 'VariableDeclaration' || node.kind === 'var') return [];
      return declaredBy(node).map((name) => ({ name, isConstant: node.kind === 'const' }));
    }),
    functions: statements.filter((node) => node.type === 'FunctionDeclaration'),
    vars: [...new Set(statements.flatMap(varsIn))],
  };
  HOISTED.set(statements, hoisted);
  return hoisted;
}

/** The names that a declaration or a pattern binds. */
export function declaredBy(node: ast.Node | null | undefined): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'VariableDeclaration':
      return node.declare ? [] : node.declarations.flatMap(({ id }) => declaredBy(id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSModuleDeclaration':
      return node.declare ? [] : declaredBy(node.id);
    case 'ArrayPattern':
      return node.elements.flatMap(declaredBy);
    case 'ObjectPattern':
      return node.properties.flatMap((part) => declaredBy(part.type === 'RestElement' ? part : part.value));
    case 'AssignmentPattern':
      return declaredBy(node.left);
    case 'RestElement':
      return declaredBy(node.argument);
    default:
      return [];
  }
}

/** The keys under which a statement holds others. */
const NESTED = ['body', 'consequent', 'alternate', 'init', 'left', 'cases', 'block', 'handler', 'finalizer'];

function varsIn(node: ast.Node): string[] {
  const isVar = node.type === 'VariableDeclaration' && node.kind === 'var';
  if (isVar || node.type === 'TSEnumDeclaration' || node.type === 'TSModuleDeclaration') return declaredBy(node);
  if (!/Statement|SwitchCase|CatchClause/.test(node.type)) return [];
  const parts = node as unknown as Record<string, ast.Node | ast.Node[] | null>;
  return NESTED.flatMap((key) => parts[key] ?? []).flatMap(varsIn);
}

/** TypeScript's `this` is no parameter, and its `private x` is one. */
export function parametersOf({ params }: ast.Function): ast.Node[] {
  const all = params.map((param) => (param.type === 'TSParameterProperty' ? param.parameter : param));
  return all[0]?.type === 'Identifier' && all[0].name === 'this' ? all.slice(1) : all;
}

const USES_OF_ARGUMENTS = new WeakMap<ast.Function, ast.Node[]>();

/** The nodes in which a function mentions its `arguments`. */
export function usesOfArguments(root: ast.Function): ast.Node[] {
  const known = USES_OF_ARGUMENTS.get(root);
  if (known) return known;
  const uses: ast.Node[] = [];
  for (const pending: ast.Node[] = [root]; pending.length > 0; ) {
    const node = pending.pop() as ast.Node;
    if (node !== root && 'params' in node && node.type !== 'ArrowFunctionExpression') continue;
    for (const child of Object.values(node).flat() as (ast.Node | null)[]) {
      if (child?.type === 'Identifier' && child.name === 'arguments') uses.push(node);
      else if (child?.type) pending.push(child);
    }
  }
  USES_OF_ARGUMENTS.set(root, uses);
  return uses;
}
export const isStrict = ({ directives }: ast.BlockStatement | ast.Program) =>
  directives.some(({ value }) => value.value === 'use strict');
