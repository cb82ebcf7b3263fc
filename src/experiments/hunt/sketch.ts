import { InputError } from '../../core/errors.js';
import type { Random } from '../../core/random.js';
import { randomModels } from '../../generators/blocks.js';
import type { BlockData, EdgeModels } from '../../instance/blocks.js';
import type { GraphData } from '../../instance/graph.js';
import type { Instance } from '../../instance/instance.js';
import { isUnitLabel } from '../../instance/label.js';

/**
 * A small graph as the hunt builds and changes it. Vertices are numbers in topological order; the sources are the
 * inputs and the sinks the outputs. An edge that is not a unit has a label of its own.
 */
export type Sketch = readonly SketchArc[];

export interface SketchArc {
  readonly from: number;
  readonly to: number;
  readonly isUnit: boolean;
  /** In a block graph: the sizes of its ends, and its models. An edge that shrinking fills in has none, and is given. */
  readonly block?: { readonly columns: number; readonly rows: number; readonly models: EdgeModels };
}

export function verticesOf(sketch: Sketch): number[] {
  return [...new Set(sketch.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
}

const MOST_EDGES = 200;
/** The largest vertex of a sampled block graph. Small numbers keep a find easy to check by hand. */
const LARGEST_SIZE = 5;

/** Keeps the shape of a graph and its unit edges. Signs, repeated labels and the lists of inputs and outputs are lost. */
export function sketchOf(instance: Instance): Sketch {
  if ((instance.kind !== 'graph' && instance.kind !== 'blocks') || instance.from.length > MOST_EDGES) {
    throw new InputError(`--start must be a graph of at most ${MOST_EDGES} edges`);
  }
  const { from, to } = instance;
  if (instance.kind === 'blocks') {
    return instance.models.map((models, edge) => {
      const block = { columns: instance.sizes[from[edge]], rows: instance.sizes[to[edge]], models };
      return { from: from[edge], to: to[edge], isUnit: false, block };
    });
  }
  return Array.from(instance.labels, (label, edge) => ({ from: from[edge], to: to[edge], isUnit: isUnitLabel(label) }));
}

/** Draws sizes and models, unless the sketch has them. */
export function withBlocks(sketch: Sketch, random: Random): Sketch {
  if (sketch.some(({ block }) => block)) return sketch;
  const sizes = new Map(verticesOf(sketch).map((vertex) => [vertex, 1 + random.below(LARGEST_SIZE)]));
  return sketch.map(({ from, to }) => {
    const [columns, rows] = [sizes.get(from), sizes.get(to)] as number[];
    return { from, to, isUnit: false, block: { columns, rows, models: randomModels(columns, rows, random) } };
  });
}

/** The instance that a sketch stands for. */
export function instanceOf(sketch: Sketch, isBlocks: boolean): GraphData | BlockData {
  const data = dataOf(sketch);
  if (!isBlocks) return data;
  const sizes: Record<string, number> = {};
  const edges = sorted(sketch).map(({ block }, index) => {
    const [from, to] = data.edges[index];
    sizes[from] = block?.columns ?? sizes[from] ?? 1;
    sizes[to] = block?.rows ?? sizes[to] ?? 1;
    return [from, to, block?.models ?? { given: true }] as const;
  });
  return { problem: 'blocks', sizes, edges };
}

const sorted = (sketch: Sketch) => sketch.toSorted((a, b) => a.from - b.from || a.to - b.to);

export function dataOf(sketch: Sketch): Required<Pick<GraphData, 'inputs' | 'outputs' | 'edges'>> {
  const [tails, heads] = [new Set(sketch.map(({ from }) => from)), new Set(sketch.map(({ to }) => to))];
  const lists = { x: [] as string[], v: [] as string[], y: [] as string[] };
  const names = new Map<number, string>();
  for (const vertex of verticesOf(sketch)) {
    const stem = heads.has(vertex) ? (tails.has(vertex) ? 'v' : 'y') : 'x';
    names.set(vertex, stem + (lists[stem].length + 1));
    lists[stem].push(names.get(vertex) as string);
  }
  const edges = sorted(sketch).map(({ from, to, isUnit }) => {
    const ends = [names.get(from), names.get(to)] as [string, string];
    return isUnit ? ([...ends, 1] as const) : ends;
  });
  return { inputs: lists.x, outputs: lists.y, edges };
}

/** Fewer edges first, then fewer vertices, then fewer units. */
export function isSmaller(sketch: Sketch, than: Sketch): boolean {
  const units = (arcs: Sketch) => arcs.filter(({ isUnit }) => isUnit).length;
  const vertices = verticesOf(sketch).length - verticesOf(than).length;
  return (sketch.length - than.length || vertices || units(sketch) - units(than)) < 0;
}
