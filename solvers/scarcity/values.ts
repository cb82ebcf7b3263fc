import {
  ADD,
  DIVIDE,
  isUnit,
  type Literal,
  literalOf,
  MULTIPLY,
  nodeOf,
  ONE,
  type Program,
  ProgramBuilder,
  Tally,
} from '../../src/core/program.js';
import { Random } from '../../src/core/random.js';
import { NONE } from '../elimination/sparse-graph.js';
import { add, invert, multiply, negate, randomResidue } from '../support/modular.js';

// The fields of a node. Each of the first two is a pair, one for each random point.
const VALUE = 0;
const INVERSE = 2;
const OPERATOR = 4;
const LEFT = 5;
const RIGHT = 6;
const CHAIN = 7;
const FIELDS = 8;

/**
 * Value numbering by fingerprints: each label is evaluated at two random points, and a statement whose result is
 * already there, up to sign, is not made again. Equal labels then have equal literals, however they were computed, and
 * a sum that cancels is seen to be zero. Nodes are removed in the reverse order of their making.
 */
export class Values extends Tally {
  size = 0;
  /** The multiplications and divisions among the nodes. */
  products = 0;
  private nodes = new Int32Array(0);
  private buckets = new Int32Array(0);

  constructor(private readonly leaves: number) {
    super();
    const random = new Random(leaves);
    this.append(1, 1);
    while (this.size < leaves) this.append(randomResidue(random), randomResidue(random));
    this.append(0, 0);
  }

  isZero(literal: Literal): boolean {
    return nodeOf(literal) === this.leaves;
  }

  /** The value of a literal at the first or the second point. */
  residue(literal: Literal, point: number, field = VALUE): number {
    const value = this.nodes[FIELDS * nodeOf(literal) + field + point];
    return literal & 1 ? negate(value) : value;
  }

  /** Whether a / b = c / d. */
  areProportional(a: Literal, b: Literal, c: Literal, d: Literal): boolean {
    return (
      this.compute(MULTIPLY, a, d, 0) === this.compute(MULTIPLY, b, c, 0) &&
      this.compute(MULTIPLY, a, d, 1) === this.compute(MULTIPLY, b, c, 1)
    );
  }

  /** The quotient if it is among the values, so that no division is needed, or else `NONE`. */
  knownQuotient(left: Literal, right: Literal): Literal {
    if (isUnit(right)) return left ^ right;
    if (nodeOf(left) === nodeOf(right)) return ONE ^ left ^ right;
    return this.find(this.compute(DIVIDE, left, right, 0), this.compute(DIVIDE, left, right, 1));
  }

  truncate(size: number): void {
    const { nodes } = this;
    while (this.size > size) {
      const at = FIELDS * --this.size;
      this.buckets[this.bucket(nodes[at + VALUE])] = nodes[at + CHAIN];
      if (nodes[at + OPERATOR] !== ADD) this.products--;
    }
  }

  /** The statements that the roots need. */
  build(roots: readonly Literal[]): Program {
    const { nodes, leaves } = this;
    const needed = new Uint8Array(this.size);
    for (const root of roots) needed[nodeOf(root)] = 1;
    for (let node = this.size - 1; node > leaves; node--) {
      if (!needed[node]) continue;
      needed[nodeOf(nodes[FIELDS * node + LEFT])] = 1;
      needed[nodeOf(nodes[FIELDS * node + RIGHT])] = 1;
    }
    const builder = new ProgramBuilder(leaves);
    const built = new Int32Array(this.size).map((_, node) => literalOf(node));
    const moved = (literal: Literal) => built[nodeOf(literal)] ^ (literal & 1);
    for (let node = leaves + 1, at = FIELDS * node; node < this.size; node++, at += FIELDS) {
      if (needed[node])
        built[node] = builder.apply(nodes[at + OPERATOR], moved(nodes[at + LEFT]), moved(nodes[at + RIGHT]));
    }
    return builder.build(roots.map(moved));
  }

  protected override emit(operator: number, left: Literal, right: Literal): Literal {
    const first = this.compute(operator, left, right, 0);
    const second = this.compute(operator, left, right, 1);
    const known = this.find(first, second);
    if (known !== NONE) return known;
    if (operator !== ADD) this.products++;
    return this.append(first, second, operator, left, right);
  }

  private compute(operator: number, left: Literal, right: Literal, point: number): number {
    const value = this.residue(left, point);
    if (operator === ADD) return add(value, this.residue(right, point));
    if (operator === MULTIPLY) return multiply(value, this.residue(right, point));
    const at = FIELDS * nodeOf(right) + point;
    this.nodes[at + INVERSE] ||= invert(this.nodes[at + VALUE]);
    return multiply(value, this.residue(right, point, INVERSE));
  }

  private find(first: number, second: number): Literal {
    const { nodes } = this;
    for (let node = this.buckets[this.bucket(first)]; node !== NONE; node = nodes[FIELDS * node + CHAIN]) {
      const at = FIELDS * node + VALUE;
      if (nodes[at] === first && nodes[at + 1] === second) return literalOf(node);
      if (nodes[at] === negate(first) && nodes[at + 1] === negate(second)) return literalOf(node) ^ 1;
    }
    return NONE;
  }

  private append(first: number, second: number, operator = ADD, left = ONE, right = ONE): Literal {
    if (this.size === this.buckets.length) this.grow();
    const { nodes } = this;
    const at = FIELDS * this.size;
    nodes[at + VALUE] = first;
    nodes[at + VALUE + 1] = second;
    nodes[at + INVERSE] = nodes[at + INVERSE + 1] = 0;
    nodes[at + OPERATOR] = operator;
    nodes[at + LEFT] = left;
    nodes[at + RIGHT] = right;
    this.hash(this.size);
    return literalOf(this.size++);
  }

  private bucket(value: number): number {
    return Math.min(value, negate(value)) & (this.buckets.length - 1);
  }

  private hash(node: number): void {
    const bucket = this.bucket(this.nodes[FIELDS * node + VALUE]);
    this.nodes[FIELDS * node + CHAIN] = this.buckets[bucket];
    this.buckets[bucket] = node;
  }

  private grow(): void {
    this.buckets = new Int32Array(2 * this.size || 256).fill(NONE);
    const wider = new Int32Array(FIELDS * this.buckets.length);
    wider.set(this.nodes);
    this.nodes = wider;
    for (let node = 0; node < this.size; node++) this.hash(node);
  }
}
