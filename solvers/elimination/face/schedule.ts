import { weightsOf } from '../../../src/core/cost.js';
import { Tally } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import type { Task } from '../../space.js';
import { ANY } from '../graph/dual-graph.js';
import { NONE } from '../graph/sparse-graph.js';
import { ReversibleDual } from './reversible-dual.js';
import type { Faces } from './space.js';
import { isWhole, perform, type Step } from './steps.js';

/** A change is given up if the graph has not returned to its old course after so many steps. */
const HORIZON = 400;
/** A change is given up once it is this far behind what could be accepted. */
const ARREARS = 12;
const REACH = 40;
const HUB = 16;
const ITERATIONS_PER_WORK = 0.4;
const TIE = 1 / 64;

/**
 * A list of steps with a cursor, and the graph as it is at the cursor. Each vertex has one whole step, so the list is a
 * complete elimination in any order and whatever is added. A change at the cursor is priced by running on until the graph
 * is again what it was at the same place, which is usually soon.
 */
export class Schedule {
  cursor = 0;
  /** The minimized count, with the other operations as a small fraction. */
  cost = 0;
  private work = 0;
  private readonly dual: ReversibleDual;
  private readonly weights: { multiplication: number; addition: number };
  /** What each step costs, and the hash of the graph after it. */
  private readonly costs: number[] = [];
  private readonly hashes: number[] = [];
  private readonly trialCosts: number[] = [];
  private readonly trialHashes: number[] = [];

  constructor(
    { dag, minimize }: Task,
    readonly steps: Step[],
    private readonly random: Random,
  ) {
    const { multiplication, addition } = weightsOf(minimize);
    this.weights = { multiplication: multiplication || TIE, addition: addition || TIE };
    this.dual = new ReversibleDual(dag, new Tally());
    this.dual.checkpoint();
    for (const step of steps) {
      this.cost += this.costs[this.costs.push(this.run(step)) - 1];
      this.hashes.push(this.dual.hash);
    }
    this.rewind();
  }

  get finished(): boolean {
    return this.cursor === this.steps.length;
  }

  /** Moves the cursor past its step, and drops the step if it is a part that does nothing. */
  advance(): void {
    const { cursor, dual } = this;
    const before = dual.sequence.length;
    const cost = this.run(this.steps[cursor]);
    this.cost += cost - this.costs[cursor];
    this.costs[cursor] = cost;
    this.hashes[cursor] = dual.hash;
    if (dual.sequence.length > before || isWhole(this.steps[cursor])) this.cursor++;
    else for (const list of [this.steps, this.costs, this.hashes]) list.splice(cursor, 1);
  }

  /** The work done since the last call. */
  takeIterations(): number {
    const { work } = this;
    this.work = 0;
    return work * ITERATIONS_PER_WORK;
  }

  /** The faces before the cursor. */
  faces(): Faces {
    return Int32Array.from(this.dual.sequence);
  }

  rewind(): void {
    this.dual.rollBack();
    this.dual.checkpoint();
    this.cursor = 0;
  }

  /** Tries a random change at the cursor, and keeps it if it adds no more than `allowance` to the cost. */
  perturb(allowance: number): void {
    const { steps, cursor, random } = this;
    const step = steps[cursor];
    const kind = random.below(8);
    if (kind < 3) {
      const part = this.nearbyPart(step.via);
      if (part) this.insert(part, allowance);
    } else if (kind < 5 && !isWhole(step)) {
      this.replace(1, [], allowance);
    } else {
      const length = Math.min(steps.length - cursor, 2 + random.below(1 + random.below(REACH)));
      const window = steps.slice(cursor, cursor + length);
      if (kind & 1) window.push(window.shift() as Step);
      else window.unshift(window.pop() as Step);
      this.replace(length, window, allowance);
    }
  }

