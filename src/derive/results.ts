// What each mode stores where. This is the last that any pass knows of modes.
import type { SweepDirection } from '../../solvers/program/anneal/sweep-program.js';
import type { Literal } from '../core/program.js';
import { isZero } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';
import type { Port, Store } from '../ir/routine.js';
import type { Point, Scalar } from '../ir/trace.js';
import { accumulate, type LaneEntries, type Target } from './accumulate.js';
import type { Effort } from './effort.js';
import type { LinearGraph, MatrixEntry } from './graph.js';
import { splitGradient } from './hessian.js';
import { type Placement, place } from './layout.js';
import type { Outline } from './lower.js';
import type { MatrixLayout } from './options.js';
import { type ProductOptions, products } from './products.js';

/** A function, and the graph whose Jacobian is the derivative that is wanted. */
export interface Differentiated {
  readonly graph: LinearGraph;
  /** NaN where `throws` holds. */
  readonly values: readonly Literal[];
  readonly throws: Literal;
  /** What a simplification took to be finite. */
  readonly assumed: readonly Literal[];
  readonly columns: readonly Scalar[];
  readonly fixed: ReadonlyMap<Scalar, number | string | boolean>;
  /** The constant for each argument that is fixed. */
  readonly constants: ReadonlyMap<Literal, Literal>;
  /** For second derivatives. */
  readonly weights?: readonly Literal[];
}

export interface ResultPlan {
  /** The values, for second derivatives the gradient, and the matrix or the products. */
  readonly ports: readonly Port[];
  /** The first is scalar, and the others use lanes. */
  readonly outlines: readonly Outline[];
  readonly placement?: Placement;
  readonly vector?: readonly Literal[];
  readonly isAdjoint?: boolean;
}

const storesOf = (port: Port, values: readonly Literal[]): Store[] =>
  values.map((value, position) => ({ port, position, value }));
/** A derivative that is always zero is stored as 0, not as -0. */
const unsigned = (value: Literal) => (isZero(value) ? ZERO : value);

function begin({ values, assumed, columns, weights }: Differentiated) {
  const ports: Port[] = [
    { name: 'values', length: values.length },
    ...(weights ? [{ name: 'gradient', length: columns.length }] : []),
  ];
  return { ports, common: { values: storesOf(ports[0], values), assumed } };
}

export async function matrixResults(
  problem: Differentiated,
  layout: MatrixLayout,
  target: Target,
  points: readonly Point[],
  effort: Effort,
): Promise<ResultPlan> {
  const { graph, columns } = problem;
  const { ports, common } = begin(problem);
  const isSymmetric = graph.symmetry !== undefined;
  const contiguous = isSymmetric || layout === 'row-major' || layout === 'csr' ? 'tangent' : 'adjoint';
  const { scalar, lanes } = await accumulate(graph, { ...target, contiguous }, points, effort);
  const isGradient = ({ column }: MatrixEntry) => column === columns.length;
  const size = [graph.outputs.length, columns.length] as const;
  const placement = place(
    isSymmetric ? 'hessian' : 'jacobian',
    size,
    scalar.filter((entry) => !isGradient(entry)),
    layout,
    isSymmetric,
  );
  const store = (entry: MatrixEntry): Store[] =>
    isGradient(entry)
      ? [{ port: ports[1], position: entry.row, value: entry.value }]
      : placement.positions(entry).map((position) => ({ port: placement.port, position, value: entry.value }));
  // By column, entries share the most; the scheduler starts from this order.
  const outline = ({ width, entries }: LaneEntries) => ({
    ...common,
    width,
    entries: entries.sort((a, b) => a.column - b.column || a.row - b.row).flatMap(store),
  });
  return {
    ports: [...ports, placement.port],
    outlines: [{ width: 1, entries: scalar }, ...lanes].map(outline),
    placement,
  };
}

export async function productResults(
  problem: Differentiated,
  direction: SweepDirection,
  options: ProductOptions,
  effort: Effort,
): Promise<ResultPlan> {
  const { ports, common } = begin(problem);
  const { hessian: graph, gradient } = problem.weights
    ? splitGradient(problem.graph)
    : { hessian: problem.graph, gradient: [] };
  const [sources, sinks] = direction === 'tangent' ? [graph.inputs, graph.outputs] : [graph.outputs, graph.inputs];
  const vector = sources.map(() => graph.ir.argument());
  const port: Port = { name: 'products', rows: 'vectors', length: sinks.length };
  const { ways, shortcut } = await products(graph, direction, vector, options, effort);
  const sweeps = ways.map((way) => storesOf(port, way.map(unsigned)));
  const outline = { ...common, width: 1, entries: storesOf(ports[1], gradient.map(unsigned)), sweeps, shortcut };
  return { ports: [...ports, port], outlines: [outline], vector, isAdjoint: direction === 'adjoint' };
}
