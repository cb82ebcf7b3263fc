/** Milliseconds on a clock that all threads share. */
export const now = (): number => performance.timeOrigin + performance.now();

export interface BudgetLimits {
  /** On the clock of `now`. */
  readonly deadline?: number;
  readonly iterations?: number;
  /** Another thread stops the work by writing a non-zero value to this shared word. */
  readonly interrupt?: Int32Array;
}

const POLL_INTERVAL = 256;

/**
 * Time and iterations. An iteration is about a microsecond of work by the method's own count, so the same budget suits
 * every method, and without a deadline nothing that a method does depends on the clock.
 */
export class Budget {
  /** Why the budget ran out, once it has. */
  exhausted: 'time' | 'iterations' | 'interrupted' | undefined;
  spent = 0;
  deadline: number;
  private readonly started = now();
  private readonly iterations: number;
  private readonly interrupt: Int32Array | undefined;
  private nextPoll = 0;

  constructor(
    { deadline = Infinity, iterations = Infinity, interrupt }: BudgetLimits = {},
    private readonly parent?: Budget,
  ) {
    this.deadline = deadline;
    this.iterations = iterations;
    this.interrupt = interrupt;
  }

  /** Books work and tells whether more may follow. Cheap enough for an inner loop. */
  spend(iterations: number): boolean {
    this.spent += iterations;
    if (this.parent && !this.parent.spend(iterations)) this.exhausted ??= this.parent.exhausted;
    if (this.spent >= this.nextPoll || iterations === 0) this.poll();
    return this.exhausted === undefined;
  }

  /** Whether a step of this size, which cannot be cut short, still fits. If not, the budget has run out. */
  affords(iterations: number): boolean {
    if (this.iterationsLeft < iterations) {
      this.exhausted ??= this.iterations - this.spent < iterations ? 'iterations' : 'time';
      this.parent?.affords(iterations);
    }
    return this.spend(0);
  }

  /** The share that is used up, from 0 to 1. It reads the clock. */
  get progress(): number {
    const elapsed = (now() - this.started) / Math.max(this.deadline - this.started, 1e-3);
    return this.exhausted ? 1 : Math.min(1, Math.max(elapsed, this.spent / Math.max(this.iterations, 1)));
  }

  get secondsLeft(): number {
    return Math.max(0, this.deadline - now()) / 1000;
  }

  /** An estimate for planning, exact if there is no deadline. */
  get iterationsLeft(): number {
    return this.exhausted ? 0 : Math.max(0, Math.min(this.iterations - this.spent, this.secondsLeft * 1e6));
  }

  /** A share of what is left, of at most `cap` iterations. What the portion spends, this budget spends too. */
  portion(share: number, cap = Infinity): Budget {
    const deadline = now() + share * this.secondsLeft * 1000;
    const iterations = Math.min(cap, share * (this.iterations - this.spent));
    return new Budget({ deadline, iterations }, this);
  }

  private poll(): void {
    this.nextPoll = Math.min(this.spent + POLL_INTERVAL, this.iterations);
    if (this.interrupt && Atomics.load(this.interrupt, 0)) this.exhausted ??= 'interrupted';
    else if (this.spent >= this.iterations) this.exhausted ??= 'iterations';
    else if (this.deadline < Infinity && now() >= this.deadline) this.exhausted ??= 'time';
  }
}
