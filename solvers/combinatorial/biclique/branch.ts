import type { Ending, Search } from '../../../src/core/search.js';
import { lowestBit, membersOf, popcount } from '../../support/bits.js';
import { DEFAULT_MEGABYTES, type PatternTask } from '../../support/kernel.js';
import type { PatternCell } from './bounds.js';
import { offerPartition, type Partition } from './partition.js';
import { MAX_SIDE, Waste } from './waste.js';

// Branch on the biclique that holds one cell, with the rank of the rest as the bound. A matrix of rank r has a
// partition of size k only if each of its bicliques wastes at most the slack k − r (see `Waste`). Few bicliques waste
// nothing, so the cell with the least choice often has none. Sizes are tried from the lower bound upwards.

/** The iterations that each piece of work takes. */
const WORK = { entry: 1 / 400, rows: 5 / 30, biclique: 1 / 30 };
/** A branch counts so many times more for each unit of slack that it leaves. */
const GROWTH = 40;
const FAILURES_PER_MEGABYTE = 6000;

/** Bit masks of rows and columns. */
type MaskedBiclique = [rows: number, columns: number];

export function branchOnCells(task: PatternTask, search: Search<Partition>): Ending {
  const { width, rows, memory = DEFAULT_MEGABYTES } = task;
  if (Math.max(width, rows.length) > MAX_SIDE) return 'memory';
  const { incumbent } = search;
  const matrix = Int32Array.from(rows, (row) => row.reduce((mask, column) => mask | (1 << column), 0));
  const tree = new CellSearch(rows.length, width, FAILURES_PER_MEGABYTE * memory, search);
  while (search.spend(0)) {
    const size = incumbent.lowerBound;
    const found = tree.partition(matrix, size)?.map(([r, c]) => ({ rows: membersOf([r]), columns: membersOf([c]) }));
    if (found) offerPartition(search, found);
    else if (search.spend(0)) incumbent.raise(size + 1);
  }
}

export class CellSearch {
  private readonly waste: Waste;
  /** For each matrix met, the largest size that it is known not to have a partition of. */
  private readonly failures = new Map<string, number>();
  /** The weighted number of branches at each cell. */
  private readonly branches: Float64Array;

  constructor(
    private readonly height: number,
    private readonly width: number,
    private readonly maxFailures: number,
    private readonly search: Search<Partition>,
  ) {
    this.waste = new Waste(height, width);
    this.branches = new Float64Array(height * width);
  }

  /** A partition into at most `size` bicliques. Nothing if there is none, or if the budget has run out. */
  partition(matrix: Int32Array, size: number): MaskedBiclique[] | undefined {
    const columns = turned(matrix, this.width);
    if (matrix.every((row) => row === 0)) return [];
    if (size === 0 || !this.search.spend(2)) return undefined;
    // The rules of the kernel apply again to what is left.
    for (const [side, lines] of [matrix, columns].entries()) {
      for (let line = 0; line < lines.length; line++) {
        const ones = lines[line];
        if (ones === 0) continue;
        if ((ones & (ones - 1)) === 0) {
          const across = lowestBit(ones);
          return this.after(matrix, side === 0 ? [columns[across], ones] : [ones, matrix[across]], size);
        }
        const twin = lines.indexOf(ones);
        if (twin === line) continue;
        const found = this.partition(without(matrix, side === 0 ? [1 << line, ones] : [ones, 1 << line]), size);
        for (const rectangle of found ?? []) rectangle[side] |= ((rectangle[side] >> twin) & 1) << line;
        return found;
      }
    }
    const key = matrix.toSorted().join();
    if ((this.failures.get(key) ?? 0) >= size) return undefined;
    for (const rectangle of this.choices(matrix, columns, size)) {
      const found = this.after(matrix, rectangle, size);
      if (found || !this.search.spend(0)) return found;
    }
    if (this.failures.size >= this.maxFailures) this.failures.clear();
    this.failures.set(key, size);
    return undefined;
  }

  /** The cell to branch on in looking for a partition of this size, which must not be below the rank. */
  cellFor(matrix: Int32Array, columns: Int32Array, size: number): PatternCell {
    return this.tightestCell(matrix, columns, this.slackFor(matrix, size));
  }

  private slackFor(matrix: Int32Array, size: number): number {
    this.waste.analyse(matrix);
    this.search.spend(WORK.entry * this.waste.rank ** 2 * (this.width + this.height));
    return size - this.waste.rank;
  }

