import { type Cost, costOf } from '../core/cost.js';
import { CheckError, quote } from '../core/errors.js';
import { ABSENT, NameIndex } from '../core/names.js';
import type { EdgeStep, VertexStep } from '../core/solution.js';
import { EdgeSets, END, VertexLists } from './edge-sets.js';
import type { Network } from './network.js';
import { faultAt } from './scope.js';

/** Replays a vertex order and returns its cost. A vertex that has nothing to eliminate may be listed or left out. */
export function replayVertices(network: Network, order: readonly VertexStep[]): Cost {
  return eliminateVertices(network, order).finish();
}

/** The non-unit edges that are left once some vertices are eliminated. */
export function edgesLeftBy(network: Network, order: readonly VertexStep[]): number {
  return eliminateVertices(network, order).nonUnitEdges;
}

function eliminateVertices(network: Network, order: readonly VertexStep[]): EdgeReplay {
  const replay = new EdgeReplay(network, true);
  const done = new Uint8Array(network.names.length);
  for (const name of order) {
    const vertex = replay.vertex(name);
    if (done[vertex]++) throw replay.fault(`${quote(name)} is eliminated twice`);
    if (replay.isInput(vertex)) throw replay.fault(`${quote(name)} is an input`);
    replay.eliminateVertex(vertex);
    replay.step++;
  }
  return replay;
}

/** Replays edge eliminations and returns their cost. */
export function replayEdges(network: Network, steps: readonly EdgeStep[], refill: boolean): Cost {
  const replay = new EdgeReplay(network, refill);
  for (const step of steps) {
    if (!Array.isArray(step) || (step[0] !== 'front' && step[0] !== 'back')) {
      throw new CheckError(`sequence[${replay.step}] must be ["front" or "back", from, to], not ${quote(step)}`);
    }
    replay[step[0] as EdgeStep[0]](replay.vertex(step[1]), replay.vertex(step[2]));
    replay.step++;
  }
  return replay.finish();
}

/**
 * A graph under elimination that knows of each edge only whether it is a unit. Vertices go by their rank, which puts
 * those of a layer into the same blocks.
 */
class EdgeReplay {
  step = 0;
  private multiplications = 0;
  private additions = 0;
  private readonly names: NameIndex;
  private readonly into: EdgeSets;
  /** For all but the inputs, whose successors are never asked for. A list may hold edges that are gone, or twice. */
  private readonly heads: VertexLists;
  private readonly outDegree: Int32Array;
  /** A bit for each vertex. */
  private readonly inputs: Int32Array;
  private readonly isOutput: Uint8Array;
  /** The edges that were eliminated, kept only if they may not return. */
  private readonly eliminated = new Set<number>();

  constructor(
    private readonly network: Network,
    private readonly refill: boolean,
  ) {
    const { names, rank, from, to, unit } = network;
    this.names = new NameIndex(names.length);
    for (const name of names) this.names.add(name);
    this.into = new EdgeSets(names.length);
    this.heads = new VertexLists(names.length);
    this.outDegree = new Int32Array(names.length);
    this.inputs = new Int32Array((names.length >> 5) + 1);
    this.isOutput = new Uint8Array(names.length);
    for (const input of network.inputs.values()) this.inputs[rank[input] >> 5] |= 1 << rank[input];
    for (const output of network.outputs.values()) this.isOutput[rank[output]] = 1;
    for (const edge of network.live) {
      const tail = rank[from[edge]];
      this.absorb(rank[to[edge]], tail >> 5, 1 << tail, unit[edge] ? 1 << tail : 0);
    }
  }

  get nonUnitEdges(): number {
    const { first, next, present, unit } = this.into;
    let count = 0;
    for (const start of first) {
      for (let block = start; block !== END; block = next[block]) count += countBits(present[block] & ~unit[block]);
    }
    return count;
  }

  fault(message: string): CheckError {
    return faultAt('sequence', this.step, message);
  }

  vertex(name: string): number {
    const number = typeof name === 'string' ? this.names.find(name) : ABSENT;
    if (number === ABSENT) throw this.fault(`${quote(name)} is not a vertex`);
    return this.network.rank[number];
  }

  isInput(vertex: number): boolean {
    return ((this.inputs[vertex >> 5] >>> vertex) & 1) === 1;
  }

  eliminateVertex(vertex: number): void {
    for (const head of this.heads.take(vertex)) if (this.has(vertex, head)) this.back(vertex, head);
  }

