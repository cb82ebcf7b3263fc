import type { Method } from '../method.js';

export const SYNTHESIS_METHODS: readonly Method[] = [];
