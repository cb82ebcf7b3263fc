import type { Method } from '../method.js';
import { synthesize } from './index.js';

export const SYNTHESIS_METHODS: readonly Method[] = [
  {
    name: 'branch-and-bound',
    within: 'program',
    kind: 'exact',
    summary: 'Exact synthesis, for small instances',
    run: synthesize,
  },
];
