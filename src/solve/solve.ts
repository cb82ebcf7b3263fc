import type { BlockSolution } from '../core/block-solution.js';
import { InputError } from '../core/errors.js';
import type { Solution } from '../core/solution.js';
import type { BlockInstance } from '../instance/blocks.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Instance } from '../instance/instance.js';
import { solveBlocks } from './blocks.js';
import { type CombinatorialInstance, type CombinatorialSolution, solveCombinatorial } from './combinatorial.js';
import { type SolveOptions, solveGraph } from './graph.js';

/** Solves an instance of any kind. The result has been verified. */
export function solve(instance: GraphInstance, options?: SolveOptions): Promise<Solution>;
export function solve(instance: BlockInstance, options?: SolveOptions): Promise<BlockSolution>;
export function solve(instance: CombinatorialInstance, options?: SolveOptions): Promise<CombinatorialSolution>;
export function solve(
  instance: Instance,
  options?: SolveOptions,
): Promise<Solution | BlockSolution | CombinatorialSolution>;
export function solve(
  instance: Instance,
  options: SolveOptions = {},
): Promise<Solution | BlockSolution | CombinatorialSolution> {
  const own = (['order', 'start', 'rule'] as const).find((key) => options[key] !== undefined);
  if (own && instance.kind !== 'graph') return Promise.reject(new InputError(`--${own} needs a graph of scalars`));
  if (instance.kind === 'blocks') return solveBlocks(instance, options);
  const foreign = (['tape', 'processors'] as const).find((key) => options[key] !== undefined);
  if (foreign) return Promise.reject(new InputError(`--${foreign} needs a block graph`));
  return instance.kind === 'graph' ? solveGraph(instance, options) : solveCombinatorial(instance, options);
}