  front(from: number, to: number): void {
    const unit = this.take(from, to);
    if (this.isOutput[to]) throw this.fault('an edge into an output cannot be front-eliminated');
    const { into } = this;
    for (const head of new Set(this.heads.take(to))) {
      if (!this.has(to, head)) continue;
      const secondUnit = (into.unit[into.find(head, to >> 5)] >>> to) & 1;
      if (!unit && !secondUnit) this.multiplications++;
      this.absorb(head, from >> 5, 1 << from, unit && secondUnit ? 1 << from : 0);
      if (into.first[to] === END) this.remove(to, head);
      else this.heads.push(to, head);
    }
  }

  back(from: number, to: number): void {
    const unit = this.take(from, to);
    const { into } = this;
    if (into.first[from] === END) throw this.fault('an edge out of an input cannot be back-eliminated');
    for (let block = into.first[from]; block !== END; block = into.next[block]) {
      if (!unit) this.multiplications += countBits(into.present[block] & ~into.unit[block]);
      this.absorb(to, into.word[block], into.present[block], unit ? into.unit[block] : 0);
    }
    if (this.outDegree[from] > 0 || this.isOutput[from]) return;
    for (let block = into.first[from]; block !== END; block = into.first[from]) {
      const word = into.word[block];
      for (let rest = into.present[block] & ~this.inputs[word]; rest !== 0; rest &= rest - 1) {
        this.outDegree[lowestTail(word, rest)]--;
      }
      into.drop(block);
    }
  }

  finish(): Cost {
    const left = this.network.rank.findIndex((vertex) => this.into.first[vertex] !== END && this.outDegree[vertex] > 0);
    if (left >= 0) throw new CheckError(`the sequence does not eliminate ${quote(this.network.names[left])}`);
    return costOf(this.multiplications, this.additions);
  }

  /** Adds terms to the edges from some tails of a word. A term that meets an edge is an addition, and leaves no unit. */
  private absorb(head: number, word: number, tails: number, units: number): void {
    const { into } = this;
    const block = into.open(head, word);
    const fresh = tails & ~into.present[block];
    this.additions += countBits(tails & ~fresh);
    into.present[block] |= tails;
    into.unit[block] = (into.unit[block] & ~tails) | (units & fresh);
    for (let rest = fresh & ~this.inputs[word]; rest !== 0; rest &= rest - 1) {
      this.heads.push(lowestTail(word, rest), head);
      this.outDegree[lowestTail(word, rest)]++;
    }
    for (let rest = this.refill ? 0 : fresh; rest !== 0; rest &= rest - 1) {
      const tail = lowestTail(word, rest);
      if (this.eliminated.has(this.key(tail, head))) {
        throw new CheckError(`sequence[${this.step}] refills the edge ${this.show(tail, head)}`);
      }
    }
  }

  private has(from: number, to: number): boolean {
    const block = this.into.find(to, from >> 5);
    return block !== END && ((this.into.present[block] >>> from) & 1) === 1;
  }

  /** Removes the edge that a step names, and tells whether it was a unit. */
  private take(from: number, to: number): boolean {
    if (!this.has(from, to)) throw this.fault(`there is no edge ${this.show(from, to)} at that point`);
    if (!this.refill) this.eliminated.add(this.key(from, to));
    return this.remove(from, to);
  }

  private remove(from: number, to: number): boolean {
    const { into } = this;
    const block = into.find(to, from >> 5);
    const unit = (into.unit[block] >>> from) & 1;
    into.present[block] &= ~(1 << from);
    into.unit[block] &= ~(1 << from);
    if (into.present[block] === 0) into.drop(block);
    if (!this.isInput(from)) this.outDegree[from]--;
    return unit === 1;
  }

  private key(from: number, to: number): number {
    return from * this.outDegree.length + to;
  }

  private show(...ends: number[]): string {
    const { names, rank } = this.network;
    return ends.map((end) => quote(names[rank.indexOf(end)])).join(' → ');
  }
}

const lowestTail = (word: number, bits: number): number => 32 * word + 31 - Math.clz32(bits & -bits);

const BITS_IN_HALF = new Uint8Array(2 ** 16);
for (let half = 1; half < BITS_IN_HALF.length; half++) BITS_IN_HALF[half] = BITS_IN_HALF[half >> 1] + (half & 1);

const countBits = (bits: number): number => BITS_IN_HALF[bits & 0xffff] + BITS_IN_HALF[bits >>> 16];
