// The front end. The text is parsed and unrolled by the interpreter in this folder; it is never run as JavaScript.
import type * as ast from '@babel/types';
import { InputError } from '../../core/errors.js';
import type { Literal } from '../../core/program.js';
import type { Parameter, Scalar, Trace } from '../../ir/trace.js';
import { Interpreter } from './interpreter.js';
import { globals } from './library.js';
import { Refusal, refuse, within } from './limits.js';
import { invoke, isArray, itemsOf } from './members.js';
import { toNumber } from './operators.js';
import { Scope } from './scope.js';
import { declareArguments, type Sizes } from './signature.js';
import { State } from './state.js';
import { Callable, describe, Fields, isPrimitive, type Value } from './values.js';

export interface SourceOptions {
  /** For messages. */
  readonly file?: string;
  readonly sizes?: Sizes;
}

/** Unrolls the default export of a JavaScript or TypeScript module. */
export async function unroll(source: string, { file = 'function', sizes = {} }: SourceOptions = {}): Promise<Trace> {
  const { parse } = await import('@babel/parser');
  const state = new State();
  try {
    within(source.length, 'characters', 'characters');
    const { program } = parse(source, { sourceType: 'module', plugins: ['typescript'], attachComment: false });
    return unrollModule(state, program.body, sizes);
  } catch (error) {
    const { message, position = state.place?.loc?.start ?? { line: 1, column: 0 } } = explain(error);
    throw new InputError(`${file}:${position.line}:${position.column + 1}: ${message}`);
  }
}

function explain(error: unknown): { message: string; position?: { line: number; column: number } } {
  if (error instanceof Refusal) return error;
  if (error instanceof RangeError && /call stack/.test(error.message)) return { message: 'nested too deeply' };
  if (!(error instanceof SyntaxError && 'loc' in error)) throw error;
  return {
    message: error.message.replace(/\.? \(\d+:\d+\)$/, '').replace(/\s+/g, ' '),
    position: error.loc as ast.SourceLocation['start'],
  };
}

function unrollModule(state: State, body: readonly ast.Statement[], sizes: Sizes): Trace {
  const interpreter = new Interpreter(state);
  const library = new Scope(state);
  for (const [name, value] of Object.entries(globals(state))) library.declare(name, value, true);
  const module = new Scope(state, library, true);
  const statements = body.flatMap(withoutExport);
  interpreter.block(statements, module);

  const exported = defaultExport(body) ?? refuse('the file has no default export: write "export default function …"');
  state.place = exported;
  const main =
    exported.type === 'FunctionDeclaration'
      ? interpreter.close(exported, module)
      : interpreter.evaluator.evaluate(exported, module);
  const { node, scope } =
    (main instanceof Callable && interpreter.definitions.get(main)) ||
    refuse('the default export must be a function of this file');

  const declared = declareArguments(state, node, statements, sizes, (preset) =>
    interpreter.evaluator.evaluate(preset, scope),
  );
  state.place = node;
  const args = declared.flatMap(({ argument, rest }) => (rest ? itemsOf(state, argument) : [argument]));
  const values = numbersOf(state, invoke(state, main, args));
  const scalars: Scalar[] = [];
  const parameters = declared.map(
    ({ argument, rest }, index): Parameter => ({ name: argument.name, shape: argument.finish(scalars, index), rest }),
  );
  const name = ('id' in node && node.id?.name) || (exported.type === 'Identifier' ? exported.name : 'f');
  return { name, parameters, scalars, ir: state.ir, values, throws: state.throws };
}

function withoutExport(node: ast.Statement): ast.Node[] {
  if (commonExport(node)) return [];
  if (node.type === 'ExportNamedDeclaration' && !node.source) return node.declaration ? [node.declaration] : [];
  if (node.type === 'ExportDefaultDeclaration')
    return node.declaration.type === 'FunctionDeclaration' ? [node.declaration] : [];
  return node.type === 'ImportDeclaration' && node.importKind === 'type' ? [] : [node];
}

function defaultExport(body: readonly ast.Statement[]): ast.Node | undefined {
  for (const node of body) {
    if (node.type === 'ExportDefaultDeclaration' && node.declaration.type !== 'TSDeclareFunction')
      return node.declaration;
    for (const specifier of node.type === 'ExportNamedDeclaration' ? node.specifiers : []) {
      const { exported } = specifier;
      if (specifier.type === 'ExportSpecifier' && exported.type === 'Identifier' && exported.name === 'default')
        return specifier.local;
    }
  }
  return body.map(commonExport).find(Boolean);
}

/** The right side of `module.exports = …`. */
function commonExport(node: ast.Statement): ast.Node | undefined {
  if (node.type !== 'ExpressionStatement' || node.expression.type !== 'AssignmentExpression') return undefined;
  const { left, right } = node.expression;
  const isNamed = (part: ast.Node, name: string) => part.type === 'Identifier' && part.name === name;
  const matches =
    left.type === 'MemberExpression' && isNamed(left.object, 'module') && isNamed(left.property, 'exports');
  return matches ? right : undefined;
}

/** Nested arrays are flattened, and a lone number is one value. */
function numbersOf(state: State, result: Value): Literal[] {
  if (isArray(result)) return itemsOf(state, result).flatMap((item) => numbersOf(state, item));
  if ((isPrimitive(result) && typeof result !== 'number') || result instanceof Fields || result instanceof Callable) {
    refuse(`the function must return an array of numbers, but ${describe(result)} is returned`);
  }
  return [toNumber(state, result)];
}
