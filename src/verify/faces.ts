import { type Cost, costOf } from '../core/cost.js';
import { CheckError, quote } from '../core/errors.js';
import type { FaceStep } from '../core/solution.js';
import type { Network } from './network.js';
import { faultAt } from './scope.js';

/** A node of the dual graph. It has an arc to every node that starts where it ends, except those it is parted from. */
interface DualNode {
  readonly number: number;
  readonly from: number;
  readonly to: number;
  unit: boolean;
  notAfter: Set<DualNode> | undefined;
  notBefore: Set<DualNode> | undefined;
}

/** Replays face eliminations and returns their cost. Edges go by their index, and fill by -1, -2, … as it is made. */
export function replayFaces(network: Network, steps: readonly FaceStep[], refill: boolean): Cost {
  const replay = new FaceReplay(network);
  const seen = new Set<string>();
  steps.forEach((step, index) => {
    if (!Array.isArray(step) || step.length !== 2 || !step.every(Number.isInteger)) {
      throw new CheckError(`sequence[${index}] must be a pair of node numbers, not ${quote(step)}`);
    }
    const first = replay.node(step[0], index);
    const second = replay.node(step[1], index);
    if (first.to !== second.from || first.notBefore?.has(second)) {
      throw faultAt('sequence', index, `there is no arc from node ${step[0]} to node ${step[1]} at that point`);
    }
    if (!refill && seen.add(`${first.from} ${first.to} ${second.to}`).size === index) {
      const face = [first.from, first.to, second.to].map((vertex) => quote(network.names[vertex]));
      throw faultAt('sequence', index, `the face ${face.join(' → ')} was eliminated before, so it was refilled`);
    }
    replay.eliminate(first, second);
  });
  return replay.finish();
}

class FaceReplay {
  private multiplications = 0;
  private additions = 0;
  private fills = 0;
  private readonly numbered = new Map<number, DualNode>();
  private readonly byEnds = new Map<number, DualNode[]>();
  private readonly arriving: Int32Array;
  private readonly leaving: Int32Array;

  constructor(private readonly network: Network) {
    this.arriving = new Int32Array(network.names.length);
    this.leaving = new Int32Array(network.names.length);
    // The node of an output follows every edge into it, and is never parted from one.
    for (const output of network.outputs.values()) this.leaving[output]++;
    for (const number of network.live) {
      const [from, to, unit] = [network.from[number], network.to[number], network.unit[number] === 1];
      const node = { number, from, to, unit, notAfter: undefined, notBefore: undefined };
      if (!this.addToTwin(node)) this.insert(node);
    }
  }

  node(number: number, index: number): DualNode {
    const node = this.numbered.get(number);
    if (!node) throw faultAt('sequence', index, `there is no node ${number} at that point`);
    return node;
  }

  eliminate(first: DualNode, second: DualNode): void {
    if (!first.unit && !second.unit) this.multiplications++;
    const product: DualNode = {
      number: -1 - this.fills,
      from: first.from,
      to: second.to,
      unit: first.unit && second.unit,
      notAfter: first.notAfter && new Set(first.notAfter),
      notBefore: second.notBefore && new Set(second.notBefore),
    };
    if (!this.addToTwin(product)) {
      this.fills++;
      this.insert(product);
    }
    const firstStays = (first.notBefore?.size ?? 0) + 1 < this.leaving[first.to];
    const secondStays = (second.notAfter?.size ?? 0) + 1 < this.arriving[second.from];
    if (!firstStays) this.remove(first);
    if (!secondStays) this.remove(second);
    if (firstStays && secondStays) {
      first.notBefore = (first.notBefore ?? new Set<DualNode>()).add(second);
      second.notAfter = (second.notAfter ?? new Set<DualNode>()).add(first);
    }
    if (firstStays && this.addToTwin(first)) this.remove(first);
    if (secondStays && this.addToTwin(second)) this.remove(second);
  }

  finish(): Cost {
    for (const { from } of this.numbered.values()) {
      if (this.arriving[from] > 0) {
        throw new CheckError(`the sequence leaves a face at ${quote(this.network.names[from])}`);
      }
    }
    return costOf(this.multiplications, this.additions);
  }

  /** Adds the node's label to another node with the same predecessors and successors, if there is one. */
  private addToTwin(node: DualNode): boolean {
    const twin = this.byEnds
      .get(this.key(node))
      ?.find(
        (other) => other !== node && equal(other.notAfter, node.notAfter) && equal(other.notBefore, node.notBefore),
      );
    if (!twin) return false;
    twin.unit = false;
    this.additions++;
    return true;
  }

  private insert(node: DualNode): void {
    this.numbered.set(node.number, node);
    this.byEnds.set(this.key(node), this.byEnds.get(this.key(node))?.concat(node) ?? [node]);
    this.leaving[node.from]++;
    this.arriving[node.to]++;
    for (const previous of node.notAfter ?? []) previous.notBefore?.add(node);
    for (const next of node.notBefore ?? []) next.notAfter?.add(node);
  }

  private remove(node: DualNode): void {
    this.numbered.delete(node.number);
    const parallel = this.byEnds.get(this.key(node)) as DualNode[];
    if (parallel.length === 1) this.byEnds.delete(this.key(node));
    else parallel.splice(parallel.indexOf(node), 1);
    this.leaving[node.from]--;
    this.arriving[node.to]--;
    for (const previous of node.notAfter ?? []) previous.notBefore?.delete(node);
    for (const next of node.notBefore ?? []) next.notAfter?.delete(node);
  }

  private key({ from, to }: DualNode): number {
    return from * this.leaving.length + to;
  }
}

function equal(some: Set<DualNode> | undefined, others: Set<DualNode> | undefined): boolean {
  if ((some?.size ?? 0) !== (others?.size ?? 0)) return false;
  for (const node of some ?? []) if (!others?.has(node)) return false;
  return true;
}
