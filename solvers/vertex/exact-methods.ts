import type { Method } from '../method.js';

export const EXACT_VERTEX_METHODS: readonly Method[] = [];
