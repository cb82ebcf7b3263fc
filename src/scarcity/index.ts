export type { Tradeoff } from '../../solvers/scarcity/task.js';
export { type RemainderClaim, verifyRemainder } from '../verify/remainder.js';
export type { Choice } from './choices.js';
export { type ScarcityOptions, type ScarcitySolution, scarcity } from './scarcity.js';
