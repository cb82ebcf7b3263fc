import type { Method } from '../method.js';
import { forward, reverse } from './modes.js';

export const VERTEX_METHODS: readonly Method[] = [
  { name: 'forward', within: 'vertex', kind: 'greedy', summary: 'In topological order', run: forward },
  { name: 'reverse', within: 'vertex', kind: 'greedy', summary: 'Against topological order', run: reverse },
];
