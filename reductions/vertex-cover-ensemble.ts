import type { CoverWitness, EnsembleWitness, Union } from '../src/core/witness.js';
import { createEnsemble, type VertexCoverInstance, vertexCoverData } from '../src/instance/combinatorial.js';
import { freshNames } from '../src/instance/label.js';
import type { Mapping } from './mapping.js';

// Garey and Johnson's reduction: an edge uv becomes the set {z, u, v}, which takes one union of its own and one of its
// three pairs. The pair {u, v} serves no other set, so the pairs may as well all hold z, and then they are a cover.

export function vertexCoverToEnsemble(source: VertexCoverInstance): Mapping<CoverWitness, EnsembleWitness> {
  const { edges } = vertexCoverData(source);
  const vertices = new Set(edges.flat());
  const z = vertices.has('z') ? freshNames('z', (name) => vertices.has(name))() : 'z';
  return {
    instance: createEnsemble({ sets: edges.map((edge) => [z, ...edge]) }),
    offset: edges.length,
    forward({ cover }) {
      const fresh = freshNames('u', (name) => vertices.has(name));
      const pairOf = new Map(cover.filter((vertex) => vertices.has(vertex)).map((vertex) => [vertex, fresh()]));
      const pairs = Array.from(pairOf, ([vertex, pair]): Union => [pair, z, vertex]);
      const triples = edges.map((edge): Union => {
        const [covering, other] = pairOf.has(edge[0]) ? edge : edge.toReversed();
        return [fresh(), pairOf.get(covering) as string, other];
      });
      const unions = [...pairs, ...triples];
      return { problem: 'ensemble', size: unions.length, unions, results: triples.map(([target]) => target) };
    },
    back({ unions, results }) {
      const operands = new Map(unions.map(([target, ...parts]) => [target, parts]));
      const pairs = results.flatMap((triple) => operands.get(triple as string) ?? []).map((part) => operands.get(part));
      const cover = [...new Set(pairs.flatMap((pair) => pair?.find((element) => element !== z) ?? []))];
      return { problem: 'vertex-cover', size: cover.length, cover };
    },
  };
}
