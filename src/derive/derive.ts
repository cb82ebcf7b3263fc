import { InputError } from '../core/errors.js';
import { checkLimit } from '../core/limits.js';
import { checkOption, resolveSettings, type Settings } from '../core/options.js';
import type { Literal } from '../core/program.js';
import { emitRoutine } from '../emit/index.js';
import { type GraphInfo, instanceInfo } from '../formats/info.js';
import { type SourceOptions, unroll } from '../frontend/js/unroll.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Controls } from '../solve/runner.js';
import { checkRoutine } from './check.js';
import { isZero } from './expressions.js';
import { type Linearization, linearize } from './linearize.js';
import { optimize } from './optimize.js';
import { DERIVE_OPTIONS, type Language, type Mode } from './options.js';
import { products } from './products.js';
import { type Jacobian, type Routine, type RoutineCost, routineCost } from './routine.js';
import type { Trace } from './trace.js';

const MOST_ENTRIES = 2_000_000;

export interface LinearizeOptions extends SourceOptions {
  /** The active arguments, or parts of them such as `p[0]`. By default all are active. */
  readonly wrt?: readonly string[];
}

export interface DeriveOptions
  extends LinearizeOptions,
    Partial<Pick<Settings, 'time' | 'iterations' | 'seed' | 'threads'>>,
    Controls {
  readonly to?: Language;
  readonly mode?: Mode;
  /** For products: the number of vectors to plan for. By default there are many. The code takes any number. */
  readonly vectors?: number;
  /** For products: the code may divide, after checking the divisors. */
  readonly division?: boolean;
}

export interface Derivation {
  readonly name: string;
  readonly mode: Mode;
  /** The number of values. */
  readonly rows: number;
  /** The names of the active arguments. */
  readonly columns: readonly string[];
  /** The entries of the Jacobian that are not always zero. Left out for products. */
  readonly nonzeros?: number;
  readonly cost: RoutineCost;
  /** The random points at which the derivative passed the numerical check; 0 if the function was finite at none. */
  readonly checkedPoints: number;
  readonly code: string;
}

/** The graph of the function that a JavaScript or TypeScript module exports by default. */
export async function linearizeSource(source: string, options: LinearizeOptions = {}): Promise<GraphInstance> {
  return linearize(await unroll(source, options), options.wrt).instance;
}

/** Writes code for the values and the derivative of the function that a module exports by default. */
export async function derive(source: string, options: DeriveOptions = {}): Promise<Derivation> {
  const { to = 'js', mode = 'jacobian' } = options;
  checkOption('to', DERIVE_OPTIONS.to, to);
  checkOption('mode', DERIVE_OPTIONS.mode, mode);
  if (mode === 'jacobian' && (options.vectors !== undefined || options.division)) {
    throw new InputError('--vectors and --division need --mode tangent or --mode adjoint');
  }
  const settings = resolveSettings(options);
  const trace = await unroll(source, options);
  const linearization = linearize(trace, options.wrt);
  const { vectors, division, time, iterations, seed, threads, signal, onProgress } = options;
  const derivative =
    mode === 'jacobian'
      ? await jacobian(linearization, settings, { signal, onProgress })
      : await products(linearization, mode, { vectors, division, time, iterations, seed, threads, signal, onProgress });
  const unguarded: Routine = { ...trace, columns: linearization.columns, derivative };
  const routine = { ...unguarded, values: guardedValues(trace) };
  return {
    name: trace.name,
    mode,
    rows: trace.values.length,
    columns: linearization.inputs,
    ...(derivative.mode === 'jacobian' && { nonzeros: derivative.entries.length }),
    cost: routineCost(routine),
    checkedPoints: checkRoutine(unguarded),
    code: emitRoutine(routine, to),
  };
}

/** Neither C nor a function on arrays can throw, so the values are NaN where the source does. */
function guardedValues({ expressions, values, throws }: Trace): Literal[] {
  return values.map((value) => expressions.select(throws, expressions.constant(Number.NaN), value));
}

async function jacobian(linearization: Linearization, settings: Settings, controls: Controls): Promise<Jacobian> {
  const { instance, inputs, outputs } = linearization;
  if (inputs.length * outputs.length > MOST_ENTRIES) {
    const { nonzeros = 0 } = instanceInfo(instance) as GraphInfo;
    checkLimit(nonzeros, MOST_ENTRIES, 'entries in the Jacobian (try --mode tangent or adjoint)');
  }
  const entries = (await optimize(linearization, settings, controls)).filter(({ value }) => !isZero(value));
  return { mode: 'jacobian', entries: entries.sort((a, b) => a.row - b.row || a.column - b.column) };
}
