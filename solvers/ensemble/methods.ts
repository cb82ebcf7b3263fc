import type { Method } from '../method.js';

export const COMBINATORIAL_METHODS: readonly Method[] = [];
