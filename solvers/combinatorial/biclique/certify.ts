import type { Budget } from '../../../src/core/budget.js';
import type { Certifier, ProofLine } from '../../../src/core/proof.js';
import { Search } from '../../../src/core/search.js';
import { lowestBit, membersOf, popcount } from '../../support/bits.js';
import { type CaseRules, type ProofCase, writeCases } from '../../support/cases.js';
import { certifyParts, type NamedPattern } from '../../support/parts.js';
import type { Pattern } from '../../support/pattern.js';
import { greedyFoolingSet, type PatternCell, rankBound } from './bounds.js';
import { CellSearch, turned, without } from './branch.js';
import { searchFoolingSet } from './fooling.js';
import { proveBicliques } from './index.js';
import { bicliqueCore } from './kernel.js';
import { MAX_SIDE, Waste } from './waste.js';

/** The iterations that each piece of work takes. */
const WORK = { state: 2, entry: 0.005 };
/** The checker lists all bicliques at a cell, so its row and its column may each have only so many ones. */
const MAX_SPLIT_ONES = 16;
/** What the rank and the search for a fooling set may take of a part's budget. Case splits get the rest. */
const RANK_SHARE = 0.5;
const FOOLING = { share: 0.3, cap: 200_000 };

/** Each cell of a fooling set is a part of its own, and so is the leaf of each star. */
export const certifyBicliques: Certifier<NamedPattern> = (task, budget, target) => {
  const { leaves, blocks } = bicliqueCore(task);
  const partOf = (rows: readonly number[], columns: readonly number[]): ProofLine => [
    'part',
    rows.map((row) => task.names[0][row]),
    columns.map((column) => task.names[1][column]),
  ];
  return certifyParts(
    { bound: leaves.length, lines: leaves.map(([row, column]) => partOf([row], [column])) },
    blocks,
    proveBicliques,
    async ({ pattern, rows, columns }, own, wanted) => {
      const rank = rankBound(pattern, own.portion(RANK_SHARE));
      const cells = rank < wanted ? await foolingSet(pattern, own, wanted) : [];
      const known = Math.max(rank, cells.length);
      const split = known < wanted ? splitCells(pattern, rank, own, wanted, task.memory) : { bound: rank, lines: [] };
      if (split.bound >= cells.length) return { bound: split.bound, lines: [partOf(rows, columns), ...split.lines] };
      return { bound: cells.length, lines: cells.map(([row, column]) => partOf([rows[row]], [columns[column]])) };
    },
    budget,
    target,
  );
};

async function foolingSet(pattern: Pattern, budget: Budget, wanted: number): Promise<PatternCell[]> {
  const greedy = greedyFoolingSet(pattern, budget);
  if (greedy.length >= wanted) return greedy;
  const searched = await searchFoolingSet(pattern, new Search(budget.portion(FOOLING.share, FOOLING.cap)));
  return searched.length > greedy.length ? searched : greedy;
}

/** A state has a bit mask for each row. */
function splitCells({ rows, width }: Pattern, rank: number, budget: Budget, wanted: number, megabytes: number) {
  if (Math.max(width, rows.length) > MAX_SIDE) return { bound: rank, lines: [] };
  const waste = new Waste(rows.length, width);
  const tree = new CellSearch(rows.length, width, 0, new Search(budget));
  const rules: CaseRules<Int32Array> = {
    key: (matrix) => matrix.join(),
    floor(matrix) {
      budget.spend(WORK.state + WORK.entry * rows.length ** 2 * width);
      waste.analyse(matrix);
      return waste.rank;
    },
    evidence: () => ({ bound: 0, lines: () => [] }),
    split(matrix, bound) {
      const columns = turned(matrix, width);
      const sides = [
        ['row', matrix],
        ['column', columns],
      ] as const;
      for (const [side, lines] of sides) {
        const twin = lines.findIndex((ones, line) => ones !== 0 && lines.indexOf(ones) < line);
        if (twin < 0) continue;
        const state = without(matrix, side === 'row' ? [1 << twin, -1] : [-1, 1 << twin]);
        return { on: [side, twin], cases: [{ name: '', cost: 0, state }] };
      }
      if (matrix.every((ones) => ones === 0)) return undefined;
      const isSingle = (ones: number) => popcount(ones) === 1;
      const [leafRow, leafColumn] = [matrix.findIndex(isSingle), columns.findIndex(isSingle)];
      const [row, column] =
        leafRow >= 0
          ? [leafRow, lowestBit(matrix[leafRow])]
          : leafColumn >= 0
            ? [lowestBit(columns[leafColumn]), leafColumn]
            : tree.cellFor(matrix, columns, bound - 1);
      if (Math.max(popcount(matrix[row]), popcount(columns[column])) > MAX_SPLIT_ONES) return undefined;
      return { on: [row, column], cases: bicliquesAt(matrix, columns[column] & ~(1 << row), row, column) };
    },
  };
  const start = Int32Array.from(rows, (row) => row.reduce((mask, column) => mask | (1 << column), 0));
  return writeCases(rules, start, { bound: rank, lines: () => [] }, wanted, budget, megabytes);
}

/** The alternatives of the checker. `others` are the other rows that have the column. */
function* bicliquesAt(
  matrix: Int32Array,
  others: number,
  row: number,
  column: number,
): Generator<ProofCase<Int32Array>> {
  const beside = matrix[row] & ~(1 << column);
  if (beside !== 0) yield { name: 'row', cost: 1, state: without(matrix, [1 << row, -1]) };
  if (others !== 0 || beside === 0) yield { name: 'column', cost: 1, state: without(matrix, [-1, 1 << column]) };
  for (let rows = others; rows !== 0; rows = (rows - 1) & others) {
    const common = membersOf([rows]).reduce((mask, other) => mask & matrix[other], beside);
    for (let columns = common; columns !== 0; columns = (columns - 1) & common) {
      const state = without(matrix, [rows | (1 << row), columns | (1 << column)]);
      yield { name: `${membersOf([rows])};${membersOf([columns])}`, cost: 1, state };
    }
  }
}
