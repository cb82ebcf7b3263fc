import { ADD, type Literal, literalOf, nodeOf } from '../../../src/core/program.js';
import { ValueNumbering } from '../../support/values.js';
import type { Accumulation } from '../space.js';
import { addMultiple, type Form } from './form.js';

/** Programs have no zero, but a draft does: terms may cancel altogether. It stays zero with either sign. */
const ZERO: Literal = -2;
const PENDING = -4;
/** Longer sums are left as they are. */
const MAX_TERMS = 1024;

/** A program being edited. New statements may refer to any node; `finish` sorts them and drops what is not needed. */
export class Draft {
  readonly leaves: number;
  /** The number of nodes before any edit. */
  readonly size: number;
  /** By node. */
  readonly operator: number[];
  readonly left: Literal[];
  readonly right: Literal[];
  /** Whether a node is read: by a product, or as an entry. The other nodes are only ever summed. */
  readonly isRead: Uint8Array;
  /** The number of products on the longest way from a leaf to each node. */
  readonly depth: Int32Array;
  /** Products that count as zero from now on. */
  readonly erased = new Set<number>();
  private readonly replacements = new Map<number, Literal>();

  constructor(private readonly original: Accumulation) {
    const { leaves, operator, left, right, roots } = original.program;
    const padding = new Array<number>(leaves).fill(-1);
    this.leaves = leaves;
    this.size = leaves + operator.length;
    this.operator = [...padding, ...operator];
    this.left = [...padding, ...left];
    this.right = [...padding, ...right];
    this.isRead = new Uint8Array(this.size);
    this.depth = new Int32Array(this.size);
    for (const root of roots) this.isRead[nodeOf(root)] = 1;
    for (let node = leaves; node < this.size; node++) {
      const [first, second] = this.operandsOf(node);
      this.depth[node] = Math.max(this.depth[first], this.depth[second]) + Number(!this.isSum(node));
      if (!this.isSum(node)) this.isRead[first] = this.isRead[second] = 1;
    }
  }

  get edited(): boolean {
    return this.replacements.size > 0 || this.erased.size > 0;
  }

  isSum(node: number): boolean {
    return this.operator[node] === ADD;
  }

  operandsOf(node: number): [number, number] {
    return [nodeOf(this.left[node]), nodeOf(this.right[node])];
  }

  /** A literal as a form over leaves and products, unless that is too long. */
  expand(literal: Literal): Form | undefined {
    const form: Form = new Map();
    const pending = [literal];
    for (let visits = 0, next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (++visits > 2 * MAX_TERMS) return undefined;
      const node = nodeOf(next);
      if (this.isSum(node)) pending.push(this.right[node] ^ (next & 1), this.left[node] ^ (next & 1));
      else addMultiple(form, 1, formOf(next));
    }
    return form;
  }

  /** What the readers of a node get. */
  read(node: number): Literal {
    return this.replacements.get(node) ?? literalOf(node);
  }

  /** Gives the readers of a node something else. Sums that contain it keep the node itself. */
  replace(node: number, literal: Literal): void {
    this.replacements.set(node, literal);
  }

  append(operator: number, left: Literal, right: Literal): Literal {
    this.left.push(left);
    this.right.push(right);
    return literalOf(this.operator.push(operator) - 1);
  }

  /** Adds up a form. A coefficient other than ±1 is made by doubling. */
  sum(form: Form, literalFor: (variable: number) => Literal): Literal {
    let sum = ZERO;
    for (const [variable, coefficient] of [...form].sort((a, b) => a[0] - b[0])) {
      let power = literalFor(variable) ^ Number(coefficient < 0);
      for (let rest = Math.abs(coefficient); rest > 0; rest = Math.floor(rest / 2)) {
        if (rest % 2 === 1) sum = sum === ZERO ? power : this.append(ADD, sum, power);
        if (rest > 1) power = this.append(ADD, power, power);
      }
    }
    return sum;
  }

  finish(): Accumulation {
    const values = new ValueNumbering(this.leaves);
    const built = Int32Array.from(this.operator, (_, node) => (node < this.leaves ? literalOf(node) : PENDING));
    for (const node of this.erased) built[node] = values.zero;
    const result = (literal: Literal) => (literal < 0 ? values.zero : built[nodeOf(literal)] ^ (literal & 1));
    const isPending = (literal: Literal) => literal >= 0 && built[nodeOf(literal)] === PENDING;
    const reading = (literal: Literal) => this.read(nodeOf(literal)) ^ (literal & 1);

    const { rows, columns, program } = this.original;
    const roots = program.roots.map(reading);
    for (const stack = [...roots].reverse(); stack.length > 0; ) {
      const top = stack.pop() as Literal;
      if (!isPending(top)) continue;
      const node = nodeOf(top);
      const written = [this.left[node], this.right[node]];
      const operands = node < this.size && !this.isSum(node) ? written.map(reading) : written;
      if (operands.some(isPending)) stack.push(top, ...operands);
      else built[node] = values.apply(this.operator[node], result(operands[0]), result(operands[1]));
    }
    const isNonZero = (_: number, index: number) => !values.isZero(result(roots[index]));
    return {
      rows: rows.filter(isNonZero),
      columns: columns.filter(isNonZero),
      program: values.build([...roots.filter(isNonZero).map(result)]),
    };
  }
}

export const formOf = (literal: Literal): Form => new Map([[nodeOf(literal), literal & 1 ? -1 : 1]]);
