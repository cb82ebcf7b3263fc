// The front end. The text is parsed and unrolled by the interpreter in this folder; it is never run as JavaScript.
import type * as ast from '@babel/types';
import { InputError, quote } from '../../core/errors.js';
import { type Literal, nodeOf } from '../../core/program.js';
import type { Parameter, Trace } from '../../ir/trace.js';
import type { Listing } from './arguments.js';
import { type SourceFile, SourceFiles } from './files.js';
import { Interpreter } from './interpreter.js';
import { Refusal, refuse } from './limits.js';
import { getMember, itemsOf, ownKeys } from './members.js';
import { Modules, NAMELESS } from './modules.js';
import { numbersOf } from './results.js';
import type { Scope } from './scope.js';
import { type Declared, declareArguments, type Sizes } from './signature.js';
import { State } from './state.js';
import { Callable, describe, HeapObject, Unavailable, type Value } from './values.js';

/** Each unrolling corrects the guesses about one more level of nested arguments. */
const MOST_UNROLLINGS = 8;
/** The exports that a message lists. */
const MOST_LISTED = 60;

export interface SourceOptions {
  /** For messages, and the place from which imports are resolved. */
  readonly file?: string;
  readonly sizes?: Sizes;
  /** The export to take, such as `invert` or `default.forward`. By default the default export, or the only function. */
  readonly exportName?: string;
  /** Keeps a loop only if it cannot be unrolled. */
  readonly unrolled?: boolean;
  /** Is told of the files that were read, before any search. */
  readonly onFiles?: (paths: readonly string[]) => void | Promise<void>;
  /** Is told of a check that had to be left out. */
  readonly onWarning?: (message: string) => void;
}

/** A trace, with what it takes to run its source. */
export interface SourceTrace extends Trace, Pick<SourceOptions, 'onWarning'> {
  readonly optionals: Listing['optionals'];
  readonly source: SourceFile;
  /** The way from the exports to the function. */
  readonly exportPath: readonly string[];
  /** The part of `throws` under which the source goes on, but the trace cannot follow it. */
  readonly strays: Literal;
}

/** Unrolls a function that a JavaScript or TypeScript module exports. */
export async function unroll(source: string, options: SourceOptions = {}): Promise<SourceTrace> {
  const files = attempt(() => new SourceFiles(source, options.file));
  const outcome = files instanceof Refusal ? files : unrollWithHindsight(files, options);
  if (!(files instanceof Refusal)) await options.onFiles?.(files.paths);
  if (!(outcome instanceof Refusal)) return { ...outcome, onWarning: options.onWarning };
  const { filename = options.file ?? 'function', start = { line: 1, column: 0 } } = outcome.place?.loc ?? {};
  throw new InputError(`${filename}:${start.line}:${start.column + 1}: ${outcome.message}`);
}

function attempt<Result>(run: () => Result, state?: State): Result | Refusal {
  try {
    return run();
  } catch (error) {
    if (error instanceof Refusal) return new Refusal(error.message, error.place ?? state?.place);
    if (!(error instanceof RangeError && /call stack/.test(error.message))) throw error;
    return new Refusal('nested too deeply', state?.place);
  }
}

function unrollWithHindsight(files: SourceFiles, options: SourceOptions): SourceTrace | Refusal {
  let earlier: readonly Declared[] = [];
  let settlesRecursion = false;
  for (let round = 0; round < MOST_UNROLLINGS; round++) {
    const [state, declared] = [Object.assign(new State(), { settlesRecursion }), [] as Declared[]];
    const outcome = attempt(() => unrollOnce(state, files, options, earlier, declared), state);
    earlier = declared;
    const unsized = attempt(() => {
      for (const { argument } of declared) argument.checkLength();
    });
    if (unsized) return unsized;
    if (declared.some(({ argument }) => argument.wasMisjudged)) continue;
    if (outcome instanceof Refusal && state.hasRecurred && !settlesRecursion) {
      settlesRecursion = true;
      continue;
    }
    if (!(outcome instanceof Refusal && state.hasRolled && !options.unrolled)) return outcome;
    // What a rolled loop counts is no constant afterwards, so unrolling may succeed where rolling has not.
    const unrolled = unrollWithHindsight(files, { ...options, unrolled: true });
    return unrolled instanceof Refusal ? outcome : unrolled;
  }
  return new Refusal('cannot tell what the arguments are: give them types');
}

