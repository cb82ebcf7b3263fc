import type { Cost } from '../../../src/core/cost.js';
import { InputError, quote } from '../../../src/core/errors.js';
import type { Dag } from '../../../src/instance/dag.js';
import { IndexedHeap } from '../../support/heap.js';
import { neighbours } from '../graph/steps.js';
import { MOVES, type RuleEdge, type RuleFace, type RuleMove, type RuleMoves } from './moves.js';
import { GraphView } from './view.js';

/** A user's greedy rules. Each scores a step, and the lowest goes next; of equals, the one at the latest vertex. */
export interface UserRules {
  readonly vertex?: (vertex: string, graph: GraphView) => number;
  readonly edge?: (edge: RuleEdge, graph: GraphView) => number;
  readonly face?: (face: RuleFace, graph: GraphView) => number;
  /** Promises that a score depends only on the edges at its pivot, so a step changes only the scores beside it. */
  readonly local?: boolean;
}

export type RuleSpace = keyof typeof MOVES;

/** An elimination by a user's rule, a step at a time, so that the caller can watch the clock. */
export class RuleElimination {
  /** The step that the rule is scoring, or scored last. */
  subject: RuleMove['subject'] | undefined;
  private readonly moves: RuleMoves;
  private readonly view: GraphView;
  private readonly score: (subject: never, graph: GraphView) => unknown;
  private readonly isLocal: boolean;
  private readonly heap: IndexedHeap;
  /** The best step at each vertex. */
  private readonly choices: RuleMove[];
  private stale: Iterable<number>;

  constructor(
    private readonly dag: Dag,
    names: readonly string[],
    rules: UserRules,
    space: RuleSpace,
  ) {
    this.moves = MOVES[space](dag, names);
    this.view = new GraphView(this.moves.graph, names);
    this.score = rules[space] as NonNullable<UserRules[RuleSpace]>;
    this.isLocal = rules.local === true;
    this.heap = new IndexedHeap(dag.size);
    this.choices = new Array(dag.size);
    this.stale = dag.intermediates;
  }

  get result(): { witness: Int32Array; cost: Cost } {
    return { witness: Int32Array.from(this.moves.sequence), cost: this.moves.graph.tally.cost };
  }

  /** Takes a step, or tells that none is left. */
  advance(): boolean {
    const { graph } = this.moves;
    for (const pivot of this.stale) if (graph.isIntermediate(pivot)) this.choose(pivot);
    if (this.heap.size === 0) return false;
    const pivot = this.heap.pop();
    // A step changes only edges between the pivot and its neighbours.
    this.stale = this.isLocal ? new Set([pivot, ...neighbours(graph, pivot)]) : this.dag.intermediates;
    this.choices[pivot].take();
    return true;
  }

  private choose(pivot: number): void {
    const { score, view } = this;
    let lowest: number | undefined;
    for (const move of this.moves.at(pivot)) {
      this.subject = move.subject;
      const value = score(move.subject as never, view);
      if (typeof value !== 'number' || Number.isNaN(value)) throw notANumber(value);
      if (lowest !== undefined && value >= lowest) continue;
      lowest = value;
      this.choices[pivot] = move;
    }
    if (lowest !== undefined) this.heap.set(pivot, lowest);
  }
}

function notANumber(value: unknown): InputError {
  // Left alone, a promise that rejects would end the process.
  if (value instanceof Promise) value.catch(() => {});
  return new InputError(`it returned ${value instanceof Promise ? 'a promise' : quote(value)} in place of a number`);
}
