import type { Random } from '../../core/random.js';
import type { Arc, Sketch } from './sketch.js';

/** The most vertices of each kind. */
export type Range = Readonly<Record<'inputs' | 'intermediates' | 'outputs', number>>;

/** Random graphs without end. Each draws its own size and densities, so that sparse and dense ones both come up. */
export function* sample(range: Range, units: number, random: Random): Generator<Sketch> {
  // Of two draws the larger, since the smallest graphs are few and soon repeat.
  const upTo = (most: number) => 1 + Math.max(random.below(most), random.below(most));
  for (;;) {
    const [inputs, intermediates, outputs] = [range.inputs, range.intermediates, range.outputs].map(upTo);
    const [firstOutput, size] = [inputs + intermediates, inputs + intermediates + outputs];
    const [outer, inner] = [0.1 + 0.6 * random.fraction(), 0.2 + 0.8 * random.fraction()];
    const arcs: Arc[] = [];
    const join = (from: number, to: number) => arcs.push({ from, to, isUnit: random.fraction() < units });
    const between = (low: number, high: number) => low + random.below(high - low);
    for (let from = 0; from < firstOutput; from++) {
      for (let to = Math.max(from + 1, inputs); to < size; to++) {
        const ends = Number(from < inputs) + Number(to >= firstOutput);
        if (random.fraction() < [inner, outer, outer / 8][ends]) join(from, to);
      }
    }
    for (let vertex = 0; vertex < size; vertex++) {
      if (vertex >= inputs && !arcs.some(({ to }) => to === vertex)) {
        join(vertex < firstOutput ? random.below(vertex) : between(inputs, firstOutput), vertex);
      }
      if (vertex < firstOutput && !arcs.some(({ from }) => from === vertex)) {
        join(vertex, vertex < inputs ? between(inputs, firstOutput) : between(vertex + 1, size));
      }
    }
    yield arcs;
  }
}

/**
 * Every graph in the range that has no edge from an input to an output, the fewest intermediates first. An input or an
 * output is the set of its neighbours, so graphs that differ only in the order of those come once.
 */
export function* enumerate(range: Range): Generator<Sketch> {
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
