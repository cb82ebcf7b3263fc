import { widened } from '../../src/core/arrays.js';
import {
  ADD,
  DIVIDE,
  isUnit,
  type Literal,
  literalOf,
  nodeOf,
  ONE,
  type Program,
  ProgramBuilder,
  Tally,
} from '../../src/core/program.js';
import { Random } from '../../src/core/random.js';
import { add, invert, multiply, randomResidue } from './modular.js';
import { NONE, ValueTable } from './value-table.js';

/**
 * Value numbering by fingerprints: each label is evaluated at two random points, and a statement whose result is
 * already there, up to sign, is not made again. Equal labels then have equal literals, however they were computed, and
 * a sum that cancels is seen to be zero. Nodes are removed in the reverse order of their making.
 */
export class ValueNumbering extends Tally {
  size = 0;
  /** The multiplications and divisions among the nodes. */
  products = 0;
  table = new ValueTable(256, true);
  /** Three numbers a node: its operator and its operands. */
  private statements = new Int32Array(3 * 256);
  /** Inverting is slow, and one divisor usually serves several times in a row. */
  private readonly inverse = { first: 0, second: 0, ofFirst: 0, ofSecond: 0 };

  constructor(private readonly leaves: number) {
    super();
    const random = new Random(leaves);
    this.append(1, 1);
    while (this.size < leaves) this.append(randomResidue(random), randomResidue(random));
    this.append(0, 0);
  }

  get zero(): Literal {
    return literalOf(this.leaves);
  }

  isZero(literal: Literal): boolean {
    return nodeOf(literal) === this.leaves;
  }

  /** Whether a / b = c / d. */
  areProportional(a: Literal, b: Literal, c: Literal, d: Literal): boolean {
    const { first, second } = this.table;
    return (
      multiply(first[a], first[d]) === multiply(first[b], first[c]) &&
      multiply(second[a], second[d]) === multiply(second[b], second[c])
    );
  }

  /** The quotient if it is among the values, so that no division is needed, or else `NONE`. */
  knownQuotient(left: Literal, right: Literal): Literal {
    if (isUnit(right) || nodeOf(left) === nodeOf(right)) return left ^ right;
    const { size } = this;
    const quotient = this.emit(DIVIDE, left, right);
    this.truncate(size);
    return nodeOf(quotient) < size ? quotient : NONE;
  }

  truncate(size: number): void {
    while (this.size > size) {
      this.table.remove(--this.size);
      if (this.statements[3 * this.size] !== ADD) this.products--;
    }
  }

  /** The statements that the roots need. */
  build(roots: Int32Array | readonly Literal[]): Program {
    const { statements, leaves, size } = this;
    const needed = new Uint8Array(size);
    for (const root of roots) needed[nodeOf(root)] = 1;
    for (let node = size - 1; node > leaves; node--) {
      if (needed[node]) needed[nodeOf(statements[3 * node + 1])] = needed[nodeOf(statements[3 * node + 2])] = 1;
    }
    const builder = new ProgramBuilder(leaves);
    const built = new Int32Array(size).map((_, node) => literalOf(node));
    const moved = (literal: Literal) => built[nodeOf(literal)] ^ (literal & 1);
    for (let node = leaves + 1, at = 3 * node; node < size; node++, at += 3) {
      if (needed[node])
        built[node] = builder.apply(statements[at], moved(statements[at + 1]), moved(statements[at + 2]));
    }
    return builder.build(roots.map(moved));
  }

  protected override emit(operator: number, left: Literal, right: Literal): Literal {
    const { table } = this;
    const combine = operator === ADD ? add : multiply;
    const inverse = operator === DIVIDE && this.inverseOf(right);
    const first = combine(table.first[left], inverse ? inverse.first : table.first[right]);
    const second = combine(table.second[left], inverse ? inverse.second : table.second[right]);
    const known = table.guess(first);
    if (known !== NONE && table.second[known] === second) return known;
    if (operator !== ADD) this.products++;
    return this.append(first, second, operator, left, right);
  }

  private inverseOf(literal: Literal): { readonly first: number; readonly second: number } {
    const { inverse, table } = this;
    if (inverse.ofFirst !== table.first[literal] || inverse.ofSecond !== table.second[literal]) {
      inverse.ofFirst = table.first[literal];
      inverse.ofSecond = table.second[literal];
      inverse.first = invert(inverse.ofFirst);
      inverse.second = invert(inverse.ofSecond);
    }
    return inverse;
  }

  private append(first: number, second: number, operator = ADD, left = ONE, right = ONE): Literal {
    const at = 3 * this.size;
    if (at === this.statements.length) this.grow();
    this.statements[at] = operator;
    this.statements[at + 1] = left;
    this.statements[at + 2] = right;
    this.table.enter(this.size, first, second);
    return literalOf(this.size++);
  }

  private grow(): void {
    const { statements, table, size } = this;
    this.statements = widened(statements, 2 * statements.length);
    this.table = new ValueTable(2 * size, true);
    for (let node = 0; node < size; node++) this.table.enter(node, table.first[2 * node], table.second[2 * node]);
  }
}