/** The arguments are added to `declared`, where they stay even if the function is refused. */
function unrollOnce(
  state: State,
  files: SourceFiles,
  options: SourceOptions,
  earlier: readonly Declared[],
  declared: Declared[],
): SourceTrace {
  const { ir } = state;
  const interpreter = new Interpreter(state, options.unrolled ?? false);
  const modules = new Modules(interpreter, files);
  const exports = modules.exportsOf(files.main);
  state.place = undefined;
  const { path, owner, main } = chooseExport(state, modules, exports, options.exportName);
  const [node, scope] = [main.definition as ast.Function, interpreter.scopes.get(main) as Scope];
  state.isLoading = false;

  const evaluate = (preset: ast.Expression) => interpreter.evaluator.evaluate(preset, scope);
  declared.push(...declareArguments(node, { state, files, sizes: options.sizes ?? {}, earlier, evaluate }));
  state.place = node;
  const args = declared.flatMap(({ argument, rest }) => (rest ? itemsOf(state, argument) : [argument]));
  const values = numbersOf(state, interpreter.runMain(node, scope, args, owner));
  if (state.undefinedAt && values.some((value) => Number.isNaN(ir.numberAt(value))))
    refuse('expected a number, not undefined', state.undefinedAt);

  const { strays } = state.escapes;
  const throws = ir.or(state.escapes.throws, strays);
  const roots = [...values, throws, strays];
  const used = new Uint8Array(ir.size);
  for (const root of roots) used[nodeOf(root)] = 1;
  for (const operation of ir.live(roots)) for (const operand of ir.operands(operation)) used[nodeOf(operand)] = 1;
  const listing: Listing = { scalars: [], optionals: [], isUsed: (literal) => used[nodeOf(literal)] === 1 };
  const parameters = declared.map(
    ({ argument, rest }, index): Parameter => ({ name: argument.name, shape: argument.finish(listing, index), rest }),
  );
  const name = [main.name, path.at(-1)].find((word) => word && word !== NAMELESS && word !== 'default') ?? 'f';
  const { scalars, optionals } = listing;
  return { name, parameters, scalars, optionals, ir, values, throws, strays, source: files.main, exportPath: path };
}

function chooseExport(state: State, modules: Modules, exports: Value, wanted: string | undefined) {
  const follow = (path: readonly string[]) => {
    let [owner, main]: Value[] = [undefined, exports];
    for (const [index, key] of path.entries()) {
      if (!(main instanceof HeapObject) && index > 0)
        return { path, owner, main: main instanceof Unavailable ? main : undefined };
      [owner, main] = [main, index === 0 ? modules.member(main, key) : getMember(state, main, key)];
    }
    return { path, owner, main };
  };
  const isFunction = ({ main }: { main: Value }) => main instanceof Callable && main.definition !== undefined;
  const inside = (path: string[]) => {
    const { main } = follow(path);
    return main instanceof HeapObject ? ownKeys(state, main).map((key) => follow([...path, key])) : [];
  };

  const path = wanted?.split('.') ?? ['default'];
  const named = [follow(path), follow(['default', ...path])].slice(0, wanted ? 2 : 1);
  const outermost = inside([]);
  const all = [...outermost, ...outermost.flatMap((found) => inside([...found.path]))].filter(isFunction);
  const distinct = all.filter(({ main }, index) => all.findIndex((other) => other.main === main) === index);
  const direct = distinct.filter(({ path }) => path.length === 1);
  const only = wanted ? undefined : [direct, distinct].find((list) => list.length === 1)?.[0];
  const chosen = named.find(isFunction) ?? (named[0].main instanceof Unavailable ? undefined : only);
  if (chosen) return chosen as typeof chosen & { main: Callable };

  const found = named.find(({ main }) => main !== undefined)?.main;
  const what = found instanceof Callable ? 'a class or a built-in function' : describe(found);
  const names = all.map(({ path }) => path.join('.'));
  const listed = names.slice(0, MOST_LISTED).join(', ') + (names.length > MOST_LISTED ? ', …' : '');
  const problem = !wanted
    ? 'there is no function as the default export'
    : found === undefined
      ? `there is no export ${quote(wanted)}`
      : `the export ${quote(wanted)} is ${what}`;
  return refuse(
    names.length > 0
      ? `${problem}: choose with --export among ${listed}`
      : `${problem}: write "export default function …"`,
  );
}