  private after(matrix: Int32Array, rectangle: MaskedBiclique, size: number): MaskedBiclique[] | undefined {
    const found = this.partition(without(matrix, rectangle), size - 1);
    found?.push(rectangle);
    return found;
  }

  /** The bicliques to try at the cell with the least choice, the least wasteful and largest first. */
  private choices(matrix: Int32Array, columns: Int32Array, size: number): MaskedBiclique[] {
    const slack = this.slackFor(matrix, size);
    if (slack < 0) return [];
    const [row, column] = this.tightestCell(matrix, columns, slack);
    const choices: { rectangle: MaskedBiclique; order: number }[] = [];
    this.forEachBiclique(matrix, columns, slack, 1 << row, 1 << column, (rows, columns, waste) => {
      const area = popcount(rows) * popcount(columns);
      choices.push({ rectangle: [rows, columns], order: waste * MAX_SIDE ** 2 - area });
    });
    return choices.sort((a, b) => a.order - b.order).map(({ rectangle }) => rectangle);
  }

  private tightestCell(matrix: Int32Array, columns: Int32Array, slack: number): PatternCell {
    const { branches, width } = this;
    const weights = [GROWTH ** 2, GROWTH, 1];
    branches.fill(0);
    this.forEachBiclique(matrix, columns, slack, 0, 0, (rows, columns, waste) => {
      for (let r = rows; r !== 0; r &= r - 1) {
        for (let c = columns; c !== 0; c &= c - 1) branches[lowestBit(r) * width + lowestBit(c)] += weights[waste];
      }
    });
    let best = -1;
    for (let row = 0; row < matrix.length; row++) {
      for (let rest = matrix[row]; rest !== 0; rest &= rest - 1) {
        const cell = row * width + lowestBit(rest);
        if (best < 0 || branches[cell] < branches[best]) best = cell;
      }
    }
    return [Math.floor(best / width), best % width];
  }

  /**
   * Visits the bicliques that hold the given row and column, if any, and waste no more than the slack. One that has a
   * single row may as well take that whole row from the others, and likewise a column, so no other thin ones are visited.
   */
  private forEachBiclique(
    matrix: Int32Array,
    columns: Int32Array,
    slack: number,
    row: number,
    column: number,
    visit: (rows: number, columns: number, waste: number) => void,
  ): void {
    const { waste, search } = this;
    const offer = (rows: number, chosen: number) => {
      const wasted = waste.of(chosen);
      if (wasted <= slack) visit(rows, chosen, wasted);
    };
    const offerLine = (rows: number, chosen: number) => {
      if (rows !== 0 && chosen !== 0 && (rows & row) === row && (chosen & column) === column) {
        if (waste.chooseRows(rows) <= slack) offer(rows, chosen);
      }
    };
    const extend = (rows: number, common: number, next: number): void => {
      if ((common & (common - 1)) === 0 || (common & column) !== column) return;
      let tried = 0;
      if ((rows & (rows - 1)) !== 0 && waste.chooseRows(rows) <= slack) {
        const free = common & ~column;
        for (let some = free; some !== 0; some = (some - 1) & free) {
          const chosen = some | column;
          if ((chosen & (chosen - 1)) !== 0) offer(rows, chosen);
          if ((++tried & 0xffff) === 0 && !search.spend(0)) return;
        }
      }
      if (!search.spend(WORK.rows + WORK.biclique * tried)) return;
      for (let i = next; i < matrix.length; i++) if (1 << i !== row) extend(rows | (1 << i), common & matrix[i], i + 1);
    };
    for (let i = 0; i < matrix.length; i++) offerLine(1 << i, matrix[i]);
    for (let j = 0; j < columns.length; j++) offerLine(columns[j], 1 << j);
    extend(row, row === 0 ? -1 : matrix[lowestBit(row)], 0);
  }
}

export function turned(matrix: Int32Array, width: number): Int32Array {
  const columns = new Int32Array(width);
  for (let row = 0; row < matrix.length; row++) {
    for (let rest = matrix[row]; rest !== 0; rest &= rest - 1) columns[lowestBit(rest)] |= 1 << row;
  }
  return columns;
}

export function without(matrix: Int32Array, [rows, columns]: MaskedBiclique): Int32Array {
  return matrix.map((ones, row) => ((rows >> row) & 1 ? ones & ~columns : ones));
}
