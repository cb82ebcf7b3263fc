import type { Random } from '../core/random.js';
import type { BlockData, EdgeModels } from '../instance/blocks.js';
import { checkSize, numbered } from './family.js';

interface ModelShape {
  /** The largest size of a vertex. */
  readonly size: number;
  /** The share of the edges that have a block and no models. */
  readonly given: number;
}

interface BlockGraphShape extends ModelShape {
  readonly inputs: number;
  readonly intermediates: number;
  readonly outputs: number;
  /** The most arguments that a vertex draws, from the `window` vertices before it. */
  readonly degree: number;
  readonly window: number;
}

/** A random call graph. A vertex that nothing reads is given to a later one. */
export function randomBlocks(shape: BlockGraphShape, random: Random): BlockData {
  const { inputs, intermediates, outputs, degree, window } = shape;
  const readable = inputs + intermediates;
  checkSize(readable + outputs, (degree + 1) * (readable + outputs));
  const names = [...numbered('x', inputs), ...numbered('v', intermediates), ...numbered('y', outputs)];
  const pairs: [number, number][] = [];
  for (let head = inputs; head < names.length; head++) {
    const last = Math.min(head, readable) - 1;
    const tails = Array.from(
      { length: 1 + random.below(degree) },
      () => last - random.below(Math.min(window, last + 1)),
    );
    for (const tail of new Set(tails)) pairs.push([tail, head]);
  }
  const read = new Set(pairs.map(([tail]) => tail));
  for (let tail = 0; tail < readable; tail++) {
    const first = Math.max(tail + 1, inputs);
    if (!read.has(tail)) pairs.push([tail, first + random.below(Math.min(window, names.length - first))]);
  }
  return withModels(names, pairs, shape, random);
}

/** A chain of subroutines. */
export function randomChain(shape: ModelShape & { readonly length: number }, random: Random): BlockData {
  const names = ['x', ...numbered('v', shape.length - 1), 'y'];
  const pairs = Array.from({ length: shape.length }, (_, tail): [number, number] => [tail, tail + 1]);
  return withModels(names, pairs, shape, random);
}

/** A tangent costs between a pass over both vectors and one over the dense block, and an adjoint up to twice as much. */
export function randomModels(columns: number, rows: number, random: Random): EdgeModels {
  const tangent = columns + rows + Math.floor(random.fraction() * columns * rows);
  return { tangent, adjoint: tangent + Math.floor(random.fraction() * tangent) };
}

function withModels(
  names: string[],
  pairs: [number, number][],
  { size, given }: ModelShape,
  random: Random,
): BlockData {
  const sizes = names.map(() => 1 + random.below(size));
  const modelsOf = (columns: number, rows: number) =>
    random.fraction() < given ? { given: true } : randomModels(columns, rows, random);
  return {
    problem: 'blocks',
    sizes: Object.fromEntries(names.map((name, vertex) => [name, sizes[vertex]])),
    edges: pairs.map(([tail, head]) => [names[tail], names[head], modelsOf(sizes[tail], sizes[head])]),
  };
}
