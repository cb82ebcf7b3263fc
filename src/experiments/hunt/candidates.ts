import type { Random } from '../../core/random.js';
import type { Sketch, SketchArc } from './sketch.js';

/** The most vertices of each kind. */
export type HuntRange = Readonly<Record<'inputs' | 'intermediates' | 'outputs', number>>;

/** The chance of an edge from an input straight to an output. */
const DIRECT = 0.02;
/** The chance of an edge between two intermediates lies between these. */
const SPARSEST = 0.3;
const DENSEST = 0.9;

/**
 * Random graphs without end. Each draws its own size and densities. Inputs favour the first intermediates and outputs
 * the last, because long paths with a few short cuts are where the order of the work matters.
 */
export function* sample(range: HuntRange, units: number, random: Random): Generator<Sketch> {
  // Of two draws the larger, since the smallest graphs are few and soon repeat.
  const upTo = (most: number) => 1 + Math.max(random.below(most), random.below(most));
  for (;;) {
    let next = 0;
    const [inputs, intermediates, outputs] = [range.inputs, range.intermediates, range.outputs].map((most) =>
      Array.from({ length: upTo(most) }, () => next++),
    );
    const arcs: SketchArc[] = [];
    const join = (from: number, to: number, chance = 1) => {
      if (random.fraction() < chance) arcs.push({ from, to, isUnit: random.fraction() < units });
    };
    const isSource = (vertex: number) => !arcs.some(({ to }) => to === vertex);
    const isSink = (vertex: number) => !arcs.some(({ from }) => from === vertex);

    const density = SPARSEST + (DENSEST - SPARSEST) * random.fraction();
    for (const from of intermediates) for (const to of intermediates) if (from < to) join(from, to, density);
    const [first, last] = [intermediates.filter(isSource), intermediates.filter(isSink)];
    const chances = (favoured: number[]) => {
      const [usual, shortCut] = [random.fraction() ** 2, random.fraction() ** 2 / 2];
      return (vertex: number) => (favoured.includes(vertex) ? usual : shortCut);
    };
    const [chanceIn, chanceOut] = [chances(first), chances(last)];
    for (const input of inputs) {
      const sure = random.pick(first);
      for (const vertex of intermediates) join(input, vertex, vertex === sure ? 1 : chanceIn(vertex));
      for (const output of outputs) join(input, output, DIRECT);
    }
    for (const output of outputs) {
      const sure = random.pick(last);
      for (const vertex of intermediates) join(vertex, output, vertex === sure ? 1 : chanceOut(vertex));
    }
    for (const vertex of first.filter(isSource)) join(random.pick(inputs), vertex);
    for (const vertex of last.filter(isSink)) join(vertex, random.pick(outputs));
    yield arcs;
  }
}

/**
 * Every graph in the range that has no edge from an input to an output, the fewest intermediates first. An input or an
 * output is the set of its neighbours, so graphs that differ only in the order of those come once.
 */
export function* enumerate(range: HuntRange): Generator<Sketch> {
  const arc = (from: number, to: number) => ({ from, to, isUnit: false });
  for (let size = 1; size <= range.intermediates; size++) {
    const vertices = Array.from({ length: size }, (_, vertex) => vertex);
    const pairs = vertices.flatMap((from) => vertices.slice(from + 1).map((to) => arc(from, to)));
    const members = (set: number) => vertices.filter((vertex) => (set >> vertex) & 1);
    for (let chosen = 0; chosen < 2 ** pairs.length; chosen++) {
      const inner = pairs.filter((_, index) => Math.floor(chosen / 2 ** index) % 2 === 1);
      for (const inputs of multisets(2 ** size - 1, range.inputs)) {
        const front = inputs.flatMap((set, index) => members(set).map((to) => arc(-1 - index, to))).concat(inner);
        if (!vertices.every((vertex) => front.some(({ to }) => to === vertex))) continue;
        for (const outputs of multisets(2 ** size - 1, range.outputs)) {
          const arcs = front.concat(outputs.flatMap((set, i) => members(set).map((from) => arc(from, size + i))));
          if (vertices.every((vertex) => arcs.some(({ from }) => from === vertex))) yield arcs;
        }
      }
    }
  }
}

/** The descending lists of up to `length` numbers from 1 to `largest`. */
function* multisets(largest: number, length: number): Generator<number[]> {
  yield [];
  for (let first = 1; first <= largest && length > 0; first++) {
    for (const rest of multisets(first, length - 1)) yield [first, ...rest];
  }
}
