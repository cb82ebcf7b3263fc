import { Tally } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import type { Dag } from '../../../src/instance/dag.js';
import { ANY } from '../graph/dual-graph.js';
import type { Playground } from '../graph/pass.js';
import { NONE } from '../graph/sparse-graph.js';
import { areAdjacent, opposite, predecessors, randomEdge, successors } from '../graph/steps.js';
import { ReversibleDual } from './reversible-dual.js';
import { type FaceGroup, wholeVertex } from './steps.js';

/** What a new step takes of a neighbour, each as often as it should be drawn. The edge annealer has seen to the rest. */
const PARTS = ['face', 'face', 'face', 'face', 'near edge', 'far edge', 'vertex'] as const;
/** The pairs of neighbours of a vertex with more edges are too many to look through. */
const HUB = 16;
const ITERATIONS_PER_STEP = 0.4;
const ITERATIONS_PER_FACE = 0.4;
const ITERATIONS_PER_LOOK = 0.05;

/** A sequence of single faces breaks at the slightest change, so the steps that are tried here are groups of faces. */
export class FaceGround implements Playground<FaceGroup> {
  readonly tally = new Tally();
  private readonly dual: ReversibleDual;
  private work = 0;

  constructor(dag: Dag) {
    this.dual = new ReversibleDual(dag, this.tally);
    this.dual.checkpoint();
  }

  get shape(): number {
    return this.dual.hash;
  }

  play(step: FaceGroup): FaceGroup | undefined {
    const { dual } = this;
    const before = dual.sequence.length;
    dual.eliminateAll(step.from, step.via, step.to);
    const faces = (dual.sequence.length - before) / 2;
    this.work += ITERATIONS_PER_STEP + ITERATIONS_PER_FACE * faces;
    if (faces === 0) return undefined;
    return dual.nodes.isIntermediate(step.via) ? step : wholeVertex(step.via);
  }

  rewind(): void {
    this.dual.rollBack();
    this.dual.checkpoint();
  }

  commit(): void {
    this.dual.forget();
    this.dual.checkpoint();
  }

  productsOf({ from, via, to }: FaceGroup): number {
    const { inDegree, outDegree } = this.dual.nodes;
    return (from === ANY ? inDegree[via] : 1) * (to === ANY ? outDegree[via] : 1);
  }

  interact(first: FaceGroup, second: FaceGroup): boolean {
    return areAdjacent(this.dual.nodes, first.via, second.via);
  }

  /** Part of a neighbour of the next vertex. A single face is worth its hole only if an edge absorbs it. */
  stepBefore({ via: vertex }: FaceGroup, random: Random): FaceGroup | undefined {
    const { nodes } = this.dual;
    this.work += ITERATIONS_PER_LOOK;
    if (!nodes.isIntermediate(vertex)) return undefined;
    const edge = randomEdge(nodes, vertex, random);
    const via = opposite(nodes, edge, vertex);
    if (!nodes.isIntermediate(via)) return undefined;
    const onward = nodes.to[edge] === via;
    const others = (onward ? successors : predecessors)(nodes, via);
    this.work += ITERATIONS_PER_LOOK * others.length;
    const part = random.pick(PARTS);
    const near = part === 'face' || part === 'near edge' ? vertex : ANY;
    const far = part === 'face' || part === 'far edge' ? random.pick(others) : ANY;
    const [from, to] = onward ? [near, far] : [far, near];
    return part === 'face' && nodes.find(from, to) === NONE ? undefined : { from, via, to };
  }

  /** The faces that an edge of the vertex would absorb. */
  absorbedFaces(vertex: number): FaceGroup[] {
    const { nodes } = this.dual;
    if (nodes.inDegree[vertex] + nodes.outDegree[vertex] > HUB) return [];
    const joined = (side: number[]) => {
      this.work += ITERATIONS_PER_STEP + ITERATIONS_PER_LOOK * side.length ** 2;
      return side.flatMap((tail) => side.filter((head) => nodes.find(tail, head) !== NONE).map((head) => [tail, head]));
    };
    return [
      ...joined(predecessors(nodes, vertex)).map(([from, via]) => ({ from, via, to: vertex })),
      ...joined(successors(nodes, vertex)).map(([via, to]) => ({ from: vertex, via, to })),
    ];
  }

  takeWork(): number {
    const { work } = this;
    this.work = 0;
    return work;
  }
}
