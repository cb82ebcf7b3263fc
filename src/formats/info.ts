import { countEntries } from '../../solvers/elimination/vertex/reach.js';
import { Budget } from '../core/budget.js';
import { incidence } from '../core/topology.js';
import type { BlockInstance } from '../instance/blocks.js';
import { compile, type Dag } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Instance } from '../instance/instance.js';
import { labelTable } from '../instance/label.js';

export interface GraphInfo {
  readonly kind: 'graph';
  readonly name?: string;
  readonly vertices: number;
  readonly edges: number;
  readonly inputs: number;
  readonly outputs: number;
  /** The vertices that an elimination has to remove. */
  readonly intermediates: number;
  /** Vertices on no path from an input to an output. */
  readonly deadVertices: number;
  readonly unitEdges: number;
  /** Labels other than ±1 that stand on several edges, and the number of those edges. */
  readonly repeatedLabels: number;
  readonly edgesWithRepeatedLabels: number;
  /** Edges on the longest path. */
  readonly depth: number;
  /** Paths from an input to an output, as text: exact below 2⁵³, and then as in `1.23e+456`. */
  readonly paths: string;
  /** Entries of the Jacobian that a path leads to, and their share of all. Left out if counting would take long. */
  readonly nonzeros?: number;
  readonly density?: number;
}

export interface BlockInfo
  extends Pick<GraphInfo, 'name' | 'vertices' | 'edges' | 'inputs' | 'outputs' | 'intermediates' | 'depth' | 'paths'> {
  readonly kind: 'blocks';
  /** Of the whole Jacobian. */
  readonly rows: number;
  readonly columns: number;
  /** The edges that have each. */
  readonly tangents: number;
  readonly adjoints: number;
  readonly given: number;
}

/** The sizes of an ensemble (`sets`, `elements`), a bipartite graph (`rows`, `columns`) or a graph (`vertices`). */
export interface CombinatorialInfo
  extends Partial<Record<'sets' | 'elements' | 'rows' | 'columns' | 'vertices', number>> {
  readonly kind: Exclude<Instance['kind'], 'graph' | 'blocks'>;
  readonly name?: string;
  /** For an ensemble, the sizes of its sets together. */
  readonly edges: number;
  readonly density: number;
}

/** Counting the nonzeros takes a sweep over the edges for every 32 inputs, or outputs if those are fewer. */
const SWEEP_LIMIT = 500_000_000;

export function instanceInfo(instance: Instance): GraphInfo | BlockInfo | CombinatorialInfo {
  if (instance.kind === 'blocks') return blockInfo(instance);
  if (instance.kind === 'graph') return graphInfo(instance);
  const { kind, name, graph } = instance;
  const info = (sizes: object, pairs: number) => ({
    kind,
    name,
    ...sizes,
    edges: graph.size,
    density: graph.size / pairs || 0,
  });
  if (instance.kind === 'vertex-cover') return info({ vertices: graph.order }, (graph.order * (graph.order - 1)) / 2);
  if (instance.kind === 'ensemble') {
    const [sets, elements] = [instance.sets.length, instance.elements.length];
    return info({ sets, elements }, sets * elements);
  }
  const [rows, columns] = [instance.rows.length, instance.columns.length];
  return info({ rows, columns }, rows * columns);
}

/** The vertices and edges of an instance of any kind. */
export function sizeOf(instance: Instance): { vertices: number; edges: number } {
  if (instance.kind === 'graph' || instance.kind === 'blocks') {
    return { vertices: instance.names.length, edges: instance.from.length };
  }
  return { vertices: instance.graph.order, edges: instance.graph.size };
}

/** How the labels were read: what a solver may take for free, or for equal. */
export function labelCounts({
  labels,
}: GraphInstance): Pick<GraphInfo, 'unitEdges' | 'repeatedLabels' | 'edgesWithRepeatedLabels'> {
  const { uses } = labelTable(labels);
  const counts = { unitEdges: uses[0], repeatedLabels: 0, edgesWithRepeatedLabels: 0 };
  for (let label = 1; label < uses.length; label++) {
    if (uses[label] < 2) continue;
    counts.repeatedLabels++;
    counts.edgesWithRepeatedLabels += uses[label];
  }
  return counts;
}

function blockInfo({ kind, skeleton, sizes, models, inputs, outputs }: BlockInstance): BlockInfo {
  const { name, vertices, edges, intermediates, depth, paths } = graphInfo(skeleton);
  const [rows, columns] = [outputs, inputs].map((ends) => ends.reduce((sum, vertex) => sum + sizes[vertex], 0));
  const [tangents, adjoints, given] = (['tangent', 'adjoint', 'given'] as const).map(
    (key) => models.filter((model) => key in model).length,
  );
  const ends = { inputs: inputs.length, outputs: outputs.length };
  return {
    kind,
    name,
    vertices,
    edges,
    ...ends,
    intermediates,
    rows,
    columns,
    tangents,
    adjoints,
    given,
    depth,
    paths,
  };
}

function graphInfo(instance: GraphInstance): GraphInfo {
  const { name, names, inputs, outputs } = instance;
  const { dag } = compile(instance, 'soja');
  const nonzeros = countNonzeros(dag);
  return {
    kind: 'graph',
    name,
    ...sizeOf(instance),
    inputs: inputs.length,
    outputs: outputs.length,
    intermediates: dag.intermediates.length,
    deadVertices: names.length - dag.size,
    ...labelCounts(instance),
    ...measurePaths(instance),
    nonzeros,
    density: nonzeros && nonzeros / (inputs.length * outputs.length),
  };
}

/** On the graph as written, where parallel edges are different paths. Logarithms take over where doubles end. */
function measurePaths(instance: GraphInstance): { depth: number; paths: string } {
  const { names, inputs, outputs } = instance;
  const sink = names.length;
  const counts = new Float64Array(sink + 1);
  const logarithms = new Float64Array(sink + 1).fill(-Infinity);
  const depths = new Int32Array(sink + 1);
  const extend = (from: number, to: number, length: number) => {
    if (counts[from] === 0) return;
    const [a, b] = [logarithms[from], logarithms[to]];
    counts[to] += counts[from];
    logarithms[to] = Math.max(a, b) + Math.log10(1 + 10 ** -Math.abs(a - b));
    depths[to] = Math.max(depths[to], depths[from] + length);
  };
  for (const input of inputs.map(Number)) [counts[input], logarithms[input]] = [1, 0];
  for (const edge of incidence(sink, instance.to).edges) extend(instance.from[edge], instance.to[edge], 1);
  for (const output of outputs) extend(Number(output), sink, 0);
  if (Number.isSafeInteger(counts[sink])) return { depth: depths[sink], paths: String(counts[sink]) };
  const exponent = Math.floor(logarithms[sink]);
  return { depth: depths[sink], paths: `${(10 ** (logarithms[sink] - exponent)).toFixed(2)}e+${exponent}` };
}

function countNonzeros(dag: Dag): number | undefined {
  const sweeps = Math.min(dag.inputs.length, dag.outputs.length) / 32;
  return sweeps * (dag.size + dag.from.length) > SWEEP_LIMIT ? undefined : countEntries(dag, new Budget());
}
