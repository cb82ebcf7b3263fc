import type { BicliqueInstance, EnsembleInstance, VertexCoverInstance } from '../core/combinatorial.js';
import { InputError } from '../core/errors.js';
import type { Settings } from '../core/options.js';
import type { Verdict } from '../core/solution.js';
import type { Controls } from './runner.js';

export type CombinatorialInstance = EnsembleInstance | BicliqueInstance | VertexCoverInstance;
export type CombinatorialSolution = Verdict & { readonly format: 1; readonly size: number };

export async function solveCombinatorial(
  { kind }: CombinatorialInstance,
  _options: Partial<Settings> & Controls = {},
): Promise<CombinatorialSolution> {
  throw new InputError(`there is no solver for ${kind}`);
}
