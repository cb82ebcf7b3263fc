import type { Method } from '../method.js';

export const PROGRAM_METHODS: readonly Method[] = [];
