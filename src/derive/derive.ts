// From a function to code for its derivative. Each pass has a file of its own, and `planRoutine` is their order.
import { InputError } from '../core/errors.js';
import { inFile } from '../core/files.js';
import { checkLimit } from '../core/limits.js';
import { resolveOptions } from '../core/options.js';
import type { Literal } from '../core/program.js';
import { printRoutine } from '../emit/index.js';
import { compareWithEngine } from '../frontend/js/engine.js';
import { type SourceOptions, type SourceTrace, unroll } from '../frontend/js/unroll.js';
import { readTape, type TapeTrace } from '../frontend/tape/read.js';
import type { GraphInstance } from '../instance/graph.js';
import { AVX_512_TIME, OPERATION_COUNT, VECTOR_TIME } from '../ir/cost.js';
import type { Ir } from '../ir/ir.js';
import { FALSE, TRUE } from '../ir/operators.js';
import { findPoints } from '../ir/points.js';
import { bodyBlocks, type Precision, type Routine, sizeOfPort } from '../ir/routine.js';
import type { Point, Trace } from '../ir/trace.js';
import { SCARCITY_OPTIONS } from '../scarcity/options.js';
import { accumulateBody } from './accumulate.js';
import { type ArgumentValues, assignedValues, chooseColumns, fixedArguments, withoutFixed } from './arguments.js';
import { guardBranches } from './branches.js';
import { deriveForCasadi } from './casadi.js';
import { checkRoutine } from './check.js';
import { Effort, type EffortOptions } from './effort.js';
import { fallbackFor } from './fallback.js';
import { fold, zerosAt } from './fold.js';
import { withLimitsAtRoots } from './gradient.js';
import type { LinearGraph } from './graph.js';
import { withGroupedSweep } from './grouped.js';
import { splitGradient, symmetricGraph } from './hessian.js';
import { instanceOf } from './instance.js';
import { withInvariants } from './invariants.js';
import { linearize } from './linearize.js';
import { scalarBody, wideBodies } from './lower.js';
import { DERIVE_OPTIONS, type DeriveMode, type Language, type MatrixLayout } from './options.js';
import { checkPrecision } from './precision.js';
import { type ProductOptions, sweepsFor } from './products.js';
import { notesOf, type RoutineCost, routineCost } from './report.js';
import { type Differentiated, matrixResults, productResults } from './results.js';
import { simplify } from './simplify.js';

/** A batch keeps the results of one point on the stack. */
const MOST_IN_BATCH = 250_000;

export interface LinearizeOptions extends SourceOptions {
  /** The active arguments, or parts of them such as `p[0]`. By default all are active. */
  readonly wrt?: readonly string[];
  readonly mode?: DeriveMode;
  /** The derivative is taken at these values only. They leave the signature, and keep their columns. */
  readonly fix?: ArgumentValues;
}

export interface DeriveOptions extends LinearizeOptions, ProductOptions, EffortOptions {
  readonly to?: Language;
  readonly layout?: MatrixLayout;
  readonly minimize?: 'time' | 'operations';
  readonly batch?: boolean;
  readonly precision?: Precision;
  /** For CasADi: 1 leaves out the Hessian. */
  readonly order?: number;
  /** Typical values, near which the self-check looks. */
  readonly at?: ArgumentValues;
}

export interface Derivation {
  readonly name: string;
  readonly mode: DeriveMode;
  /** The number of values. */
  readonly rows: number;
  /** The names of the active arguments. */
  readonly columns: readonly string[];
  /** The entries of the matrix that are not always zero, or those that a sparse layout stores. Left out for products. */
  readonly nonzeros?: number;
  readonly cost: RoutineCost;
  /** The points at which the derivative passed the numerical check; 0 if the function was finite at none. */
  readonly checkedPoints: number;
  readonly code: string;
}

/** Writes code for the values and the derivative of a function. */
export async function derive(source: string, options: DeriveOptions = {}): Promise<Derivation> {
  checkOptions(options);
  const trace = await read(source, options);
  const { to = 'js' } = options;
  const planInC = (own: Trace, choice: DeriveOptions) =>
    planRoutine(own, { ...options, to: 'c', layout: 'csc', ...choice });
  const { summary, points, code } =
    to === 'casadi'
      ? await deriveForCasadi(trace, options, planInC)
      : await planRoutine(trace, options).then((plan) => ({ ...plan, code: printRoutine(plan.routine, to) }));
  if ('source' in trace) await compareWithEngine(trace, points);
  return { ...summary, code };
}

