import { Tally } from '../../../src/core/program.js';
import type { FaceStep } from '../../../src/core/solution.js';
import type { Dag, Naming } from '../../../src/instance/dag.js';
import type { Space } from '../../space.js';
import { ANY, DualGraph } from '../graph/dual-graph.js';

/** The two node numbers of each face, in the order of elimination. */
export type Faces = Int32Array;

/** Face elimination (Naumann, 2004): one product at a time, so that two edges can be joined and still be used apart. */
export const faceSpace: Space<Faces> = {
  fromOrder({ dag }, order) {
    const dual = new DualGraph(dag, new Tally());
    for (const vertex of order) dual.eliminateAll(ANY, vertex, ANY);
    return Int32Array.from(dual.sequence);
  },
  accumulate: ({ dag }, faces, tally) => replayFaces(dag, faces, tally).nodes.entries(),
  sequence(faces, { edges }) {
    const written = (number: number) => edges[number] ?? edges.length - 1 - number;
    return Array.from(
      { length: faces.length / 2 },
      (_, i): FaceStep => [written(faces[2 * i]), written(faces[2 * i + 1])],
    );
  },
};

/** The inverse of the space's `sequence`. */
export function facesOfSteps(steps: readonly FaceStep[], { edges }: Naming): Faces {
  const numbers = new Map(edges.map((index, edge) => [index, edge]));
  return Int32Array.from(steps.flat(), (node) => numbers.get(node) ?? edges.length - 1 - node);
}

/** Performs a sequence, or the start of one. `visit` sees the nodes of each face just before it goes. */
export function replayFaces(
  dag: Dag,
  faces: Faces,
  tally: Tally,
  visit?: (dual: DualGraph, first: number, second: number) => void,
): DualGraph {
  const dual = new DualGraph(dag, tally);
  const nodeWith = dual.number.slice();
  for (let at = 0; at < faces.length; at += 2) {
    const first = nodeWith[faces[at]];
    const second = nodeWith[faces[at + 1]];
    visit?.(dual, first, second);
    const target = dual.eliminate(first, second);
    nodeWith[dual.number[target]] = target;
  }
  return dual;
}
