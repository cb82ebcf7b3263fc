import type { PatternKernel } from '../../support/kernel.js';
import { blocksOf, equalRows, onesOf, type Pattern, transpose } from '../../support/pattern.js';
import { EMPTY, transposeUnions, UnionBuilder, type Unions } from './unions.js';

// Empty, singleton and repeated sets cost nothing. By the transposition principle (see `transposeUnions`) the optima of
// a pattern and its transpose differ by a known number, so the same rule also removes an element that lies in one set
// only, and merges elements that lie in the same sets. What remains is solved on the side with the smaller sets.

/** Rules can enable each other down a long chain. They stop once they have read so many ones. */
const MAX_ONES_READ = 1_000_000;
/** In comparing the two sides, sets of this size or more count as equally hard. */
const HOPELESS_SIZE = 20;

interface Shrinking {
  readonly pattern: Pattern;
  readonly offset: number;
  lift(unions: Unions): Unions;
}

export function ensembleKernel(pattern: Pattern): PatternKernel<Unions> {
  const steps = shrink(pattern);
  const { width, rows } = steps[steps.length - 1].pattern;
  // Sets without a common element share no union.
  const blocks = blocksOf({ width, rows });
  return {
    parts: blocks.map((block) => block.pattern),
    offset: steps.reduce((sum, { offset }) => sum + offset, 0),
    assemble(witnesses) {
      const builder = new UnionBuilder(width);
      const roots = new Array<number>(rows.length);
      blocks.forEach((block, index) => {
        for (const [set, root] of builder.run(witnesses[index], block.columns).entries()) roots[block.rows[set]] = root;
      });
      return steps.reduceRight((unions, { lift }) => lift(unions), builder.build(roots));
    },
  };
}

/** Keeps one of each set with two elements or more. */
export function dropFreeSets(pattern: Pattern): Shrinking {
  const classes = equalRows(pattern, 2);
  return {
    pattern: { width: pattern.width, rows: classes.map(([first]) => pattern.rows[first]) },
    offset: 0,
    lift(unions) {
      const roots = pattern.rows.map((set) => set[0] ?? EMPTY);
      for (const [index, sets] of classes.entries()) for (const set of sets) roots[set] = unions.roots[index];
      return { ...unions, roots };
    },
  };
}

function shrink(pattern: Pattern): Shrinking[] {
  const steps = [dropFreeSets(pattern)];
  for (let read = 0; ; ) {
    const before = steps[steps.length - 1].pattern;
    const turned = turn(before);
    const after = dropFreeSets(turned.pattern);
    read += onesOf(before);
    const isLast = read > MAX_ONES_READ || onesOf(after.pattern) === onesOf(before);
    if (isLast && splitsOf(before) <= splitsOf(after.pattern)) return steps;
    steps.push(turned, after);
    if (isLast) return steps;
  }
}

/** The pattern must have no empty row. */
function turn(pattern: Pattern): Shrinking {
  const turned = transpose(pattern);
  const elements = turned.rows.filter((sets) => sets.length > 0).length;
  return { pattern: turned, offset: elements - pattern.rows.length, lift: transposeUnions };
}

/** About twice the number of ways to split a subset of one of the sets in two. */
export function splitsOf({ rows }: Pattern): number {
  return rows.reduce((sum, { length }) => sum + 3 ** Math.min(length, HOPELESS_SIZE) * length, 0);
}
