import { checkLimit, LIMITS } from '../src/core/limits.js';
import type { Claim, Entry } from '../src/core/solution.js';
import type { EnsembleWitness } from '../src/core/witness.js';
import { type EnsembleInstance, ensembleData } from '../src/instance/combinatorial.js';
import { createGraph, type EdgeData } from '../src/instance/graph.js';
import { freshNames, type Label, UNIT } from '../src/instance/label.js';
import type { Variant } from './catalogue.js';
import type { Mapping } from './mapping.js';
import { labelElements, ProgramWriter, readUnions } from './programs.js';

// Naumann, The Complexity of Derivative Computation: a set becomes a path whose labels are its elements, so its entry
// is their product and a multiplication is a disjoint union. The variants differ in how the paths begin and end.

type OjaVariant = Variant<'ensemble-oja'>;

interface SetPath {
  readonly set: number;
  readonly input: string;
  readonly output: string;
  /** The partials of its nonlinear functions. Each is on this path alone, so it costs exactly one multiplication. */
  readonly partials: readonly string[];
  readonly edges: readonly EdgeData[];
}

/** `order` is the q of the variant `derivative`. */
export function ensembleToOja(
  source: EnsembleInstance,
  variant: OjaVariant,
  order: number,
): Mapping<EnsembleWitness, Claim> {
  const { sets } = ensembleData(source);
  checkLimit(edgeCount(sets, variant, order), LIMITS.edges, 'edges in the reduced graph');
  const labels = labelElements(sets);
  const taken = new Set(labels.values());
  const freshPartial = freshNames('d', (name) => taken.has(name));
  const paths: SetPath[] = [];
  const places = sets.map((elements, set): [output: string, input: string] => {
    const first = paths.length;
    const factors = elements.map((element) => labels.get(element) as string);
    for (const ordered of variant === 'permutations' ? permutations(factors) : [factors]) {
      const partials = isNonlinear(variant) ? ordered.slice(1).map(freshPartial) : [];
      const along = ordered.flatMap((factor, index) => (index < partials.length ? [factor, partials[index]] : factor));
      paths.push({ set, partials, ...layPath(paths.length + 1, along, variant, order) });
    }
    return [paths[first].output, paths[first].input];
  });
  const instance = createGraph({
    inputs: [...new Set(paths.map(({ input }) => input))],
    outputs: [...new Set(paths.map(({ output }) => output))],
    edges: paths.flatMap(({ edges }) => edges),
  });
  return {
    instance,
    offset: paths.reduce((sum, { partials }) => sum + partials.length, 0),
    forward(witness) {
      const writer = new ProgramWriter(instance);
      const products = writer.unite('*', witness, labels);
      const jacobian = paths.map(({ set, input, output, partials }): Entry => {
        return [output, input, writer.fold('*', [products[set][0] ?? UNIT, ...partials])];
      });
      return writer.claim('oja', 'total', jacobian);
    },
    back: (claim) => readUnions(instance, claim, labels, places),
  };
}

const isNonlinear = (variant: OjaVariant) => variant === 'nonlinear' || variant === 'permutations';

function layPath(number: number, factors: readonly string[], variant: OjaVariant, order: number) {
  const [x, y] = [`x${number}`, `y${number}`];
  // Each differentiation takes xᵏ/k! to xᵏ⁻¹/(k−1)! with the coefficient 1.
  const labels: Label[] = [...new Array(variant === 'derivative' ? order : 0).fill(1), ...factors];
  // The seed of a tangent is the first factor, on an edge before x, and that of an adjoint the last, on one after y.
  const isSeeded = variant === 'tangent' || variant === 'adjoint';
  while (labels.length < (isSeeded ? 2 : 1)) labels[variant === 'adjoint' ? 'unshift' : 'push'](1);
  const head = variant === 'tangent' ? ['x', x] : [variant === 'column' ? 'x' : x];
  const tail = variant === 'adjoint' ? [y, 'y'] : [variant === 'gradient' ? 'y' : y];
  const inner = Array.from({ length: labels.length + 1 - head.length - tail.length }, (_, i) => `v${number}_${i + 1}`);
  const vertices = [...head, ...inner, ...tail];
  const edges = labels.map((label, index): EdgeData => [vertices[index], vertices[index + 1], label]);
  return { input: vertices[0], output: vertices[labels.length], edges };
}

/** At least so many, known before they are made. */
function edgeCount(sets: readonly (readonly string[])[], variant: OjaVariant, order: number): number {
  const copies = (set: readonly string[]) => (variant === 'permutations' ? set.reduce((n, _, i) => n * (i + 1), 1) : 1);
  const length = (size: number) =>
    isNonlinear(variant) ? 2 * size - 1 : size + (variant === 'derivative' ? order : 0);
  return sets.reduce((sum, set) => sum + copies(set) * length(set.length), 0);
}

function permutations(items: readonly string[]): string[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first, index) => permutations(items.toSpliced(index, 1)).map((rest) => [first, ...rest]));
}
