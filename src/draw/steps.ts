import { facesOfSteps, replayFaces } from '../../solvers/elimination/face/space.js';
import { EliminationGraph } from '../../solvers/elimination/graph/graph.js';
import { NONE } from '../../solvers/elimination/graph/sparse-graph.js';
import { InputError } from '../core/errors.js';
import type { Claim, EdgeStep, FaceStep, VertexStep } from '../core/solution.js';
import type { GraphInstance } from '../instance/graph.js';
import { drawDual } from './derived-graphs.js';
import type { PictureFormat } from './options.js';
import { checkPictureSize, PICTURE_LIMITS, Picture } from './picture.js';
import { edgesOf, Stage } from './stage.js';

/** Starts the frame before a step, or without one the last frame. */
type NewFrame = (action?: string) => Picture;

/** A frame before each step and one at the end. What goes next is red, and what the step before computed is violet. */
export function drawSteps(instance: GraphInstance, claim: Claim, format: PictureFormat): Picture[] {
  const { problem, within, sequence } = claim;
  if (within === 'program' || !sequence) {
    throw new InputError('--view steps needs a solution within vertex, edge or face elimination');
  }
  const stage = new Stage(instance, problem);
  const frames: Picture[] = [];
  let size = 0;
  const newFrame: NewFrame = (action) => {
    size += frames.at(-1)?.size ?? 0;
    checkPictureSize(size, format, PICTURE_LIMITS.svgSteps);
    const { multiplications, additions } = stage.builder;
    const title = action === undefined ? 'The Jacobian' : `${frames.length + 1}. ${action}`;
    const frame = new Picture(format, [title, `so far: ${multiplications} mul, ${additions} add`]);
    if (within !== 'face') frame.after = frames[0];
    frames.push(frame);
    return frame;
  };
  if (within === 'face') drawFaces(newFrame, stage, sequence as FaceStep[]);
  else drawEliminations(newFrame, stage, sequence as (VertexStep | EdgeStep)[]);
  return frames;
}

function drawFaces(newFrame: NewFrame, stage: Stage, steps: readonly FaceStep[]): void {
  const faces = facesOfSteps(steps, stage.naming);
  const last = replayFaces(stage.dag, faces, stage.builder, (dual, ...face) => {
    const product = face.map((node) => stage.text(dual.nodes.label[node])).join(' × ');
    drawDual(newFrame(`multiply ${product}`), stage, dual, face);
    stage.settle();
  });
  drawDual(newFrame(), stage, last);
}

function drawEliminations(newFrame: NewFrame, stage: Stage, steps: readonly (VertexStep | EdgeStep)[]): void {
  const graph = new EliminationGraph(stage.dag, stage.builder);
  const numbers = new Map(stage.naming.vertices.map((name, vertex) => [name, vertex]));
  const numberOf = (name: string) => numbers.get(name) as number;
  for (const step of steps) {
    if (typeof step !== 'string') {
      const [direction, from, to] = step;
      const edge = graph.find(numberOf(from), numberOf(to));
      drawState(newFrame(`${direction}-eliminate ${from} → ${to}`), stage, graph, { edge });
      if (direction === 'front') graph.eliminateFront(edge);
      else graph.eliminateBack(edge);
    } else if (numbers.has(step)) {
      drawState(newFrame(`eliminate ${step}`), stage, graph, { vertex: numberOf(step) });
      graph.eliminateVertex(numberOf(step));
    }
  }
  drawState(newFrame(), stage, graph, {});
}

function drawState(picture: Picture, stage: Stage, graph: EliminationGraph, next: { vertex?: number; edge?: number }) {
  const { inputs, outputs, isOutput } = stage.dag;
  const isInput = new Set(inputs);
  stage.naming.vertices.forEach((name, vertex) => {
    if (!isInput.has(vertex) && graph.firstIn[vertex] === NONE) return;
    const role = isOutput[vertex] ? 'output' : isInput.has(vertex) && 'input';
    picture.node(vertex, name, role, vertex === next.vertex && 'next');
  });
  for (const edge of edgesOf(graph)) {
    const label = graph.label[edge];
    const mark = edge === next.edge ? 'next' : stage.isNew(label) && 'changed';
    picture.edge(graph.from[edge], graph.to[edge], stage.text(label), mark);
  }
  const sinks = [...outputs].filter((vertex) => graph.outDegree[vertex] === 0 && !isInput.has(vertex));
  picture.align('min', inputs);
  picture.align('max', sinks);
  stage.settle();
}
