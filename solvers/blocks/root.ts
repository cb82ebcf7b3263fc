import { Random } from '../../src/core/random.js';
import { ShapeTree } from './branch.js';
import { type BlockGraph, countPaths } from './graph.js';
import { allPaths, countSplits, nextPaths, somePaths } from './paths.js';
import { type Dealing, ShapeRelaxation } from './relaxation.js';
import { ShapeTable } from './shapes.js';

/** With more edges, and more splits in a mean path, a sample covers too little of the graph to be worth its time. */
const HOPELESS = { edges: 400, splitsPerPath: 5000 };
/** The splits of the paths in a sample. A larger sample has a higher bound, which is slower to reach. */
const SAMPLE = { first: 30_000, growth: 1.2, most: 1_000_000 };
/** All paths are taken once they are within this factor of a sample, since one ascent then does. */
const ALL_PER_SAMPLE = 6;
/** The splits of the paths that are looked at, for each in the next sample, and how many take a microsecond. */
const CANDIDATES = 12;
const SPLITS_PER_MICROSECOND = 12;

/** The bound before any branching: on all paths if they are few, and otherwise on ever better samples. */
export class RootBound {
  /** The tree with the highest bound at its root, and whether it has all paths. */
  tree: ShapeTree | undefined;
  isWhole = false;
  /** It yields the work that it has done. */
  readonly ascent: Generator<number>;

  constructor(graph: BlockGraph, cutoff: () => number) {
    this.ascent = this.ascend(graph, cutoff);
  }

  get bound(): number {
    return this.tree?.root?.bound ?? 0;
  }

  private *ascend(graph: BlockGraph, cutoff: () => number): Generator<number> {
    const splits = countSplits(graph);
    if (graph.from.length > HOPELESS.edges && !(splits / countPaths(graph) < HOPELESS.splitsPerPath)) return;
    const random = new Random(1);
    let last: ShapeTree | undefined;
    for (let entries = SAMPLE.first; entries < SAMPLE.most && this.bound < cutoff(); entries *= SAMPLE.growth) {
      const all = splits <= Math.min(SAMPLE.most, ALL_PER_SAMPLE * entries) ? allPaths(graph) : undefined;
      const drawn = all ?? somePaths(graph, last ? CANDIDATES * entries : entries, random);
      const paths = last && !all ? nextPaths(last.relaxation, last.root as Dealing, drawn, entries) : drawn;
      last = new ShapeTree(new ShapeRelaxation(new ShapeTable(graph), paths), cutoff);
      yield (last.relaxation.shapeOf.length * (all ? 1 : 1 + CANDIDATES)) / SPLITS_PER_MICROSECOND;
      for (const work of last.ascend()) {
        if ((last.root as Dealing).bound >= this.bound) this.tree = last;
        this.isWhole = all !== undefined && this.tree === last;
        yield work;
      }
      if (all) return;
    }
  }
}
