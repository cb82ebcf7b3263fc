import type { Instance } from '../src/instance/instance.js';

/**
 * The source has a solution of size K exactly if `instance` has one of size K + `offset`. Each direction takes a valid
 * solution and gives one that is no larger than this says.
 */
export interface Mapping<SourceSolution, TargetSolution> {
  readonly instance: Instance;
  readonly offset: number;
  forward(solution: SourceSolution): TargetSolution;
  back(solution: TargetSolution): SourceSolution;
}
