import { type Cost, costOf } from '../core/cost.js';
import { CheckError, quote } from '../core/errors.js';
import type { EdgeStep, VertexStep } from '../core/solution.js';
import type { Network } from './network.js';

/** Replays a vertex order and returns its cost. A vertex that has nothing to eliminate may be listed or left out. */
export function replayVertices(network: Network, order: readonly VertexStep[]): Cost {
  const replay = new Replay(network, true);
  const done = new Set<number>();
  order.forEach((name, index) => {
    const place = `sequence[${index}]`;
    const vertex = replay.vertex(name, place);
    if (done.has(vertex)) throw new CheckError(`${place}: ${quote(name)} is eliminated twice`);
    done.add(vertex);
    if (replay.isInput(vertex)) throw new CheckError(`${place}: ${quote(name)} is an input`);
    for (const successor of replay.successors(vertex)) replay.back(vertex, successor, place);
  });
  return replay.finish();
}

/** Replays edge eliminations and returns their cost. */
export function replayEdges(network: Network, steps: readonly EdgeStep[], refill: boolean): Cost {
  const replay = new Replay(network, refill);
  steps.forEach((step, index) => {
    const place = `sequence[${index}]`;
    if (!Array.isArray(step) || (step[0] !== 'front' && step[0] !== 'back')) {
      throw new CheckError(`${place} must be ["front" or "back", from, to], not ${quote(step)}`);
    }
    replay[step[0] as EdgeStep[0]](replay.vertex(step[1], place), replay.vertex(step[2], place), place);
  });
  return replay.finish();
}

/** A graph under elimination that knows of each edge only whether it is a unit. */
class Replay {
  private multiplications = 0;
  private additions = 0;
  private readonly numbers: Map<string, number>;
  /** The in-edges of each vertex: from the predecessor to whether the label is a unit. */
  private readonly into: (Map<number, boolean> | undefined)[];
  private readonly outOf: (Set<number> | undefined)[];
  /** The edges that were eliminated, kept only if they may not return. */
  private readonly eliminated = new Set<number>();

  constructor(
    private readonly network: Network,
    private readonly refill: boolean,
  ) {
    this.numbers = new Map(network.names.map((name, vertex) => [name, vertex]));
    this.into = new Array(network.names.length).fill(undefined);
    this.outOf = new Array(network.names.length).fill(undefined);
    for (const { from, to, value } of network.arcs) this.absorb(from, to, value.unit, 'edges');
  }

  vertex(name: string, place: string): number {
    const vertex = this.numbers.get(name);
    if (vertex === undefined) throw new CheckError(`${place}: ${quote(name)} is not a vertex`);
    return vertex;
  }

  isInput(vertex: number): boolean {
    return this.network.inputs.has(this.network.names[vertex]);
  }

  successors(vertex: number): number[] {
    return [...(this.outOf[vertex] ?? [])];
  }

  front(from: number, to: number, place: string): void {
    const unit = this.take(from, to, place);
    if (this.isOutput(to)) throw new CheckError(`${place}: an edge into an output cannot be front-eliminated`);
    const successors = this.successors(to);
    for (const next of successors) this.multiply(from, next, unit, this.into[next]?.get(to) as boolean, place);
    if (!this.into[to]) for (const next of successors) this.remove(to, next);
  }

  back(from: number, to: number, place: string): void {
    const unit = this.take(from, to, place);
    const predecessors = this.into[from];
    if (!predecessors) throw new CheckError(`${place}: an edge out of an input cannot be back-eliminated`);
    for (const [previous, first] of predecessors) this.multiply(previous, to, first, unit, place);
    if (!this.outOf[from] && !this.isOutput(from))
      for (const previous of predecessors.keys()) this.remove(previous, from);
  }

  finish(): Cost {
    const left = this.into.findIndex((edges, vertex) => edges && this.outOf[vertex]);
    if (left >= 0) throw new CheckError(`the sequence does not eliminate ${quote(this.network.names[left])}`);
    return costOf(this.multiplications, this.additions);
  }

  private isOutput(vertex: number): boolean {
    return this.network.outputs.has(this.network.names[vertex]);
  }

  private multiply(from: number, to: number, firstUnit: boolean, secondUnit: boolean, place: string): void {
    if (!firstUnit && !secondUnit) this.multiplications++;
    this.absorb(from, to, firstUnit && secondUnit, place);
  }

  private absorb(from: number, to: number, unit: boolean, place: string): void {
    if (!this.refill && this.eliminated.has(from * this.into.length + to)) {
      throw new CheckError(`${place} refills the edge ${this.show(from, to)}`);
    }
    this.into[to] ??= new Map();
    this.outOf[from] ??= new Set();
    const present = this.into[to].has(from);
    if (present) this.additions++;
    else this.outOf[from].add(to);
    this.into[to].set(from, unit && !present);
  }

  private take(from: number, to: number, place: string): boolean {
    const unit = this.into[to]?.get(from);
    if (unit === undefined) throw new CheckError(`${place}: there is no edge ${this.show(from, to)} at that point`);
    if (!this.refill) this.eliminated.add(from * this.into.length + to);
    this.remove(from, to);
    return unit;
  }

  private remove(from: number, to: number): void {
    if (this.into[to]?.delete(from) && this.into[to].size === 0) this.into[to] = undefined;
    if (this.outOf[from]?.delete(to) && this.outOf[from].size === 0) this.outOf[from] = undefined;
  }

  private show(from: number, to: number): string {
    return `${quote(this.network.names[from])} → ${quote(this.network.names[to])}`;
  }
}
