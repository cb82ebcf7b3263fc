// Runs source files in QuickJS, a JavaScript engine compiled to WebAssembly. It is given their text and nothing else:
// no files, no network, no process. Its memory and its work are limited, and the work is counted, not timed.
import type { TransformFailure } from 'esbuild';
import type { QuickJSContext, QuickJSWASMModule } from 'quickjs-emscripten-core';
import { quote } from '../../core/errors.js';
import { CALLS } from '../../ir/operators.js';
import type { SourceFile } from './files.js';

const MEMORY = 512 * 2 ** 20;
/** The engine reports after every 10,000 jumps and calls. It stops at `most`, and begins no call after `enough`. */
const REPORTS = { enough: 100, most: 3_000 };

/** Loads the files as CommonJS modules. Any other import is a dummy, since the front end has refused all use of it. */
const GUEST = `(files, path) => {
  const dummy = new Proxy(function () {}, { get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : dummy), apply: () => dummy, construct: () => dummy });
  globalThis.console = dummy;
  const modules = [];
  const load = (index) => {
    if (index === undefined) return dummy;
    if (modules[index]) return modules[index].exports;
    const module = (modules[index] = { exports: {} });
    const { code, imports } = files[index];
    try {
      new Function('module', 'exports', 'require', code).call(module.exports, module, module.exports, (name) => load(new Map(imports).get(name)));
    } catch (error) {
      if (index === 0) throw error;
      module.exports = dummy;
    }
    return module.exports;
  };
  const exports = load(0);
  let [owner, main] = [undefined, path[0] === 'default' && !exports.__esModule ? { default: exports } : exports];
  for (const key of path) [owner, main] = [main, main[key]];
  const numbers = (value, isElement) => {
    if (typeof value === 'number' || (typeof value === 'boolean' && isElement)) return [Number(value)];
    if (typeof value !== 'object' || value === null) return value === null ? [null] : [];
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    return (isList ? Array.from(value) : Object.values(value)).flatMap((part) => numbers(part, isList));
  };
  return (...args) => numbers(main.apply(owner, args)).map(String);
}`;

/** The numbers and nulls that a call returns, or the message that it throws. */
export type Answer = (number | null)[] | string;

/**
 * Loads the files afresh, and makes calls whose arguments are given as source text. There are fewer answers than calls
 * if the work runs out, and none if the files do not load, which `hindrance` then says. `hasHostMath` makes it round as
 * Node does, but slowly.
 */
export type Sandbox = (calls: readonly string[], hasHostMath: boolean) => { answers: Answer[]; hindrance?: string };

let engine: Promise<QuickJSWASMModule> | undefined;

export async function openSandbox(main: SourceFile, exportPath: readonly string[]): Promise<Sandbox> {
  const files = new Set([main]);
  for (const { imports } of files) for (const file of imports.values()) files.add(file);
  const indexOf = new Map([...files].map((file, index) => [file, index]));
  const compile = async (file: SourceFile) => ({
    code: await toCommonJs(file),
    imports: [...file.imports].map(([name, imported]) => [name, indexOf.get(imported)]),
  });
  engine ??= import('quickjs-emscripten-core').then(({ newQuickJSWASMModuleFromVariant }) =>
    newQuickJSWASMModuleFromVariant(import('@jitl/quickjs-wasmfile-release-sync') as never),
  );
  const [quickJs, ...compiled] = await Promise.all([engine, ...[...files].map(compile)]);
  const start = `var call = (${GUEST})(${JSON.stringify(compiled)}, ${JSON.stringify(exportPath)});`;

  return (calls, hasHostMath) => {
    let reports = 0;
    const runtime = quickJs.newRuntime({ memoryLimitBytes: MEMORY, interruptHandler: () => ++reports > REPORTS.most });
    const context = runtime.newContext();
    const run = (code: string) => {
      const result = context.evalCode(code);
      return (result.error ?? result.value).consume((handle) => ({
        isThrown: Boolean(result.error),
        value: context.dump(handle),
      }));
    };
    const answers: Answer[] = [];
    let hindrance: string | undefined;
    try {
      if (hasHostMath) lendMath(context);
      const loaded = run(start);
      if (loaded.isThrown) hindrance = `the file does not load in the sandbox: ${quote(messageOf(loaded.value))}`;
      for (const args of loaded.isThrown ? [] : calls) {
        const { isThrown, value } = run(`call(${args})`);
        // The engine's own errors say that a limit has been reached, and nothing about the source.
        if (isThrown && value?.name === 'InternalError') break;
        answers.push(
          isThrown ? messageOf(value) : value.map((text: string) => (text === 'null' ? null : Number(text))),
        );
        if (reports > REPORTS.enough) break;
      }
      context.dispose();
      runtime.dispose();
    } catch (error) {
      // Deep nesting overflows the stack that the engine shares with Node, and leaves it unusable.
      if (!(error instanceof RangeError)) throw error;
      engine = undefined;
      hindrance = 'the source is nested too deeply';
    }
    return { answers, hindrance };
  };
}

const messageOf = (thrown?: { message?: string }) => String(thrown?.message ?? thrown);

/** Strips the types. It also turns `**` into `Math.pow`, which can be replaced. */
async function toCommonJs({ text, isTypeScript, program }: SourceFile): Promise<string> {
  const { transform } = await import('esbuild');
  const banner = program.sourceType === 'module' ? '"use strict";' : '';
  const options = { banner, format: 'cjs', logLevel: 'silent', supported: { 'exponent-operator': false } } as const;
  return transform(text, { ...options, loader: isTypeScript ? 'ts' : 'js' }).then(
    ({ code }) => code,
    ({ errors }: TransformFailure) => `throw new SyntaxError(${JSON.stringify(errors[0].text)});`,
  );
}

function lendMath(context: QuickJSContext): void {
  context.getProp(context.global, 'Math').consume((math) => {
    for (const name of CALLS) {
      const compute: (...operands: number[]) => number = Math[name];
      const lent = context.newFunction(name, (...args) =>
        context.newNumber(compute(...args.map((arg) => context.getNumber(arg)))),
      );
      lent.consume((handle) => context.setProp(math, name, handle));
    }
  });
}
