// What the parameter list, its types and the `sizes` option say about the shapes of the arguments.
import type * as ast from '@babel/types';
import { InputError, quote } from '../../core/errors.js';

import { Argument } from './arguments.js';
import type { SourceFile, SourceFiles } from './files.js';

import { Refusal, refuse, within } from './limits.js';
import { itemsOf } from './members.js';
import { nameOf, withoutLinks } from './modules.js';
import { eachField } from './objects.js';
import type { State } from './state.js';
import { declaredBy, parametersOf, usesOfArguments } from './syntax.js';
import { Callable, describe, HeapObject, isPrimitive, List, type Value } from './values.js';

/** Files that the definition of one type is followed through. */
const MOST_HOPS = 8;

/** The lengths of array arguments, by name: `{ p: 3, F: [3, 3] }`. */
export type Sizes = Readonly<Record<string, number | readonly number[]>>;

export interface Declared {
  readonly argument: Argument;
  readonly rest: boolean;
}

/** What a signature is read with. */
export interface Surroundings {
  readonly state: State;
  readonly files: SourceFiles;
  readonly sizes: Sizes;
  /** The arguments of an earlier unrolling. */
  readonly earlier: readonly Declared[];
  /** Gives the value of a default. */
  evaluate(node: ast.Expression): Value;
}

export function declareArguments(
  main: ast.Function,
  { state, files, sizes, earlier, evaluate }: Surroundings,
): Declared[] {
  const params = parametersOf(main);
  const patterns = params.map((param) =>
    param.type === 'AssignmentPattern' ? param.left : param.type === 'RestElement' ? param.argument : param,
  );
  const names = patterns.map((pattern) => (pattern.type === 'Identifier' ? pattern.name : undefined));
  let unnamed = 0;
  const fresh = (): string => (names.includes(`arg${++unnamed}`) ? fresh() : `arg${unnamed}`);
  // A default that mentions another parameter is no constant. It is applied where the argument is `undefined`.
  const own = new Set(params.flatMap(declaredBy));
  const preset = (part: Argument, node: ast.Expression) =>
    mentions(node, own) || declarePreset(state, part, evaluate(node));
  const declared = Array.from({ length: Math.max(params.length, reachOfArguments(main)) }, (_, index): Declared => {
    const param = params[index];
    state.place = param ?? main;
    const argument = new Argument(state, names[index] ?? fresh(), earlier[index]?.argument);
    if (param) declareType(argument, annotationOf(param) ?? annotationOf(patterns[index]), files);
    if (param) declarePattern(argument, param, preset);
    return { argument, rest: param?.type === 'RestElement' };
  });
  for (const [name, size] of Object.entries(sizes)) {
    const [first, ...fields] = name.split('.');
    const found = declared.find(({ argument }) => argument.name === first);
    if (!found) throw new InputError(`--size: ${quote(name)} is not among the arguments`);
    declareSize(
      fields.reduce((part, key) => part.part(key), found.argument),
      [size].flat(),
    );
  }
  return declared;
}

/** Compilers turn a parameter with a default into `arguments[2]`, which shows that there are three. */
function reachOfArguments(main: ast.Function): number {
  const reaches = (main.type === 'ArrowFunctionExpression' ? [] : usesOfArguments(main)).map((use) => {
    const property = use.type === 'MemberExpression' ? use.property : undefined;
    if (property?.type === 'NumericLiteral') return property.value + 1;
    const isLength = property?.type === 'Identifier' && property.name === 'length';
    return isLength ? 0 : refuse('the number of arguments is unknown: gather them with ...x and pass --size x=3', use);
  });
  const reach = Math.max(0, ...reaches);
  within(reach, 'scalars', 'numbers among the arguments');
  return reach;
}

function mentions(node: ast.Node | null, names: ReadonlySet<string>): boolean {
  if (node?.type === 'Identifier') return names.has(node.name);
  if (node?.type === 'ObjectProperty' && !node.computed) return mentions(node.value, names);
  if (node?.type === 'MemberExpression' && !node.computed) return mentions(node.object, names);
  return (
    node?.type !== undefined &&
    Object.values(node)
      .flat()
      .some((child) => mentions(child, names))
  );
}

