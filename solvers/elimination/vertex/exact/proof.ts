import type { ProofSection } from '../../../../src/core/proof.js';
import type { Ending, Search } from '../../../../src/core/search.js';
import { type Order, submit, type Task } from '../../../space.js';
import { raiseEliminationBound } from '../../bounds/elimination.js';
import { vertexSpace } from '../space.js';
import { type Kernel, kernelOf } from './kernel.js';
import { PartProof, type ProofPlan } from './part-proof.js';

/** In iterations. Short turns pass news on sooner, and long ones cost less to switch between. */
const FIRST_TURN = 4000;
const LONGEST_TURN = 100_000;
/** A second opinion comes after so many iterations, and then whenever they have tripled. It may take half as many. */
const FIRST_SECOND_OPINION = 1_000_000;
const SECOND_OPINION = { growth: 3, effort: 0.5, share: 0.8 };

/**
 * The proof for a whole graph. It gives the parts of the kernel turns of growing length and keeps them in step with
 * the incumbent: the sum of their bounds goes out, and better orders go both ways. So it can pause for a heuristic.
 * Bounds rise from below, so `--at-most` has its answer as soon as they pass the cutoff.
 */
export class OrderProof {
  private readonly kernel: Kernel;
  private readonly proofs: PartProof[];
  private adopted: Order | undefined;
  private published = Infinity;
  private turn = FIRST_TURN;
  private spent = 0;
  private nextSecondOpinion: number;

  constructor(
    private readonly task: Task,
    search: Search<Order>,
    plan: ProofPlan = { horizon: search.budget.iterationsLeft },
  ) {
    this.kernel = kernelOf(task, search.budget);
    this.proofs = this.kernel.parts.map((part) => new PartProof(part, search.budget, plan));
    this.nextSecondOpinion = plan.certifies ? Infinity : FIRST_SECOND_OPINION;
    search.incumbent.raise(this.bound);
  }

  /** Needs an order in the incumbent. Returns 'memory' once there is nothing left that it can do. */
  advance(search: Search<Order>): Ending {
    while (search.spend(0)) {
      this.adopt(search);
      const open = this.proofs.filter((proof) => proof.isOpen);
      const bytes = (this.task.memory * 2 ** 20) / open.length;
      const gap = search.incumbent.cutoff - this.bound;
      for (const proof of open) {
        proof.incumbent.ceiling = proof.incumbent.lowerBound + gap;
        if (search.spend(1)) proof.advance(search.budget.portion(1, this.turn), bytes);
      }
      this.spent += this.turn * open.length;
      this.turn = Math.min(2 * this.turn, LONGEST_TURN);
      this.publishOrder(search);
      search.incumbent.raise(this.bound);
      if (open.length === 0 && !search.incumbent.settled) return 'memory';
      const isDue = this.spent >= this.nextSecondOpinion && open.some(({ usesPaths }) => !usesPaths);
      if (isDue && search.spend(0)) this.askSecondOpinion(search);
    }
  }

  /** What has been proven, for the checker. */
  write(): ProofSection {
    const lines = [['first', ...this.kernel.first] as const, ...this.proofs.flatMap((proof) => proof.write())];
    return { rule: 'orders', count: this.task.minimize, bound: Math.max(0, this.bound), lines };
  }

  private get bound(): number {
    return this.proofs.reduce((sum, { incumbent }) => sum + incumbent.lowerBound, this.kernel.constant);
  }

  /** The bound for all eliminations can work on a sample of the paths, and may be the higher where they are many. */
  private askSecondOpinion(search: Search<Order>): void {
    const { growth, effort, share } = SECOND_OPINION;
    raiseEliminationBound(this.task, search.phase(share, effort * this.spent));
    this.nextSecondOpinion = growth * this.spent;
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
    const cost = this.proofs.reduce((sum, { incumbent }) => sum + (incumbent.best?.count ?? 0), 0);
    if (cost >= this.published) return;
    this.published = cost;
    const solved = this.proofs.flatMap(
      ({ part, incumbent }) => incumbent.best?.witness.map((i) => part.vertices[i]) ?? [],
    );
    // The parts that were never open keep their order.
    const order = new Set([...this.kernel.first, ...solved, ...(this.adopted ?? [])]);
    submit(vertexSpace, this.task, search, Int32Array.from(order));
  }
}
