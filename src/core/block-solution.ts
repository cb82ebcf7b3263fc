import type { Entry, Verdict } from './solution.js';

export type BlockOperator = 'tangent' | 'adjoint' | '*' | '+';

/** The value is `left · right`, or their sum. An operand is an earlier target, an edge such as `e3`, or `I`. */
export type BlockStatement = readonly [target: string, operator: BlockOperator, left: string, right: string];

/** The part of a block graph's solution that can be checked, whoever made it. */
export interface BlockClaim extends Partial<Pick<Verdict, 'lowerBound' | 'optimal'>> {
  readonly problem: 'blocks';
  readonly within: 'program' | 'face';
  /** No adjoint model that records more than this is used. */
  readonly tape?: number;
  /** With these, there is a `schedule`, and the bound speaks of its makespan. */
  readonly processors?: number;
  /** In fused multiply-adds. */
  readonly cost: { readonly total: number; readonly makespan?: number };
  readonly program: readonly BlockStatement[];
  /** For each statement. Processors count from 0. */
  readonly schedule?: readonly (readonly [processor: number, start: number])[];
  readonly jacobian: readonly Entry[];
}

export type BlockSolution = { readonly format: 1 } & BlockClaim & Verdict;
