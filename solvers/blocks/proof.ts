import type { Ending, Search } from '../../src/core/search.js';
import { searchBlockFaces } from './faces.js';
import type { BlockTask } from './graph.js';
import type { BlockPlan } from './plan.js';
import type { ShapeAdvice } from './relaxation.js';
import { RootBound } from './root.js';
import { ShapeTable } from './shapes.js';
import { searchWirings } from './wiring.js';

/** Beyond so many paths, the searches of all programs and of all face eliminations have no hope. */
const FEW_PATHS = 150;

/** The bound at the root, the tree of shapes, and then the search of the space. It keeps its place between turns. */
export class BlockProof {
  /** The numbers of the shapes in the advice. */
  readonly table: ShapeTable;
  private readonly root: RootBound;
  private branching: Generator<number, number> | undefined;
  private isBranched = false;
  private advice: ShapeAdvice = { usage: [], preferences: [] };

  constructor(
    private readonly task: BlockTask,
    { incumbent }: Search<BlockPlan>,
  ) {
    this.table = new ShapeTable(task.graph);
    this.root = new RootBound(task.graph, () => Math.min(incumbent.cutoff, Number.MAX_SAFE_INTEGER));
  }

  /** Works on the bound at the root, if that is not finished, and returns what it says. */
  ascend(search: Search<BlockPlan>): ShapeAdvice {
    const { root } = this;
    const before = root.tree?.root;
    for (let step = root.ascent.next(); !step.done; step = root.ascent.next()) {
      search.incumbent.raise(root.bound);
      if (!search.spend(step.value)) break;
    }
    if (root.tree && root.tree.root !== before) this.advice = root.tree.relaxation.advise(this.table);
    return this.advice;
  }

  advance(search: Search<BlockPlan>): Ending {
    this.ascend(search);
    const { tree, isWhole } = this.root;
    if (!search.spend(0)) return;
    if (!tree?.root) return 'memory';
    const { within, memory } = this.task;
    const { relaxation, root } = tree;
    this.branching ??= tree.branch(memory * 2 ** 20);
    while (!this.isBranched && search.spend(0)) {
      const { done = false, value } = this.branching.next();
      this.isBranched = done;
      // The annealer gets a turn first: it is the quicker way from the cheapest cover to a program.
      if (done) return search.incumbent.raise(Math.min(value, search.incumbent.cutoff));
      search.spend(value);
    }
    if (!search.spend(0)) return;
    if (!isWhole || relaxation.paths.length > FEW_PATHS) return 'memory';
    (within === 'face' ? searchBlockFaces : searchWirings)(relaxation, root, search, memory);
  }
}
