import { EliminationGraph } from '../../solvers/elimination/graph.js';
import { NONE } from '../../solvers/elimination/sparse-graph.js';
import { replayFaces } from '../../solvers/face/space.js';
import { isUnit, type Literal, nodeOf } from '../core/program.js';
import type { EdgeStep, FaceStep, VertexStep } from '../core/solution.js';
import { drawDual } from './derived-graphs.js';
import type { Picture } from './picture.js';
import { edgesOf, type Stage } from './stage.js';

// A frame before each step, with what goes next in red and what the step before computed in violet, and one at the end.

const DONE = 'the Jacobian';

export function drawEliminationSteps(picture: Picture, stage: Stage, steps: readonly (VertexStep | EdgeStep)[]): void {
  const graph = new EliminationGraph(stage.dag, stage.builder);
  const numbers = new Map(stage.naming.vertices.map((name, vertex) => [name, vertex]));
  const numberOf = (name: string) => numbers.get(name) as number;
  const frame = framer(picture, stage);
  for (const step of steps) {
    if (typeof step === 'string') {
      // A sequence may name a vertex that is on no path.
      if (!numbers.has(step)) continue;
      frame(`eliminate ${step}`, (isNew) => drawState(picture, stage, graph, isNew, { vertex: numberOf(step) }));
      graph.eliminateVertex(numberOf(step));
    } else {
      const [direction, from, to] = step;
      const edge = graph.find(numberOf(from), numberOf(to));
      frame(`${direction}-eliminate ${from} → ${to}`, (isNew) => drawState(picture, stage, graph, isNew, { edge }));
      if (direction === 'front') graph.eliminateFront(edge);
      else graph.eliminateBack(edge);
    }
  }
  frame(DONE, (isNew) => drawState(picture, stage, graph, isNew, {}));
}

export function drawFaceSteps(picture: Picture, stage: Stage, steps: readonly FaceStep[]): void {
  const { edges } = stage.naming;
  const faces = Int32Array.from(steps.flat(), (node) => (node < 0 ? edges.length - 1 - node : edges.indexOf(node)));
  const frame = framer(picture, stage);
  const last = replayFaces(stage.dag, faces, stage.builder, (dual, ...face) => {
    const product = face.map((node) => stage.text(dual.nodes.label[node])).join(' × ');
    frame(`multiply ${product}`, (isNew) => drawDual(picture, stage, dual, { isNew, face }));
  });
  frame(DONE, (isNew) => drawDual(picture, stage, last, { isNew }));
}

type IsNew = (label: Literal) => boolean;

/** Numbers the frames and gives each the cost so far. */
function framer(picture: Picture, { builder }: Stage): (action: string, fill: (isNew: IsNew) => void) => void {
  let [count, firstNew] = [0, Infinity];
  return (action, fill) => {
    const { multiplications, additions, total } = builder.cost;
    const caption = [
      action === DONE ? 'The Jacobian' : `${++count}. ${action}`,
      `after ${multiplications} × and ${additions} +`,
    ];
    picture.panel(caption, () => fill((label) => nodeOf(label) >= firstNew));
    firstNew = builder.leaves + total;
  };
}

function drawState(
  picture: Picture,
  stage: Stage,
  graph: EliminationGraph,
  isNew: IsNew,
  next: { readonly vertex?: number; readonly edge?: number },
): void {
  const { inputs, outputs, isOutput } = stage.dag;
  stage.naming.vertices.forEach((name, vertex) => {
    const isInput = inputs.includes(vertex);
    if (!isInput && graph.firstIn[vertex] === NONE) return;
    picture.node(
      vertex,
      name,
      isInput && 'input',
      isOutput[vertex] === 1 && 'output',
      vertex === next.vertex && 'next',
    );
  });
  for (const edge of edgesOf(graph)) {
    const label = graph.label[edge];
    const styles = [isUnit(label) && 'unit', isNew(label) && 'changed', edge === next.edge && 'next'] as const;
    picture.edge(graph.from[edge], graph.to[edge], stage.text(label), ...styles);
  }
  picture.align('min', [...inputs]);
  picture.align(
    'max',
    [...outputs].filter((vertex) => graph.outDegree[vertex] === 0 && graph.inDegree[vertex] > 0),
  );
}
