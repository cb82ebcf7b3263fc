import { expect, test } from 'vitest';
import { edgeSpace } from '../../../../solvers/elimination/edge/space.js';
import { faceSpace } from '../../../../solvers/elimination/face/space.js';
import { startFromEdges } from '../../../../solvers/elimination/face/steps.js';
import { EliminationGraph } from '../../../../solvers/elimination/graph/graph.js';
import { BACK, FRONT } from '../../../../solvers/elimination/graph/steps.js';
import { vertexSpace } from '../../../../solvers/elimination/vertex/space.js';
import { costIn, submit } from '../../../../solvers/space.js';
import { ProgramBuilder, Tally } from '../../../../src/core/program.js';
import { Random } from '../../../../src/core/random.js';
import { Search } from '../../../../src/core/search.js';
import { createGraph } from '../../../../src/index.js';
import { compile } from '../../../../src/instance/dag.js';
import { verifySolution } from '../../../../src/verify/solution.js';
import { costOfState, eliminated, facesIn, lineGraph } from '../../../support/faces.js';
import { awkwardGraph, seeds, taskOf } from '../../../support/graphs.js';
import { writeProgram } from '../../../support/programs.js';

test('solver and verifier follow the definition on random face sequences', () => {
  for (const seed of seeds(200)) {
    const instance = createGraph(awkwardGraph(seed, 4));
    const { dag, naming } = compile(instance, 'oja');
    const random = new Random(seed);
    const steps = [];
    let state = lineGraph(dag);
    while (facesIn(state).length > 0) {
      steps.push(random.pick(facesIn(state)));
      state = eliminated(state, steps.at(-1));
    }

    const faces = Int32Array.from(steps.flat());
    const builder = new ProgramBuilder(dag.labels.leaves);
    const { rows, columns, values } = faceSpace.accumulate({ dag }, faces, builder);
    const { statements, roots } = writeProgram(builder.build(values), naming);
    expect(builder.cost).toEqual(costOfState(state));
    verifySolution(instance, {
      problem: 'oja',
      minimize: 'total',
      within: 'face',
      cost: costOfState(state),
      labels: Object.fromEntries(naming.aliases.slice(0, Infinity)),
      sequence: faceSpace.sequence(faces, naming),
      program: statements,
      jacobian: roots.map((root, i) => [naming.vertices[rows[i]], naming.vertices[columns[i]], root]),
    });
  }
});

test('a vertex order costs the same as faces', () => {
  for (const seed of seeds(200)) {
    const task = taskOf(awkwardGraph(seed, 8));
    const order = new Random(seed).shuffle(task.dag.intermediates.slice());
    expect(costIn(faceSpace, task, faceSpace.fromOrder(task, order))).toEqual(costIn(vertexSpace, task, order));
  }
});

test('an edge sequence costs the same as faces', () => {
  for (const seed of seeds(200)) {
    const task = taskOf(awkwardGraph(seed, 7));
    const sequence = randomEdgeSequence(task.dag, new Random(seed));
    const search = new Search();
    startFromEdges(task, search, (_, edges) => submit(edgeSpace, task, edges, sequence), 1);
    expect(costIn(faceSpace, task, search.incumbent.best.witness)).toEqual(costIn(edgeSpace, task, sequence));
  }
});

function randomEdgeSequence(dag, random) {
  const graph = new EliminationGraph(dag, new Tally());
  const sequence = [];
  for (;;) {
    const open = dag.intermediates.filter((vertex) => graph.outDegree[vertex] > 0);
    if (open.length === 0) return Int32Array.from(sequence);
    const vertex = random.pick(open);
    const front = !dag.isOutput[vertex] && random.below(2) === 0;
    const edge = front ? graph.firstIn[vertex] : graph.firstOut[vertex];
    sequence.push(front ? FRONT : BACK, graph.from[edge], graph.to[edge]);
    if (front) graph.eliminateFront(edge);
    else graph.eliminateBack(edge);
  }
}
