// What the parameter list, its types and the `sizes` option say about the shapes of the arguments.
import type * as ast from '@babel/types';
import { InputError, quote } from '../../core/errors.js';
import { freshNames } from '../../instance/label.js';
import { Argument } from './arguments.js';
import { getMember, itemsOf, keysOf } from './members.js';
import { toConstant } from './operators.js';
import type { State } from './state.js';
import { Fields, List, type Value } from './values.js';

/** The lengths of array arguments, by name: `{ p: 3, F: [3, 3] }`. */
export type Sizes = Readonly<Record<string, number | readonly number[]>>;

export interface Declared {
  readonly argument: Argument;
  readonly rest: boolean;
}

/** `evaluate` gives the value of a default. */
export function declareArguments(
  state: State,
  main: ast.Function,
  program: readonly ast.Node[],
  sizes: Sizes,
  evaluate: (node: ast.Expression) => Value,
): Declared[] {
  const aliases = new Map<string, ast.Node>();
  for (const node of program) {
    if (node.type === 'TSTypeAliasDeclaration') aliases.set(node.id.name, node.typeAnnotation);
    if (node.type === 'TSInterfaceDeclaration') aliases.set(node.id.name, node.body);
  }
  const patterns = main.params.map((param) =>
    param.type === 'AssignmentPattern' ? param.left : param.type === 'RestElement' ? param.argument : param,
  );
  const names = patterns.map((pattern) => (pattern.type === 'Identifier' ? pattern.name : undefined));
  const fresh = freshNames('arg', (name) => names.includes(name));
  const declared = main.params.map((param, index): Declared => {
    state.place = param;
    const argument = new Argument(state, names[index] ?? fresh());
    declareType(argument, annotationOf(param) ?? annotationOf(patterns[index]), aliases);
    declarePattern(argument, param, (part, node) => declarePreset(state, part, evaluate(node)));
    return { argument, rest: param.type === 'RestElement' };
  });
  for (const [name, size] of Object.entries(sizes)) {
    const found = declared.find(({ argument }) => argument.name === name);
    if (!found) throw new InputError(`--size: ${quote(name)} is not among the arguments`);
    declareSize(found.argument, [size].flat());
  }
  return declared;
}

function annotationOf(node: ast.Node): ast.Node | undefined {
  return 'typeAnnotation' in node ? (node.typeAnnotation ?? undefined) : undefined;
}

/** A type that says nothing useful is passed over: the use of the argument will tell. */
function declareType(argument: Argument, type: ast.Node | undefined, aliases: ReadonlyMap<string, ast.Node>): void {
  const declare = (part: Argument, inner: ast.Node | undefined) => declareType(part, inner, aliases);
  switch (type?.type) {
    case 'TSNumberKeyword':
      argument.asNumber();
      break;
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
      declare(argument, name === 'Readonly' ? type.typeParameters?.params[0] : aliases.get(name));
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
    case 'TSInterfaceBody':
      for (const member of type.type === 'TSTypeLiteral' ? type.members : type.body) {
        if (member.type !== 'TSPropertySignature' || member.key.type !== 'Identifier') continue;
        declare(argument.part(member.key.name), annotationOf(member));
      }
  }
}

/** Keeps the names and the defaults that a pattern gives to the parts of an argument. */
function declarePattern(
  argument: Argument,
  pattern: ast.Node,
  preset: (part: Argument, node: ast.Expression) => void,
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

function declarePreset(state: State, argument: Argument, value: Value): void {
  if (value instanceof List) {
    const items = itemsOf(state, value);
    argument.resize(items.length);
    for (const [index, item] of items.entries()) declarePreset(state, argument.part(index), item);
  } else if (value instanceof Fields) {
    for (const key of keysOf(state, value)) declarePreset(state, argument.part(key), getMember(state, value, key));
  } else {
    argument.asNumber();
    argument.preset = toConstant(value, `the default of ${argument.name}`);
  }
}

function declareSize(argument: Argument, [size, ...inner]: readonly number[]): void {
  if (!Number.isInteger(size) || size < 1)
    throw new InputError(`--size: ${argument.name} cannot have the length ${quote(size)}`);
  argument.resize(size);
  if (inner.length > 0) for (let index = 0; index < size; index++) declareSize(argument.part(index), inner);
}
