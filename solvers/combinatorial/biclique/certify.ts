import type { Budget } from '../../../src/core/budget.js';
import type { Certifier, ProofLine } from '../../../src/core/proof.js';
import { Search } from '../../../src/core/search.js';
import { lowestBit, membersOf, popcount } from '../../support/bits.js';
import { type CaseRules, type ProofCase, writeCases } from '../../support/cases.js';
import { certifyParts, type NamedPattern } from '../../support/parts.js';
import type { Pattern } from '../../support/pattern.js';
import { greedyFoolingSet, type PatternCell, rankBound } from './bounds.js';
import { searchFoolingSet } from './fooling.js';
import { proveBicliques } from './index.js';
import { bicliqueCore } from './kernel.js';
import { MAX_SIDE, Waste } from './waste.js';

/** The iterations that each piece of work takes. */
const WORK = { state: 2, entry: 0.005, cell: 0.05 };
/** The checker lists all bicliques at a cell, so its row and its column may have only so many other ones. */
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
  const rules: CaseRules<Int32Array> = {
    key: (matrix) => matrix.join(),
    floor(matrix) {
      budget.spend(WORK.state + WORK.entry * rows.length ** 2 * width);
      waste.analyse(matrix);
      return waste.rank;
    },
    evidence: () => ({ bound: 0, lines: () => [] }),
    split(matrix) {
      const cells = Array.from(matrix).flatMap((ones, row) =>
        membersOf([ones]).map((column) => cellAt(matrix, row, column)),
      );
      budget.spend(WORK.cell * cells.length * rows.length);
      const [cell] = cells.filter(({ ones }) => ones <= MAX_SPLIT_ONES).sort((a, b) => a.ones - b.ones);
      return cell && { on: [cell.row, cell.column], cases: bicliquesAt(matrix, cell) };
    },
  };
  const start = Int32Array.from(rows, (row) => row.reduce((mask, column) => mask | (1 << column), 0));
  return writeCases(rules, start, { bound: rank, lines: () => [] }, wanted, budget, megabytes);
}

/** A cell with the other rows that have its column, as a mask, and the number of other ones in its row and column. */
function cellAt(matrix: Int32Array, row: number, column: number) {
  const others = matrix.reduce(
    (mask, ones, other) => (other === row ? mask : mask | (((ones >> column) & 1) << other)),
    0,
  );
  return { row, column, others, ones: popcount(others) + popcount(matrix[row]) - 1 };
}

function* bicliquesAt(
  matrix: Int32Array,
  { row, column, others }: ReturnType<typeof cellAt>,
): Generator<ProofCase<Int32Array>> {
  for (const rows of submasks(others)) {
    let common = matrix[row] & ~(1 << column);
    for (let rest = rows; rest !== 0; rest &= rest - 1) common &= matrix[lowestBit(rest)];
    for (const columns of submasks(common)) {
      const state = matrix.map((ones, i) => (i === row || (rows >> i) & 1 ? ones & ~columns & ~(1 << column) : ones));
      yield { name: `${membersOf([rows])};${membersOf([columns])}`, cost: 1, state };
    }
  }
}

function* submasks(mask: number): Generator<number> {
  for (let some = mask; some !== 0; some = (some - 1) & mask) yield some;
  yield 0;
}
