import type { Method } from '../method.js';

export const EDGE_METHODS: readonly Method[] = [];
