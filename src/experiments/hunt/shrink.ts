import type { Separation } from './sides.js';
import { isSmaller, type Sketch, type SketchArc, verticesOf } from './sketch.js';

export interface Shrunk {
  readonly sketch: Sketch;
  /** Every step that would make it smaller is proven to end the separation. */
  readonly minimal: boolean;
}

/** Makes a separating graph smaller step by step. Where no step is left, it moves an edge to make way for one. */
export async function shrink(sketch: Sketch, judge: (sketch: Sketch) => Promise<Separation>): Promise<Shrunk> {
  const stepDown = async (from: Sketch): Promise<Sketch | Separation> => {
    let failure: Separation = 'equal';
    for (const next of steps(from)) {
      if (next.length === 0 || !isSmaller(next, sketch)) continue;
      const outcome = await judge(next);
      if (outcome === 'separating') return next;
      if (outcome === 'undecided') failure = outcome;
    }
    return failure;
  };
  const direct = await stepDown(sketch);
  if (typeof direct !== 'string') return shrink(direct, judge);
  for (const moved of edgeMoves(sketch)) {
    if ((await judge(moved)) !== 'separating') continue;
    const smaller = isSmaller(moved, sketch) ? moved : await stepDown(moved);
    if (typeof smaller !== 'string') return shrink(smaller, judge);
  }
  return { sketch, minimal: direct === 'equal' };
}

/** One end of one edge moves to another vertex. */
export function* edgeMoves(sketch: Sketch): Generator<Sketch> {
  for (const arc of sketch) {
    const others = sketch.filter((other) => other !== arc);
    for (const vertex of verticesOf(sketch)) {
      if (vertex < arc.to && vertex !== arc.from) yield simple([...others, { ...arc, from: vertex }]);
      if (vertex > arc.from && vertex !== arc.to) yield simple([...others, { ...arc, to: vertex }]);
    }
  }
}

/** Deleting a vertex or an edge, contracting an edge, eliminating a vertex, or giving a unit edge a label. */
function* steps(sketch: Sketch): Generator<Sketch> {
  const vertices = verticesOf(sketch);
  for (const vertex of vertices) yield without(sketch, vertex);
  for (const arc of sketch) yield sketch.filter((other) => other !== arc);
  for (const { from, to } of sketch) {
    yield merged(sketch, from, to);
    yield merged(sketch, to, from);
  }
  for (const vertex of vertices) {
    const [ins, outs] = [sketch.filter(({ to }) => to === vertex), sketch.filter(({ from }) => from === vertex)];
    const fill = ins.flatMap((a) => outs.map((b) => ({ from: a.from, to: b.to, isUnit: a.isUnit && b.isUnit })));
    yield simple([...without(sketch, vertex), ...fill]);
  }
  for (const arc of sketch) yield sketch.map((other) => (other === arc ? { ...arc, isUnit: false } : other));
}

function without(sketch: Sketch, vertex: number): Sketch {
  return sketch.filter(({ from, to }) => from !== vertex && to !== vertex);
}

function merged(sketch: Sketch, gone: number, kept: number): Sketch {
  const moved = (vertex: number) => (vertex === gone ? kept : vertex);
  return simple(sketch.map((arc) => ({ ...arc, from: moved(arc.from), to: moved(arc.to) })));
}

/** Drops parallel edges, and those against the order, which could close a cycle. */
export function simple(arcs: readonly SketchArc[]): Sketch {
  return [...new Map(arcs.filter(({ from, to }) => from < to).map((arc) => [`${arc.from} ${arc.to}`, arc])).values()];
}
