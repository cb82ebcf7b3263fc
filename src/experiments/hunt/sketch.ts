import { InputError } from '../../core/errors.js';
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
}

export function verticesOf(sketch: Sketch): number[] {
  return [...new Set(sketch.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
}

const MOST_EDGES = 200;

/** Keeps the shape of a graph and its unit edges. Signs, repeated labels and the lists of inputs and outputs are lost. */
export function sketchOf(instance: Instance): Sketch {
  if (instance.kind !== 'graph' || instance.from.length > MOST_EDGES) {
    throw new InputError(`--start must be a graph of at most ${MOST_EDGES} edges`);
  }
  const { from, to, labels } = instance;
  return Array.from(labels, (label, edge) => ({ from: from[edge], to: to[edge], isUnit: isUnitLabel(label) }));
}

export function dataOf(sketch: Sketch): Required<Pick<GraphData, 'inputs' | 'outputs' | 'edges'>> {
  const [tails, heads] = [new Set(sketch.map(({ from }) => from)), new Set(sketch.map(({ to }) => to))];
  const lists = { x: [] as string[], v: [] as string[], y: [] as string[] };
  const names = new Map<number, string>();
  for (const vertex of verticesOf(sketch)) {
    const stem = heads.has(vertex) ? (tails.has(vertex) ? 'v' : 'y') : 'x';
    names.set(vertex, stem + (lists[stem].length + 1));
    lists[stem].push(names.get(vertex) as string);
  }
  const edges = sketch
    .toSorted((a, b) => a.from - b.from || a.to - b.to)
    .map(({ from, to, isUnit }) => {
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
