import type { Certifier, ProofLine, ProofSection } from '../../src/core/proof.js';
import { modelBound } from './bound.js';
import { bracketPath, isFeasibleChain, pathOf } from './chain.js';
import type { BlockTask } from './graph.js';
import { RootBound } from './root.js';

/** A tree with more shares than this is left out for its size, and its root stands alone. */
const MOST_SHARES = 20_000_000;

/** Writes the bound of the models, the programme of a chain, or the tree of shapes. */
export const certifyBlocks: Certifier<BlockTask> = ({ graph, memory }, budget, target) => {
  const section = (rule: string, bound: number, lines: ProofLine[] = []): ProofSection => ({
    rule,
    count: 'total',
    bound,
    lines,
  });
  const quick = section('models', modelBound(graph));
  if (quick.bound >= target) return [quick];
  const chain = isFeasibleChain(graph, budget) && bracketPath(graph, pathOf(graph), { budget });
  if (chain) return [section('chain', chain.cost)];

  const root = new RootBound(graph, () => target);
  for (const work of root.ascent) if (!budget.spend(work)) break;
  const { tree } = root;
  if (!tree?.root) return [quick];
  const { relaxation } = tree;
  const paths = relaxation.paths.map((path): ProofLine => ['path', path]);
  const lines: ProofLine[] = [];
  const branching = tree.branch(memory * 2 ** 20, lines);
  while ((lines.length / (2 + paths.length)) * relaxation.shapeOf.length < MOST_SHARES) {
    const { done, value } = branching.next();
    if (done && value >= tree.root.bound)
      return [quick, section('shapes', Math.min(value, target), [...paths, ...lines])];
    if (done || !budget.spend(value)) break;
  }
  return [quick, section('shapes', tree.root.bound, [...paths, ...tree.leaf(tree.root)])];
};
