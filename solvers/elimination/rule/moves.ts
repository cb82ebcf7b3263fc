import { isUnit, Tally } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import { DualGraph } from '../graph/dual-graph.js';
import { EliminationGraph } from '../graph/graph.js';
import { NONE } from '../graph/sparse-graph.js';
import { edgeSteps, eliminate, FRONT } from '../graph/steps.js';

/** An edge elimination. It multiplies at the `pivot`: the target of a front edge, the source of a back edge. */
export interface RuleEdge {
  readonly direction: 'front' | 'back';
  readonly source: string;
  readonly target: string;
  readonly pivot: string;
}

/** The product of an edge from `source` to `pivot` and one from `pivot` to `target`. */
export interface RuleFace {
  readonly source: string;
  readonly pivot: string;
  readonly target: string;
  /** An edge that is there takes the product, so it makes no fill. */
  readonly absorbed: boolean;
  /** One of the two is a unit. */
  readonly free: boolean;
}

/** A step that can be taken now, and how a rule is told of it. */
export interface RuleMove {
  readonly subject: string | RuleEdge | RuleFace;
  take(): void;
}

/** An elimination in one of the spaces. `sequence` grows into the witness of that space. */
export interface RuleMoves {
  readonly graph: EliminationGraph;
  readonly sequence: readonly number[];
  /** The steps that multiply at an intermediate. */
  at(pivot: number): RuleMove[];
}

export const MOVES = { vertex: vertexMoves, edge: edgeMoves, face: faceMoves };

function vertexMoves(dag: Dag, names: readonly string[]): RuleMoves {
  const graph = new EliminationGraph(dag, new Tally());
  const sequence: number[] = [];
  const move = (pivot: number) => ({
    subject: names[pivot],
    take() {
      sequence.push(pivot);
      graph.eliminateVertex(pivot);
    },
  });
  const known: RuleMove[][] = [];
  for (let vertex = 0; vertex < dag.size; vertex++) known.push([move(vertex)]);
  return { graph, sequence, at: (pivot) => known[pivot] };
}

function edgeMoves(dag: Dag, names: readonly string[]): RuleMoves {
  const graph = new EliminationGraph(dag, new Tally());
  const sequence: number[] = [];
  const at = (pivot: number) =>
    edgeSteps(graph, pivot).map((step): RuleMove => {
      const [from, to] = step.kind === FRONT ? [step.other, pivot] : [pivot, step.other];
      const direction = step.kind === FRONT ? 'front' : 'back';
      return {
        subject: { direction, source: names[from], target: names[to], pivot: names[pivot] },
        take() {
          sequence.push(step.kind, from, to);
          eliminate(graph, step);
        },
      };
    });
  return { graph, sequence, at };
}

function faceMoves(dag: Dag, names: readonly string[]): RuleMoves {
  const dual = new DualGraph(dag, new Tally());
  const { nodes } = dual;
  const move = (first: number, second: number): RuleMove => ({
    subject: {
      source: names[nodes.from[first]],
      pivot: names[nodes.to[first]],
      target: names[nodes.to[second]],
      absorbed: dual.absorber(first, second) !== NONE,
      free: isUnit(nodes.label[first]) || isUnit(nodes.label[second]),
    },
    take: () => dual.eliminate(first, second),
  });
  const at = (pivot: number) => {
    const moves: RuleMove[] = [];
    for (let first = nodes.firstIn[pivot]; first !== NONE; first = nodes.nextIn[first]) {
      for (let second = nodes.firstOut[pivot]; second !== NONE; second = nodes.nextOut[second]) {
        if (dual.joins(first, second)) moves.push(move(first, second));
      }
    }
    return moves;
  };
  return { graph: nodes, sequence: dual.sequence, at };
}