/** The definition of a type, in the file where the name occurs or in one that it is imported from. */
function typeNamed(name: string, file: SourceFile | undefined, files: SourceFiles, hops = 0): ast.Node | undefined {
  for (const statement of hops < MOST_HOPS ? (file?.program.body ?? []) : []) {
    const [node] = withoutLinks(statement);
    if (node?.type === 'TSTypeAliasDeclaration' && node.id.name === name) return node.typeAnnotation;
    if (node?.type === 'TSInterfaceDeclaration' && node.id.name === name) return node;
    if (statement.type !== 'ImportDeclaration') continue;
    const specifier = statement.specifiers.find(({ local }) => local.name === name);
    if (specifier?.type !== 'ImportSpecifier') continue;
    try {
      return typeNamed(
        nameOf(specifier.imported),
        files.import(statement.source.value, file as SourceFile),
        files,
        hops + 1,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return undefined;
}

function annotationOf(node: ast.Node): ast.Node | undefined {
  return 'typeAnnotation' in node ? (node.typeAnnotation ?? undefined) : undefined;
}

/** A type that says nothing useful is passed over: the use of the argument will tell. */
function declareType(argument: Argument, type: ast.Node | undefined, files: SourceFiles): void {
  const declare = (part: Argument, inner: ast.Node | undefined) => declareType(part, inner, files);
  switch (type?.type) {
    case 'TSNumberKeyword':
      argument.asNumber();
      break;
    case 'TSStringKeyword':
    case 'TSBooleanKeyword':
      argument.declared = type.type === 'TSStringKeyword' ? 'string' : 'boolean';
      break;
    case 'TSLiteralType':
      if (type.literal.type === 'StringLiteral') argument.declared = 'string';
      break;
    case 'TSUnionType': {
      const members = type.types.filter(
        (member) => member.type !== 'TSUndefinedKeyword' && member.type !== 'TSNullKeyword',
      );
      const isText = (member: ast.Node) => member.type === 'TSLiteralType' && member.literal.type === 'StringLiteral';
      if (members.length === 1 || members.every(isText)) declare(argument, members[0]);
      break;
    }
    case 'TSTypeAnnotation':
    case 'TSTypeOperator':
    case 'TSParenthesizedType':
      declare(argument, type.typeAnnotation);
      break;
    case 'TSNamedTupleMember':
      declare(argument, type.elementType);
      break;
    case 'TSTypeReference': {
      const name = type.typeName.type === 'Identifier' ? type.typeName.name : '';
      const isWrapper = name === 'Readonly' || name === 'Partial' || name === 'Required';
      declare(argument, isWrapper ? type.typeParameters?.params[0] : typeNamed(name, files.of(type), files));
      break;
    }
    case 'TSArrayType':
      argument.become('an array');
      argument.declarePart = (part) => declare(part, type.elementType);
      break;
    case 'TSTupleType':
      if (type.elementTypes.some((element) => element.type === 'TSRestType')) break;
      argument.resize(type.elementTypes.length);
      for (const [index, element] of type.elementTypes.entries()) declare(argument.part(index), element);
      break;
    case 'TSTypeLiteral':
    case 'TSInterfaceDeclaration':
      argument.isClosed = type.type === 'TSTypeLiteral' || !type.extends?.length;
      for (const member of type.type === 'TSTypeLiteral' ? type.members : type.body.body) {
        if (member.type !== 'TSPropertySignature' || member.key.type !== 'Identifier') continue;
        declare(argument.part(member.key.name), annotationOf(member));
      }
  }
}

/** Keeps the names and the defaults that a pattern gives to the parts of an argument. */
function declarePattern(
  argument: Argument,
  pattern: ast.Node,
  preset: (part: Argument, node: ast.Expression) => unknown,
): void {
  switch (pattern.type) {
    case 'Identifier':
      argument.alias = pattern.name;
      break;
    case 'RestElement':
      argument.become('an array');
      break;
    case 'AssignmentPattern':
      declarePattern(argument, pattern.left, preset);
      preset(argument, pattern.right);
      break;
    case 'ArrayPattern':
      for (const [index, element] of pattern.elements.entries()) {
        if (element && element.type !== 'RestElement') declarePattern(argument.part(index), element, preset);
      }
      break;
    case 'ObjectPattern':
      for (const property of pattern.properties) {
        if (property.type === 'RestElement' || property.computed || property.key.type !== 'Identifier') continue;
        declarePattern(argument.part(property.key.name), property.value, preset);
      }
  }
}

/** An empty array or object, or null, says nothing about what a caller passes instead. */
function declarePreset(state: State, argument: Argument, value: Value, owner = argument, isField = false): void {
  if (value === undefined || value === null) return;
  // A field with a default of its own, as in `{ k = 2 } = { k: 3 }`, takes that one.
  if (argument.preset !== undefined && argument.preset !== value) owner.lendsNothing = true;
  if (isField && !argument.hasDefault) argument.lender = owner;
  argument.hasDefault ||= !owner.lendsNothing;
  if (value instanceof List) {
    const items = itemsOf(state, value);
    if (items.length > 0) argument.resize(items.length);
    for (const [index, item] of items.entries()) declarePreset(state, argument.part(index), item, owner, isField);
    argument.become('an array');
  } else if (value instanceof HeapObject && !(value instanceof Callable)) {
    eachField(state, value, (key, item) => declarePreset(state, argument.part(key), item, owner, true));
    argument.isClosed ||= value.cells.size > 0;
    argument.become('an object');
  } else {
    if (!isPrimitive(value)) refuse(`the default of ${argument.name} cannot be ${describe(value)}`);

    if (typeof value === 'number') argument.asNumber();
    else argument.admit(value);
    if (!owner.lendsNothing) argument.preset = value;
  }
}

function declareSize(argument: Argument, [size, ...inner]: readonly number[]): void {
  if (!Number.isInteger(size) || size < 1)
    throw new InputError(`--size: ${argument.name} cannot have the length ${quote(size)}`);
  argument.resize(size);
  if (inner.length > 0) for (let index = 0; index < size; index++) declareSize(argument.part(index), inner);
}
