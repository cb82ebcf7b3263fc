import type { Claim, Entry } from '../src/core/solution.js';
import type { EnsembleWitness } from '../src/core/witness.js';
import { type EnsembleInstance, ensembleData } from '../src/instance/combinatorial.js';
import { createGraph, type EdgeData } from '../src/instance/graph.js';
import type { Variant } from './catalogue.js';
import { withInDegreeTwo } from './in-degree.js';
import type { Mapping } from './mapping.js';
import { labelElements, ProgramWriter, readUnions } from './programs.js';

// Each element labels one edge out of the single input, and unit edges lead on to an output for each set that holds it.
// An entry is then the sum of a set, and an addition is a disjoint union. The gradient has every edge turned round.

export function ensembleToSoja1(
  source: EnsembleInstance,
  variant: Variant<'ensemble-soja1'>,
): Mapping<EnsembleWitness, Claim> {
  const { sets } = ensembleData(source);
  const labels = labelElements(sets);
  const isTangent = variant.startsWith('tangent');
  const oriented = <Side>(single: Side, perSet: Side): [Side, Side] =>
    isTangent ? [single, perSet] : [perSet, single];
  const root = isTangent ? 'x' : 'y';
  const ends = sets.map((_, index) => `${isTangent ? 'y' : 'x'}${index + 1}`);
  const edges = [
    ...Array.from(labels, ([element, label]): EdgeData => [...oriented(root, `s_${element}`), label]),
    ...sets.flatMap((set, index) => set.map((element): EdgeData => [...oriented(`s_${element}`, ends[index]), 1])),
  ];
  const [inputs, outputs] = oriented([root], ends);
  const instance = createGraph({
    inputs,
    outputs,
    vertices: outputs,
    edges: variant.endsWith('binary') ? withInDegreeTwo(edges) : edges,
  });
  const places = ends.map((end) => oriented(end, root));
  return {
    instance,
    offset: 0,
    forward(witness) {
      const writer = new ProgramWriter(instance);
      const sums = writer.unite('+', witness, labels);
      const jacobian = places.flatMap((place, set) => sums[set].map((sum): Entry => [...place, sum]));
      return writer.claim('soja1', 'total', jacobian);
    },
    back: (claim) => readUnions(instance, claim, labels, places),
  };
}
