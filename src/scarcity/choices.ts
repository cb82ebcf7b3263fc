import type { Tradeoff } from '../../solvers/scarcity/task.js';

/** The cheapest way from a number of vectors on, until the next choice. */
export interface Choice extends Tradeoff {
  readonly fromVectors: number;
  readonly name: 'none' | 'partial' | 'full';
}

export function multiplicationsFor({ preaccumulation, nonUnitEdges }: Tradeoff, vectors: number): number {
  return preaccumulation + vectors * nonUnitEdges;
}

/** The lower envelope of the costs, over whole numbers of vectors. A tie keeps the choice, or takes the first listed. */
export function choicesAmong(ways: readonly Omit<Choice, 'fromVectors'>[]): Choice[] {
  const choices: Choice[] = [];
  for (let fromVectors = 1; fromVectors < Infinity; ) {
    const vectors = fromVectors;
    const best = ways.reduce((a, b) => (multiplicationsFor(b, vectors) < multiplicationsFor(a, vectors) ? b : a));
    choices.push({ fromVectors, ...best });
    const overtakes = ({ preaccumulation, nonUnitEdges }: Tradeoff) =>
      Math.floor((preaccumulation - best.preaccumulation) / (best.nonUnitEdges - nonUnitEdges)) + 1;
    fromVectors = Math.min(...ways.filter((way) => way.nonUnitEdges < best.nonUnitEdges).map(overtakes));
  }
  return choices;
}
