import type { SpaceName } from '../src/core/options.js';
import type { Solver } from '../src/core/search.js';

/** Where a method works: a space of Jacobian accumulations, or one of the other problems. */
export type Domain =
  SpaceName | 'blocks' | 'ensemble' | 'biclique' | 'vertex-cover' | 'scarcity' | 'edge-count' | 'function';

export interface Method {
  readonly name: string;
  readonly within: Domain;
  /** A greedy rule runs once; an exact method runs on one thread until it has a proof; a search runs on all threads. */
  readonly kind: 'greedy' | 'exact' | 'search';
  readonly summary: string;
  // biome-ignore lint/suspicious/noExplicitAny: the domain fixes the types of task and witness
  readonly run: Solver<any, any>;
}
