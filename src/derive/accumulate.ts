// The search as a pass: from a graph to the entries of its Jacobian, as code.
import { annealDerivative } from '../../solvers/derivative/anneal.js';
import type { DerivativeProgram, DerivativeTask } from '../../solvers/derivative/task.js';
import { countEntries } from '../../solvers/elimination/vertex/reach.js';
import type { SweepDirection } from '../../solvers/program/anneal/sweep-program.js';
import { Budget } from '../core/budget.js';
import { checkLimit } from '../core/limits.js';
import { resolveSettings } from '../core/options.js';
import { type Literal, ONE } from '../core/program.js';
import { Random } from '../core/random.js';
import { Search } from '../core/search.js';
import { type CostModel, OPERATION_COUNT, priceOf } from '../ir/cost.js';
import { isZero } from '../ir/ir.js';
import type { Precision } from '../ir/routine.js';
import type { Point } from '../ir/trace.js';
import type { Effort } from './effort.js';
import { expressEntries } from './express.js';
import { dagOf, type LinearGraph, type MatrixEntry } from './graph.js';
import { findIdentities } from './identities.js';
import { chooseLeaves } from './leaves.js';
import { shorten } from './shorten.js';

const MOST_ENTRIES = 2_000_000;
/** A folded constant leaves the other factors this much of the range. */
const LARGEST_CONSTANT = { double: 2 ** 1022, single: 2 ** 80 };
/** A dearer leaf would not make the search avoid it any more. A division overlaps with other work. */
const HIGHEST_LEAF_PRICE = 3;
/** The shares of the work that go into lanes, where there are any, and into shortening the scalar program. */
const SHARES = { lanes: 0.45, shortening: 0.2 };
/** Lanes are tried for matrices between these sizes. */
const LANE_RANGE = { leastEntries: 4, mostSeeds: 256, mostEdges: 20_000 };
/** The iterations for the body of a loop, for each edge and at most. */
const BODY_WORK = { perEdge: 1500, most: 400_000 };

export interface Target {
  /** Prices the scalar program. */
  readonly model: CostModel;
  /** The numbers of lanes for which there are to be programs, in ascending order. */
  readonly widths: readonly number[];
  readonly precision: Precision;
  /** The direction whose neighbouring seeds have their entries next to each other in memory. */
  readonly contiguous?: SweepDirection;
}

export interface LaneEntries {
  readonly width: number;
  readonly entries: MatrixEntry[];
}

/** The entries that are not always zero: from the best scalar program, and from each program in lanes. */
export async function accumulate(
  graph: LinearGraph,
  target: Target,
  points: readonly Point[],
  effort: Effort,
): Promise<{ scalar: MatrixEntry[]; lanes: LaneEntries[] }> {
  if (graph.edges.length === 0) return { scalar: [], lanes: [] };
  const { task, entriesOf } = pose(graph, target, effort.seed);
  const { dag } = task;
  const entries = countEntries(dag, new Budget()) as number;
  checkLimit(entries, MOST_ENTRIES, 'entries in the matrix (try a mode that multiplies it by vectors)');
  const size = dag.from.length;
  const { leastEntries, mostSeeds, mostEdges } = LANE_RANGE;
  const seeds = Math.max(dag.inputs.length, dag.outputs.length);
  const fits = entries >= leastEntries && seeds <= mostSeeds && size <= mostEdges;
  // More lanes gain nothing once all seeds have one.
  const widths = target.widths.filter((_, i, all) => fits && seeds > (all[i - 1] ?? 0));
  const forLanes = widths.length > 0 ? SHARES.lanes : 0;
  const share = 1 - forLanes - SHARES.shortening;
  const found = await effort.search<DerivativeProgram>('function', () => task, { size, lowerBound: task.given, share });
  const best = entriesOf(found.reduce((a, b) => (b.count < a.count ? b : a)).witness);
  const scalar = shorten(graph, best, points, effort.budget(SHARES.shortening, 1 - share));

  const lanes: LaneEntries[] = [];
  for (const [index, width] of widths.entries()) {
    const inLanes = (stream: number): DerivativeTask => ({
      ...task,
      fuses: true,
      lanes: { width, direction: stream % 2 ? 'adjoint' : 'tangent', contiguous: target.contiguous },
    });
    const own = forLanes / widths.length;
    const swept = await effort.search<DerivativeProgram>('function', inLanes, {
      size,
      share: own,
      left: forLanes - index * own,
    });
    lanes.push(...swept.map(({ witness }) => ({ width, entries: entriesOf(witness, width) })));
  }
  return { scalar, lanes };
}

/** The same for the body of a loop, in a short search on this thread. */
export function accumulateBody(graph: LinearGraph, precision: Precision, effort: Effort): MatrixEntry[] {
  if (graph.edges.length === 0) return [];
  const { task, entriesOf } = pose(graph, { model: OPERATION_COUNT, widths: [], precision }, effort.seed);
  const iterations = Math.min(BODY_WORK.perEdge * graph.edges.length, BODY_WORK.most, effort.iterations);
  const search = new Search<DerivativeProgram>(new Budget({ iterations }), new Random(effort.seed));
  annealDerivative(task, search);
  return entriesOf(search.incumbent.best?.witness as DerivativeProgram);
}

function pose(graph: LinearGraph, { model, precision }: Target, seed: number) {
  const { ir, symmetry } = graph;
  const leaves = chooseLeaves(graph);
  const { algebra, actual } = findIdentities(graph, leaves, new Random(seed));
  const meanings = Array.from(actual, (leaf) => leaves.values[leaf]);
  const { dag, vertices } = dagOf(graph, leaves.labels(actual.length - leaves.values.length));
  const isOnDemand = (value: Literal) => ir.operands(value).length > 0 && !leaves.given.has(value);
  const numberOf = new Map(Array.from(vertices, (vertex, number) => [vertex, number]));
  const task: DerivativeTask = {
    ...resolveSettings({ minimize: 'total' }),
    dag,
    algebra,
    actual,
    leafPrice: Float64Array.from(meanings, (x) =>
      isOnDemand(x) ? Math.min(priceOf(ir, x, model), HIGHEST_LEAF_PRICE) : 0,
    ),
    isReciprocal: Uint8Array.from(meanings, (x) =>
      Number(isOnDemand(x) && ir.opcode(x) === '/' && ir.operands(x)[0] === ONE),
    ),
    constants: Float64Array.from(meanings, (x) => ir.numberAt(x) ?? Number.NaN),
    largestConstant: LARGEST_CONSTANT[precision],
    given: leaves.given.size,
    fuses: false,
    mirror: symmetry && vertices.map((vertex) => numberOf.get(symmetry.sum - vertex) ?? -1),
  };

  const [rowOf, columnOf] = [graph.outputs, graph.inputs].map(
    (ends) => new Map(ends.map((vertex, i) => [numberOf.get(vertex), i])),
  );
  const entriesOf = (found: DerivativeProgram, width = 1): MatrixEntry[] =>
    expressEntries(ir, found, meanings, task.isReciprocal, width)
      .map((value, i) => ({
        row: rowOf.get(found.entries[i].row) as number,
        column: columnOf.get(found.entries[i].column) as number,
        value,
      }))
      .filter(({ value }) => !isZero(value));
  return { task, entriesOf };
}
