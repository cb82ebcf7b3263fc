import type { Ending, Search } from '../../../../src/core/search.js';
import { type Order, submit, type Task } from '../../../space.js';
import { eliminationBound } from '../../bounds/elimination.js';
import { vertexSpace } from '../space.js';
import { kernelOf } from './kernel.js';
import { isWithinReach, PartProof } from './part-proof.js';
import { separatorBound } from './separators.js';

/** In iterations. */
const FIRST_TURN = 4000;
const LONGEST_TURN = 100_000;
const FIRST_SECOND_OPINION = 1_000_000;

/**
 * The proof for a whole graph. It gives the parts of the kernel turns of growing length and keeps them in step with
 * the incumbent: the sum of their bounds goes out, and better orders go both ways. So it can pause for a heuristic.
 * Bounds rise from below, so `--at-most` has its answer as soon as they pass the cutoff.
 */
export class Proof {
  private readonly first: readonly number[];
  private readonly proofs: PartProof[] = [];
  /** The constant of the kernel, and the bounds of the parts that are out of reach. */
  private fixed: number;
  private adopted: Order | undefined;
  private published = Infinity;
  private turn = FIRST_TURN;
  private spent = 0;
  private nextSecondOpinion = FIRST_SECOND_OPINION;

  constructor(
    private readonly task: Task,
    search: Search<Order>,
  ) {
    const { first, parts, constant } = kernelOf(task, search.budget);
    this.first = first;
    this.fixed = constant;
    for (const part of parts) {
      const bound = separatorBound(part, search.budget);
      if (isWithinReach(part)) this.proofs.push(new PartProof(part, bound));
      else this.fixed += bound;
    }
    this.publishBound(search);
  }

  /** Needs an order in the incumbent. Returns 'memory' once there is nothing left that it can do. */
  advance(search: Search<Order>): Ending {
    while (search.spend(0)) {
      this.adopt(search);
      const open = this.proofs.filter((proof) => proof.isOpen);
      const bytes = (this.task.memory * 2 ** 20) / open.length;
      for (const proof of open) if (search.spend(1)) proof.advance(search.budget.portion(1, this.turn), bytes);
      this.spent += this.turn * open.length;
      this.turn = Math.min(2 * this.turn, LONGEST_TURN);
      this.publishOrder(search);
      this.publishBound(search);
      if (open.length === 0 && !search.incumbent.settled) return 'memory';
      if (this.spent >= this.nextSecondOpinion && search.spend(0)) this.askSecondOpinion(search);
    }
  }

  /** The bound for all eliminations prices paths instead of pairs, and is often the higher where a proof drags on. */
  private askSecondOpinion({ budget, incumbent }: Search<Order>): void {
    incumbent.raise(eliminationBound(this.task, budget.portion(0.8, this.spent / 2), incumbent.cutoff));
    this.nextSecondOpinion = 3 * this.spent;
  }

  private adopt({ incumbent }: Search<Order>): void {
    const order = incumbent.best?.witness as Order;
    if (order === this.adopted) return;
    this.adopted = order;
    const time = new Int32Array(this.task.dag.size);
    for (const [index, vertex] of order.entries()) time[vertex] = index;
    for (const proof of this.proofs) {
      const { vertices } = proof.part;
      if (proof.isOpen) proof.offer([...vertices.keys()].sort((a, b) => time[vertices[a]] - time[vertices[b]]));
    }
  }

  private publishOrder(search: Search<Order>): void {
    const cost = this.proofs.reduce((sum, { incumbent }) => sum + incumbent.cutoff, 0);
    if (cost >= this.published) return;
    this.published = cost;
    const solved = this.proofs.flatMap(
      ({ part, incumbent }) => incumbent.best?.witness.map((i) => part.vertices[i]) ?? [],
    );
    // The parts that are out of reach keep their order.
    const order = new Set([...this.first, ...solved, ...(this.adopted ?? [])]);
    submit(vertexSpace, this.task, search, Int32Array.from(order));
  }

  private publishBound({ incumbent }: Search<Order>): void {
    incumbent.raise(this.proofs.reduce((sum, proof) => sum + proof.incumbent.lowerBound, this.fixed));
  }
}