/** The graph of a function, or for `hessian` its symmetric graph, as an instance. */
export async function linearizeSource(source: string, options: LinearizeOptions = {}): Promise<GraphInstance> {
  const trace = await read(source, { ...options, unrolled: true });
  const { graph, columns } = differentiate(trace, options, new Effort({ iterations: 0 }));
  return instanceOf(
    trace.name,
    columns.map(({ name }) => name),
    graph.symmetry ? splitGradient(graph).hessian : graph,
  );
}

async function read(source: string, options: SourceOptions): Promise<SourceTrace | TapeTrace> {
  // No module begins as JSON does.
  if (!/^\s*\{\s*"/.test(source)) return unroll(source, options);
  return inFile(options.file ?? 'tape', () => {
    if (options.exportName !== undefined || Object.keys(options.sizes ?? {}).length > 0)
      throw new InputError('--export and --size do not apply to a tape');
    return readTape(source);
  });
}

/** From a trace to a checked routine. The passes add their code to the trace's. */
export async function planRoutine(
  trace: Trace,
  options: DeriveOptions,
): Promise<{ routine: Routine; summary: Omit<Derivation, 'code'>; points: Point[] }> {
  const { ir, name } = trace;
  const { mode = 'jacobian', layout = 'row-major', precision = 'double', batch = false } = options;
  const processors = options.to === 'c' && options.minimize !== 'operations' ? [VECTOR_TIME, AVX_512_TIME] : [];
  const target = { model: processors[0] ?? OPERATION_COUNT, widths: processors.map(({ lanes }) => lanes), precision };
  const effort = new Effort(options);

  const problem = differentiate(trace, options, effort);
  const { columns, fixed, weights } = problem;
  const points = pointsFor(trace, problem, options.at);
  if (precision === 'single') checkPrecision(ir, problem.values);
  const plan = { vectors: sweepsFor(options, target.model.lanes), division: options.division };
  const results =
    mode === 'jacobian' || mode === 'hessian'
      ? await matrixResults(problem, layout, target, points, effort)
      : await productResults(problem, mode === 'adjoint' ? 'adjoint' : 'tangent', plan, effort);
  const { ports, vector, placement, outlines } = results;
  if (batch && placement)
    checkLimit(sizeOfPort(placement.port), MOST_IN_BATCH, 'entries for --batch (try a sparse --layout)');
  const scalar = scalarBody(ir, outlines[0]);
  const wide = wideBodies(ir, outlines, ports, scalar, processors).map((body) =>
    vector && (options.vectors ?? Infinity) >= body.model.lanes ? withGroupedSweep(ir, body, vector) : body,
  );
  const { fallback, specification } = fallbackFor(trace, problem, results);

  const cost = routineCost(ir, scalar, wide, vector);
  const facts = { name, mode, rows: trace.values.length, columns: columns.map((column) => column.name), cost };
  const assignments = [...fixed].map(([scalar, value]) => `${scalar.name} = ${value}`);
  const notes = notesOf({
    ...facts,
    layout,
    cells: placement?.cells,
    fixed: assignments,
    throws: problem.throws !== FALSE,
  });
  const isWatched = [scalar, ...wide].flatMap(bodyBlocks).some(({ watched }) => watched.length > 0);
  const routine: Routine = {
    ...withoutFixed(trace, fixed),
    ...{ name, suffix: mode.replace('-', '_'), notes, ir, weights, vector, ports, pattern: placement?.pattern },
    ...{ precision, scalar, wide, fallback: isWatched ? fallback : undefined, batch },
  };

  const nonzeros = placement && (placement.pattern?.indices ?? placement.cells).length;
  const checkedPoints = checkRoutine(routine, specification, points);
  return { routine, points, summary: { ...facts, ...(placement && { nonzeros }), checkedPoints } };
}

/** From a trace to the graph whose Jacobian is wanted. */
function differentiate(trace: Trace, options: DeriveOptions, effort: Effort): Differentiated {
  const { ir } = trace;
  const columns = chooseColumns(trace, options.wrt);
  const seeds = columns.map(({ literal }) => literal);
  const fixed = assignedValues(trace, options.fix ?? {}, 'fix');
  const constants = fixedArguments(trace, fixed);
  const weights = options.mode?.startsWith('hessian') ? trace.values.map(() => ir.argument()) : undefined;

  ir.assumed.length = 0;
  const [whenThrown, ...simple] = simplify(ir, [trace.throws, ...trace.values], seeds, { atZero: fixed.size > 0 });
  const dropped = ir.assumed.slice();
  const inLoops = (body: LinearGraph) => accumulateBody(guardBranches(body), options.precision ?? 'double', effort);
  const graphOf = (roots: readonly Literal[]) => guardBranches(linearize(ir, seeds, roots, inLoops, weights ? 2 : 1));
  const whole = weights ? hessianGraph(ir, graphOf, withInvariants(ir, simple), weights, constants) : graphOf(simple);
  ir.assumed.length = 0;
  const [graph, [throws, ...assumed]] = fold(whole, constants, [whenThrown, ...dropped]);
  if (fixed.size > 0 && (throws === TRUE || graph.values.some((value) => Number.isNaN(ir.numberAt(value)))))
    throw new InputError(`--fix: the function ${throws === TRUE ? 'throws' : 'is NaN'} at the fixed values`);
  // Neither C nor a function on arrays can throw, so the values are NaN where the source does.
  const values = graph.values.map((value) => ir.select(throws, ir.constant(Number.NaN), value));
  return { graph, values, throws, assumed: [...assumed, ...ir.assumed], columns, fixed, constants, weights };
}

/** A root that is 0 sends its point to the fallback. One that is fixed at 0 is folded away, and needs its limit here. */
function hessianGraph(
  ir: Ir,
  graphOf: (roots: readonly Literal[]) => LinearGraph,
  values: readonly Literal[],
  weights: readonly Literal[],
  constants: ReadonlyMap<Literal, Literal>,
): LinearGraph {
  const isFixedAtZero = constants.size > 0 ? zerosAt(ir, constants, values) : () => false;
  const { graph, limits } = withLimitsAtRoots(graphOf, values, weights, isFixedAtZero);
  return symmetricGraph(graph, weights, limits);
}

/** The points of the self-check: near the typical values, and at the fixed ones. */
function pointsFor(trace: Trace, { graph, throws, constants }: Differentiated, at: ArgumentValues = {}): Point[] {
  const near = new Map([...assignedValues(trace, at, 'at')].map(([{ literal }, value]) => [literal, Number(value)]));
  const settled = [...constants].map(
    ([argument, x]) => [argument, trace.ir.numberAt(x) ?? (x === FALSE ? -1 : 1)] as const,
  );
  const folded = constants.size > 0 ? { ...trace, values: graph.values, throws } : trace;
  return findPoints(folded, near).map((point) => new Map([...point, ...settled]));
}

function checkOptions(options: DeriveOptions): void {
  resolveOptions({ ...DERIVE_OPTIONS, ...SCARCITY_OPTIONS }, options);
  const { to = 'js', mode = 'jacobian', layout = 'row-major' } = options;
  const isMatrix = mode === 'jacobian' || mode === 'hessian';
  const isPlain = mode === 'jacobian' && layout === 'row-major' && options.precision !== 'single';
  const misfit = [
    to === 'casadi' &&
      !(isPlain && Object.keys(options.fix ?? {}).length === 0) &&
      '--to casadi gives the values, the sparse Jacobian and the sparse Hessian: leave out --mode, --layout, --precision and --fix',
    options.order !== undefined && to !== 'casadi' && '--order needs --to casadi',
    isMatrix &&
      (options.vectors !== undefined || options.division) &&
      '--vectors and --division need --mode tangent, adjoint or hessian-vector',
    !isMatrix && layout !== 'row-major' && '--layout needs --mode jacobian or hessian: products are dense vectors',
    options.batch &&
      to !== 'c' &&
      `--batch needs --to c${to === 'python' ? ': the Python code takes arrays of points as it is' : ''}`,
    options.minimize === 'time' &&
      to !== 'c' &&
      to !== 'casadi' &&
      '--minimize time needs --to c: in other languages the fewest operations are the fastest',
    options.precision === 'single' &&
      (to === 'js' || to === 'ts') &&
      '--precision single needs --to c or python: JavaScript computes in double precision',
  ].find(Boolean);
  if (misfit) throw new InputError(misfit);
}
