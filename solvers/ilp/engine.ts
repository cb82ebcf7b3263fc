import type { Model } from './model.js';

/** How an engine talks to the search that it serves. */
export interface Listener {
  readonly secondsLeft: number;
  /** Books work, and tells whether to go on. */
  spend(iterations: number): boolean;
  /** Values that the engine takes for a solution. */
  found(values: ArrayLike<number>): void;
  /** The engine has proven that no solution has a lower objective. */
  bounded(bound: number): void;
}

export interface Driver {
  /** The largest model, in variables plus terms, on which the engine still keeps to a budget. */
  readonly capacity: number;
  run(model: Model, listener: Listener, start?: ArrayLike<number>): Promise<void>;
}
