import type { Random } from '../../core/random.js';
import type { BlockData } from '../../instance/blocks.js';
import type { GraphData } from '../../instance/graph.js';
import type { HuntRange } from './candidates.js';
import { edgeMoves, simple } from './shrink.js';
import { type CountBracket, provenRatio } from './sides.js';
import { dataOf, instanceOf, type Sketch, verticesOf } from './sketch.js';

/** Of the separating graphs with so many edges, the one on which the sides lie furthest apart. */
export interface WorstCase {
  readonly edges: number;
  readonly ratio: number;
  readonly optima: readonly CountBracket[];
  readonly graph: GraphData | BlockData;
}

/** The share of the graphs that are fresh samples: more of them find new shapes, fewer refine the known ones. */
const FRESH = 0.2;

export class WorstCases {
  private readonly bySize = new Map<number, { sketch: Sketch; optima: readonly CountBracket[] }>();

  constructor(private readonly isBlocks: boolean) {}

  get list(): WorstCase[] {
    return [...this.bySize]
      .sort(([a], [b]) => a - b)
      .map(([edges, { sketch, optima }]) => ({
        edges,
        ratio: provenRatio(optima),
        optima,
        graph: instanceOf(sketch, this.isBlocks),
      }));
  }

  /** A graph that is as bad takes the place too, so that the climb can cross a plateau. */
  note(sketch: Sketch, optima: readonly CountBracket[]): void {
    const known = this.bySize.get(sketch.length);
    if (!known || provenRatio(optima) >= provenRatio(known.optima)) this.bySize.set(sketch.length, { sketch, optima });
  }

  /** Samples, and among them small changes to the worst graphs so far, as far as those stay in the range. */
  *climb(samples: Iterable<Sketch>, range: HuntRange, random: Random): Generator<Sketch> {
    for (const sample of samples) {
      yield sample;
      while (this.bySize.size > 0 && random.fraction() > FRESH) {
        const changed = change(random.pick([...this.bySize.values()]).sketch, random);
        if (changed.length > 0 && isWithin(changed, range)) yield changed;
      }
    }
  }
}

/** Moves, deletes or adds an edge, or gives a vertex a twin. */
function change(sketch: Sketch, random: Random): Sketch {
  const vertices = verticesOf(sketch);
  const [arc, vertex, other] = [random.pick(sketch), random.pick(vertices), random.pick(vertices)];
  const changes = [
    () => random.pick([sketch, ...edgeMoves(sketch)]),
    () => sketch.filter((kept) => kept !== arc),
    () => simple([...sketch, { from: Math.min(vertex, other), to: Math.max(vertex, other), isUnit: arc.isUnit }]),
    () => {
      const moved = (end: number, twin: number) =>
        vertices.indexOf(end) + Number(end > vertex) + (end === vertex ? twin : 0);
      const copy = (twin: number) =>
        sketch.map(({ from, to, isUnit }) => ({ from: moved(from, twin), to: moved(to, twin), isUnit }));
      return simple([...copy(0), ...copy(1)]);
    },
  ];
  return random.pick(changes)();
}

function isWithin(sketch: Sketch, range: HuntRange): boolean {
  const { inputs, outputs } = dataOf(sketch);
  const intermediates = verticesOf(sketch).length - inputs.length - outputs.length;
  return inputs.length <= range.inputs && outputs.length <= range.outputs && intermediates <= range.intermediates;
}
