import type { Method } from '../method.js';
import { annealOrder } from './anneal.js';
import { greedy } from './greedy.js';
import { forward, reverse } from './modes.js';
import { LOOK_AHEAD, LOWEST_FILL, MARKOWITZ, RELATIVE_MARKOWITZ } from './rules.js';

const RULE = { within: 'vertex', kind: 'greedy' } as const;

export const VERTEX_METHODS: readonly Method[] = [
  { ...RULE, name: 'forward', summary: 'In topological order', run: forward },
  { ...RULE, name: 'reverse', summary: 'Against topological order', run: reverse },
  { ...RULE, name: 'markowitz', summary: 'The cheapest vertex first', run: greedy(MARKOWITZ) },
  {
    ...RULE,
    name: 'relative-markowitz',
    summary: 'The cheapest compared with its cost as the last',
    run: greedy(RELATIVE_MARKOWITZ),
  },
  { ...RULE, name: 'lowest-fill', summary: 'The vertex that fills in the fewest edges', run: greedy(LOWEST_FILL) },
  {
    ...RULE,
    name: 'look-ahead',
    summary: 'The cheapest, with what it adds to the cost of its neighbours',
    run: greedy(LOOK_AHEAD),
  },
  { name: 'anneal', within: 'vertex', kind: 'search', summary: 'Simulated annealing over orders', run: annealOrder },
];
