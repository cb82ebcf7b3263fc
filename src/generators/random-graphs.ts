import type { Random } from '../core/random.js';
import type { EdgeData, GraphData } from '../instance/graph.js';
import type { Label } from '../instance/label.js';
import { checkSize, layerNames, numbered } from './family.js';

/** `units` is the share of all edges that are ±1, and `repeats` the share of the others that reuse a name. */
type LabelShares = Readonly<Record<'units' | 'repeats', number>>;
type ProgramShape = Readonly<Record<'inputs' | 'intermediates' | 'outputs', number>>;
type LayeredShape = Readonly<Record<'inputs' | 'layers' | 'width' | 'outputs' | 'density', number>>;

/** How far back an operand, or a repeated label, usually lies. */
const WINDOW = 8;
const SHARE_NEAR = 0.85;
const SHARE_BINARY = 0.7;
const SHARE_NEGATIVE = 0.25;

/** The graph of a random straight-line program in which every intermediate is used. Linear in its size. */
export function programGraph(shape: ProgramShape & LabelShares, random: Random): GraphData {
  const { inputs, intermediates, outputs } = shape;
  const values = inputs + intermediates;
  const size = values + outputs;
  checkSize(size, 2 * (intermediates + outputs));
  const names = numbered('x', inputs).concat(numbered('v', intermediates), numbered('y', outputs));

  // How many unused values the statements from `vertex` on can still use up: an intermediate also leaves one behind.
  const capacity = (vertex: number) => Math.max(0, values - vertex) + 2 * (size - Math.max(vertex, values));
  const unused = new UnusedValues(size, Math.max(0, inputs - capacity(inputs)), inputs);
  const label = labeller(shape, random);
  const edges: EdgeData[] = [];
  for (let vertex = inputs; vertex < size; vertex++) {
    const known = Math.min(vertex, values);
    const operands = new Set<number>();
    const use = (value: number) => operands.add(unused.remove(value));
    const leaving = known - WINDOW;
    if (leaving >= inputs && unused.has(leaving)) use(leaving);
    while (unused.count + Number(vertex < values) > capacity(vertex + 1)) use(unused.oldest());
    const arity = known > 1 && random.fraction() < SHARE_BINARY ? 2 : 1;
    while (operands.size < arity) {
      use(known - 1 - random.below(random.fraction() < SHARE_NEAR ? Math.min(known, WINDOW) : known));
    }
    for (const operand of operands) edges.push([names[operand], names[vertex], label()]);
    if (vertex < values) unused.add(vertex);
  }
  return { inputs: names.slice(0, inputs), outputs: names.slice(values), edges };
}

/** Random edges between neighbouring layers, and one more for each vertex that would lack a way in or out. */
export function layeredGraph(shape: LayeredShape & LabelShares, random: Random): GraphData {
  const { inputs, layers, width, outputs, density } = shape;
  checkSize(inputs + layers * width + outputs, width * (inputs + (layers - 1) * width + outputs));
  const names = layerNames([inputs, ...new Array<number>(layers).fill(width), outputs]);
  const label = labeller(shape, random);
  const edges: EdgeData[] = [];
  for (let layer = 1; layer < names.length; layer++) {
    const [tails, heads] = [names[layer - 1], names[layer]];
    const unused = new Set(tails);
    for (const head of heads) {
      const chosen = tails.filter(() => random.fraction() < density);
      for (const tail of chosen.length > 0 ? chosen : [random.pick(tails)]) {
        edges.push([tail, head, label()]);
        unused.delete(tail);
      }
    }
    for (const tail of unused) edges.push([tail, random.pick(heads), label()]);
  }
  return { inputs: names[0], outputs: names[layers + 1], edges };
}

/** Draws twice for every edge, so that a seed gives the same edges whatever the shares. */
function labeller({ units, repeats }: LabelShares, random: Random): () => Label {
  let names = 0;
  return () => {
    const [kind, detail] = [random.fraction(), random.fraction()];
    if (kind < units) return detail < SHARE_NEGATIVE ? -1 : 1;
    const isRepeat = names > 0 && kind < units + (1 - units) * repeats;
    return `a${isRepeat ? names - Math.floor(detail * Math.min(names, WINDOW)) : ++names}`;
  };
}

/** The values that no statement has read yet. They are added in ascending order. */
class UnusedValues {
  count: number;
  private readonly marks: Uint8Array;

  constructor(
    size: number,
    private first: number,
    end: number,
  ) {
    this.marks = new Uint8Array(size).fill(1, first, end);
    this.count = end - first;
  }

  has(value: number): boolean {
    return this.marks[value] === 1;
  }

  add(value: number): void {
    this.marks[value] = 1;
    this.count++;
  }

  remove(value: number): number {
    this.count -= this.marks[value];
    this.marks[value] = 0;
    return value;
  }

  oldest(): number {
    this.first = this.marks.indexOf(1, this.first);
    return this.first;
  }
}
