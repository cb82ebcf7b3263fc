import type { Budget } from '../../src/core/budget.js';
import { Random } from '../../src/core/random.js';
import type { Ending, Search } from '../../src/core/search.js';
import { ShapeTree } from './branch.js';
import { searchBlockFaces } from './faces.js';
import type { BlockGraph, BlockTask } from './graph.js';
import { allPaths, somePaths } from './paths.js';
import type { BlockPlan } from './plan.js';
import { PathRelaxation } from './relaxation.js';
import { ShapeTable } from './shapes.js';
import { searchWirings } from './wiring.js';

/** The splits of all paths in the relaxation. More paths give a higher bound, and a slower ascent to it. */
const ENTRIES = { least: 20_000, most: 1_000_000, perIteration: 0.08 };
/** Beyond so many edges, paths are too long for the bound, and pricing a whole program at each move is too slow. */
export const MOST_EDGES_FOR_PATHS = 300;
/** Beyond so many paths, the searches of all programs and of all face eliminations have no hope. */
const FEW_PATHS = 150;

/** The relaxation on all paths if the budget allows for them, and otherwise on a sample. */
export function relax(graph: BlockGraph, budget: Budget) {
  const entries = Math.max(ENTRIES.least, Math.min(ENTRIES.most, ENTRIES.perIteration * budget.iterationsLeft));
  const all = allPaths(graph, entries);
  const relaxation = new PathRelaxation(new ShapeTable(graph), all ?? somePaths(graph, entries, new Random(1)));
  budget.spend(relaxation.shapeOf.length / 10);
  return { relaxation, isWhole: all !== undefined };
}

/** The bound at the root, then the tree of shapes, then the search of the space itself. It keeps its place between turns. */
export class BlockProof {
  private readonly tree: ShapeTree;
  private readonly isSmall: boolean;
  private readonly ascent: Generator<number>;
  private branching: Generator<number, number> | undefined;
  private isBranched = false;
  /** How the bound at the root would order the shapes of a region. */
  advice: Float64Array = new Float64Array();

  constructor(
    private readonly task: BlockTask,
    { budget, incumbent }: Search<BlockPlan>,
  ) {
    const { relaxation, isWhole } = relax(task.graph, budget);
    this.tree = new ShapeTree(relaxation, () => Math.min(incumbent.cutoff, Number.MAX_SAFE_INTEGER));
    this.isSmall = isWhole && relaxation.paths.length <= FEW_PATHS;
    this.ascent = this.tree.ascend();
  }

  get table(): ShapeTable {
    return this.tree.relaxation.table;
  }

  /** Works on the bound at the root, and tells whether that is finished. */
  ascend(search: Search<BlockPlan>): boolean {
    let step = this.ascent.next();
    for (; !step.done; step = this.ascent.next()) {
      search.incumbent.raise(this.tree.root?.bound ?? 0);
      if (!search.spend(step.value)) break;
    }
    if (!this.branching) this.advice = this.tree.relaxation.preferences(0.02);
    return step.done === true;
  }

  advance(search: Search<BlockPlan>): Ending {
    const { tree, task, isSmall } = this;
    if (!this.branching && !this.ascend(search)) return;
    if (!tree.root) return 'memory';
    const searchAll = (turn: Search<BlockPlan>) =>
      (task.within === 'face' ? searchBlockFaces : searchWirings)(
        tree.relaxation,
        tree.root as NonNullable<typeof tree.root>,
        turn,
        task.memory,
      );
    // Among faces, this search is also what finds the sequences that no order of vertices gives.
    if (isSmall && task.within === 'face' && !this.isBranched) searchAll(search.phase(0.5));
    this.branching ??= tree.branch();
    while (!this.isBranched && search.spend(0)) {
      const { done = false, value } = this.branching.next();
      if (done) search.incumbent.raise(Math.min(value, search.incumbent.cutoff));
      else search.spend(value);
      this.isBranched = done;
    }
    if (!search.spend(0)) return;
    return isSmall ? searchAll(search) : 'memory';
  }
}