  /** The faces that would be absorbed by an edge of the vertex at the cursor. Hubs are passed over. */
  absorbedFaces(): Step[] {
    const { nodes } = this.dual;
    const vertex = this.steps[this.cursor].via;
    if (nodes.inDegree[vertex] + nodes.outDegree[vertex] > HUB) return [];
    const [before, after]: number[][] = [[], []];
    for (let node = nodes.firstIn[vertex]; node !== NONE; node = nodes.nextIn[node]) before.push(nodes.from[node]);
    for (let node = nodes.firstOut[vertex]; node !== NONE; node = nodes.nextOut[node]) after.push(nodes.to[node]);
    const joined = (side: number[]) =>
      side.flatMap((first) =>
        side.filter((second) => nodes.find(first, second) !== NONE).map((second) => [first, second]),
      );
    this.work += 4 + (before.length ** 2 + after.length ** 2) / 8;
    return [
      ...joined(before).map(([from, via]) => ({ from, via, to: vertex })),
      ...joined(after).map(([via, to]) => ({ from: vertex, via, to })),
    ];
  }

  /** Puts a step in at the cursor, if that adds no more than `allowance` to the cost. */
  insert(step: Step, allowance: number): void {
    this.replace(1, [step, this.steps[this.cursor]], allowance);
  }

  /** Part of a neighbour, to be eliminated before the vertex: an edge between them, or a face that is absorbed. */
  private nearbyPart(vertex: number): Step | undefined {
    const { nodes } = this.dual;
    const onward = this.random.below(2) === 0;
    const via = this.neighbour(vertex, onward);
    if (via === NONE) return undefined;
    const kind = this.random.below(6);
    const beyond = kind === 0 ? ANY : this.neighbour(via, onward);
    if (kind > 0 && beyond === NONE) return undefined;
    const near = kind === 1 ? ANY : vertex;
    const part = onward ? { from: near, via, to: beyond } : { from: beyond, via, to: near };
    return kind < 2 || nodes.find(part.from, part.to) !== NONE ? part : undefined;
  }

  private neighbour(vertex: number, onward: boolean): number {
    const { nodes } = this.dual;
    const degree = (onward ? nodes.outDegree : nodes.inDegree)[vertex];
    if (degree === 0) return NONE;
    const next = onward ? nodes.nextOut : nodes.nextIn;
    let node = (onward ? nodes.firstOut : nodes.firstIn)[vertex];
    for (let skip = this.random.below(degree); skip > 0; skip--) node = next[node];
    this.work += degree >> 4;
    return (onward ? nodes.to : nodes.from)[node];
  }

  /** Puts `window` in the place of `length` steps at the cursor, if that is cheap enough. */
  private replace(length: number, window: Step[], allowance: number): void {
    const { steps, costs, hashes, cursor, dual, trialCosts, trialHashes } = this;
    trialCosts.length = trialHashes.length = 0;
    let end = cursor + length;
    let change = 0;
    for (let i = cursor; i < end; i++) change -= costs[i];
    dual.checkpoint();
    for (let i = 0; i < window.length && change <= allowance + ARREARS; i++) change += this.trial(window[i]);
    while (dual.hash !== hashes[end - 1] && change <= allowance + ARREARS && end < cursor + HORIZON) {
      change += this.trial(steps[end]) - costs[end];
      end++;
    }
    const accepted = dual.hash === hashes[end - 1] && change <= allowance;
    dual.rollBack();
    if (!accepted) return;
    this.cost += change;
    steps.splice(cursor, length, ...window);
    costs.splice(cursor, end - cursor, ...trialCosts);
    hashes.splice(cursor, end - cursor, ...trialHashes);
  }

  private trial(step: Step): number {
    const cost = this.run(step);
    this.trialCosts.push(cost);
    this.trialHashes.push(this.dual.hash);
    return cost;
  }

  private run(step: Step): number {
    const { dual, weights } = this;
    const { multiplications, additions } = dual.tally;
    const before = dual.sequence.length;
    perform(dual, step);
    this.work += 1 + ((dual.sequence.length - before) >> 1);
    return (
      weights.multiplication * (dual.tally.multiplications - multiplications) +
      weights.addition * (dual.tally.additions - additions)
    );
  }
}
