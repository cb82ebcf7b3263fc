import { ADD, type Literal, literalOf, nodeOf, ONE, type Program, ProgramBuilder } from '../../../src/core/program.js';
import { createDagWithProducts, type Dag } from '../../../src/instance/dag.js';

/** Longer sums are cut into several vertices, which keeps the copying of terms linear. */
const MOST_TERMS = 32;

/** A tangent sweep runs from the inputs to the outputs, and an adjoint sweep back. */
export type SweepDirection = 'tangent' | 'adjoint';

/** The program that pushes one vector through a graph. The components of the vector are its last leaves. */
export function sweepProgram(dag: Dag, direction: SweepDirection): Program {
  const forward = direction === 'tangent';
  const [seeds, results] = forward ? [dag.inputs, dag.outputs] : [dag.outputs, dag.inputs];
  const [{ start, edges }, ends] = forward ? [dag.incoming, dag.from] : [dag.outgoing, dag.to];
  const builder = new ProgramBuilder(dag.labels.leaves + seeds.length);
  const labels = builder.run(dag.labels);
  const value = new Int32Array(dag.size).fill(-1);
  for (const [index, seed] of seeds.entries()) value[seed] = literalOf(dag.labels.leaves + index);
  for (let step = 0; step < dag.size; step++) {
    const vertex = forward ? step : dag.size - 1 - step;
    for (let slot = start[vertex]; slot < start[vertex + 1]; slot++) {
      const term = builder.multiply(labels[edges[slot]], value[ends[edges[slot]]]);
      value[vertex] = value[vertex] < 0 ? term : builder.add(value[vertex], term);
    }
  }
  return builder.build(results.map((vertex) => value[vertex]));
}

/** A linear combination of vertices. */
type Terms = [vertex: number, label: Literal][];

/**
 * The inverse of `sweepProgram`, for a program whose first `leaves` leaves are scalars. Statements on scalars make the
 * labels. A statement on the vector becomes a vertex, unless all that it feeds is one sum.
 */
export function graphOfSweep(program: Program, leaves: number, direction: SweepDirection): Dag {
  const builder = new ProgramBuilder(leaves);
  const seeds = Int32Array.from({ length: program.leaves - leaves }, (_, seed) => seed);
  const meaning: (Literal | Terms)[] = Array.from({ length: program.leaves }, (_, leaf) =>
    leaf < leaves ? literalOf(leaf) : [[leaf - leaves, ONE]],
  );
  const read = (literal: Literal): Literal | Terms => {
    const value = meaning[nodeOf(literal)];
    const sign = literal & 1;
    return typeof value === 'number' ? value ^ sign : value.map(([vertex, label]) => [vertex, label ^ sign]);
  };

  const [from, to, labels]: number[][] = [[], [], []];
  let size = seeds.length;
  const addVertex = (terms: Terms): number => {
    const edges = new Map<number, Literal>();
    for (const [vertex, label] of terms) {
      const twin = edges.get(vertex);
      edges.set(vertex, twin === undefined ? label : builder.add(twin, label));
    }
    for (const [vertex, label] of edges) {
      from.push(vertex);
      to.push(size);
      labels.push(label);
    }
    return size++;
  };

  const isTerm = soleTerms(program);
  program.operator.forEach((operator, i) => {
    const [a, b] = [read(program.left[i]), read(program.right[i])];
    if (typeof a === 'number' && typeof b === 'number') {
      meaning.push(builder.apply(operator, a, b));
      return;
    }
    const [terms, other] = (typeof a === 'number' ? [b, a] : [a, b]) as [Terms, Literal | Terms];
    const sum: Terms =
      typeof other === 'number' ? terms.map(([v, label]) => [v, builder.multiply(label, other)]) : terms.concat(other);
    meaning.push(isTerm[meaning.length] && sum.length < MOST_TERMS ? sum : [[addVertex(sum), ONE]]);
  });
  const results = program.roots.map((root) => addVertex(read(root) as Terms));

  const built = builder.build(labels);
  if (direction === 'tangent') return createDagWithProducts(size, seeds, results, from, to, built);
  const mirror = (vertex: number) => size - 1 - vertex;
  return createDagWithProducts(size, results.map(mirror), seeds.map(mirror), to.map(mirror), from.map(mirror), built);
}

/** Marks the nodes whose only use is as a term of a sum, or as a root. */
function soleTerms({ leaves, operator, left, right, roots }: Program): Uint8Array {
  const weight = new Int32Array(leaves + operator.length);
  for (const root of roots) weight[nodeOf(root)]++;
  operator.forEach((kind, i) => {
    weight[nodeOf(left[i])] += kind === ADD ? 1 : 2;
    weight[nodeOf(right[i])] += kind === ADD ? 1 : 2;
  });
  return Uint8Array.from(weight, (total) => Number(total === 1));
}
