import type { Method } from '../method.js';

export const FACE_METHODS: readonly Method[] = [];
