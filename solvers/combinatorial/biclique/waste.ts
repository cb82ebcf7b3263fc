import { Random } from '../../../src/core/random.js';
import { lowestBit } from '../../support/bits.js';

/** Small enough for products to stay within 31 bits. The rank modulo any prime is a lower bound. */
const PRIME = 32_749;
export const MAX_SIDE = 31;

const INVERSE = new Int32Array(PRIME).fill(1);
for (let a = 2; a < PRIME; a++) INVERSE[a] = ((PRIME - Math.floor(PRIME / a)) * INVERSE[PRIME % a]) % PRIME;
const random = new Random(1);
const MIXERS = Int32Array.from({ length: MAX_SIDE }, () => 1 + random.below(PRIME - 1));

/**
 * What taking a biclique does to the rank of a matrix M. With u and v for its rows and columns as 0/1 vectors, M − uvᵀ
 * has a rank one lower exactly if u is in the column space, v is in the row space and vᵀGu = 1 for a generalized inverse
 * G (Wedderburn). It has a rank one higher if neither is in its space. The waste of a biclique is that change plus one.
 *
 * Each space is tested against one random vector of its null space. An error can only understate the waste.
 */
export class Waste {
  rank = 0;
  /** [M | I], brought to reduced echelon form. */
  private readonly table: Int32Array;
  private readonly pivots: Int32Array;
  private readonly rowTest: Int32Array;
  private readonly columnTest: Int32Array;
  /** Gu for the chosen rows. */
  private readonly image: Int32Array;
  private rowsInSpace = false;

  constructor(
    private readonly height: number,
    private readonly width: number,
  ) {
    this.table = new Int32Array(height * (width + height));
    this.pivots = new Int32Array(height);
    this.rowTest = new Int32Array(height);
    this.columnTest = new Int32Array(width);
    this.image = new Int32Array(width);
  }

  /** Each row of the matrix is a bit mask. */
  analyse(matrix: Int32Array): void {
    const { height, width, table, pivots, rowTest, columnTest } = this;
    const stride = width + height;
    table.fill(0);
    for (let row = 0; row < height; row++) {
      for (let rest = matrix[row]; rest !== 0; rest &= rest - 1) table[row * stride + lowestBit(rest)] = 1;
      table[row * stride + width + row] = 1;
    }
    this.rank = 0;
    pivots.fill(-1);
    rowTest.fill(0);
    columnTest.set(MIXERS.subarray(0, width));
    for (let row = 0; row < height; row++) if (matrix[row] !== 0) this.eliminate(row);
    for (let row = 0; row < height; row++) {
      const at = row * stride;
      if (pivots[row] >= 0) {
        let sum = 0;
        for (let j = 0; j < width; j++) if (j !== pivots[row]) sum = (sum + table[at + j] * MIXERS[j]) % PRIME;
        columnTest[pivots[row]] = PRIME - sum;
      } else for (let i = 0; i < height; i++) rowTest[i] = (rowTest[i] + table[at + width + i] * MIXERS[row]) % PRIME;
    }
  }

  /** Fixes the rows for `of`, and returns the least waste that they allow. */
  chooseRows(rows: number): number {
    const { height, width, table, pivots, image } = this;
    this.rowsInSpace = sumAt(this.rowTest, 0, rows) === 0;
    if (!this.rowsInSpace) return 1;
    image.fill(0);
    for (let row = 0; row < height; row++) {
      if (pivots[row] >= 0) image[pivots[row]] = sumAt(table, row * (width + height) + width, rows);
    }
    return 0;
  }

  of(columns: number): number {
    if (sumAt(this.columnTest, 0, columns) !== 0) return this.rowsInSpace ? 1 : 2;
    return this.rowsInSpace && sumAt(this.image, 0, columns) === 1 ? 0 : 1;
  }

  private eliminate(row: number): void {
    const { height, width, table } = this;
    const stride = width + height;
    const at = row * stride;
    const end = width + row + 1;
    let pivot = 0;
    while (pivot < width && table[at + pivot] === 0) pivot++;
    if (pivot === width) return;
    this.pivots[row] = pivot;
    this.rank++;
    const scale = INVERSE[table[at + pivot]];
    for (let j = pivot; j < end; j++) table[at + j] = (table[at + j] * scale) % PRIME;
    for (let other = 0; other < height * stride; other += stride) {
      if (other === at || table[other + pivot] === 0) continue;
      const factor = PRIME - table[other + pivot];
      for (let j = pivot; j < end; j++)
        table[other + j] = (table[other + j] + Math.imul(factor, table[at + j])) % PRIME;
    }
  }
}

function sumAt(values: Int32Array, offset: number, mask: number): number {
  let sum = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) sum += values[offset + lowestBit(rest)];
  return sum % PRIME;
}
