import type { BlockSolution } from '../core/block-solution.js';
import { InputError } from '../core/errors.js';
import type { Solution } from '../core/solution.js';
import type { BlockInstance } from '../instance/blocks.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Instance } from '../instance/instance.js';
import { solveBlocks } from './blocks.js';
import { type CombinatorialInstance, type CombinatorialSolution, solveCombinatorial } from './combinatorial.js';
import { type SolveOptions, solveGraph } from './graph.js';
import { isRuleFile } from './rule.js';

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
  const misuse = misuseOf(instance, options);
  if (misuse) return Promise.reject(new InputError(misuse));
  if (instance.kind === 'blocks') return solveBlocks(instance, options);
  return instance.kind === 'graph' ? solveGraph(instance, options) : solveCombinatorial(instance, options);
}

/** An option that this kind of instance would have to pass over, although it asks for another result. */
function misuseOf({ kind }: Instance, options: SolveOptions): string | undefined {
  const given = (...keys: (keyof SolveOptions)[]) => keys.find((key) => options[key] !== undefined);
  const [forGraphs, forBlocks] = [given('order', 'start'), given('tape', 'processors')];
  if (kind !== 'blocks' && forBlocks) return `--${forBlocks} needs a block graph`;
  if (kind === 'graph') return undefined;
  if (forGraphs) return `--${forGraphs} needs a graph of scalars`;
  if (given('rule') || isRuleFile(options.method ?? '')) return 'a rule of your own needs a graph of scalars';
  if (kind === 'blocks' && options.minimize === 'additions')
    return 'the sums of a block graph are free: leave out --minimize';
}
