import type { Method } from '../method.js';
import { autoOrder } from './auto.js';
import { proveOrder } from './exact/branch-and-bound.js';
import { orderByIlp } from './exact/ilp.js';

export const EXACT_VERTEX_METHODS: readonly Method[] = [
  {
    name: 'auto',
    within: 'vertex',
    kind: 'search',
    summary: 'Annealing and branch and bound, until they meet',
    run: autoOrder,
  },
  {
    name: 'branch-and-bound',
    within: 'vertex',
    kind: 'exact',
    summary: 'Reductions, separator and Lagrangian bounds',
    run: proveOrder,
  },
  {
    name: 'ilp',
    within: 'vertex',
    kind: 'exact',
    summary: 'An integer program over the order of each pair',
    run: orderByIlp,
  },
];
