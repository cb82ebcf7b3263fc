import { NONE, type SparseGraph } from '../../solvers/elimination/graph/sparse-graph.js';
import type { Problem } from '../core/options.js';
import { type Literal, nodeOf, ProgramBuilder } from '../core/program.js';
import { compile, type Dag, type Naming } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';
import { freshNames, isUnitLabel } from '../instance/label.js';
import type { Picture } from './picture.js';

/** A compiled graph, with the names of its vertices and of the values that an elimination computes. */
export class Stage {
  readonly dag: Dag;
  readonly naming: Naming;
  readonly builder: ProgramBuilder;
  private readonly values: string[];
  private readonly fresh: () => string;
  private firstNew = Infinity;

  constructor(instance: GraphInstance, problem: Problem) {
    ({ dag: this.dag, naming: this.naming } = compile(instance, problem));
    this.builder = new ProgramBuilder(this.naming.leaves.length);
    this.values = [...this.naming.leaves];
    this.fresh = freshNames('t', (name) => this.naming.reserved.has(name));
  }

  /** The operand as a solution spells it. */
  text(literal: Literal): string {
    while (this.values.length <= nodeOf(literal)) this.values.push(this.fresh());
    return (literal & 1 ? '-' : '') + this.values[nodeOf(literal)];
  }

  /** From now on, only the values still to be computed are new. */
  settle(): void {
    this.firstNew = this.builder.leaves + this.builder.cost.total;
  }

  isNew(literal: Literal): boolean {
    return nodeOf(literal) >= this.firstNew;
  }

  /** Draws a value as a node, as the dual and the comparability graph do with an edge. */
  drawValue(picture: Picture, id: string, literal: Literal, isNext = false): void {
    const text = this.text(literal);
    picture.node(id, text, 'box', isUnitLabel(text) && 'unit', this.isNew(literal) && 'changed', isNext && 'next');
  }
}

export function edgesInto(graph: SparseGraph, vertex: number): number[] {
  const edges: number[] = [];
  for (let edge = graph.firstIn[vertex]; edge !== NONE; edge = graph.nextIn[edge]) edges.push(edge);
  return edges.reverse();
}

export function edgesOf(graph: SparseGraph): number[] {
  return Array.from(graph.firstIn, (_, vertex) => edgesInto(graph, vertex)).flat();
}
