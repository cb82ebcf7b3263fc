import { widened } from './arrays.js';
import { type Cost, costOf } from './cost.js';
import { checkLimit, LIMITS } from './limits.js';

/**
 * An operand: twice a node's number, plus one if it is negated. Node 0 is the constant 1, the other leaves follow, and
 * then the statements. A change of sign is `literal ^ 1`, which is why it is free and there is no subtraction.
 */
export type Literal = number;

export const ONE: Literal = 0;
export const ADD = 0;
export const MULTIPLY = 1;
export const DIVIDE = 2;

export const literalOf = (node: number): Literal => node << 1;
export const nodeOf = (literal: Literal): number => literal >> 1;
export const isUnit = (literal: Literal): boolean => literal >> 1 === 0;

/** A straight-line program. Statement `i` defines node `leaves + i` from earlier nodes; the roots are its results. */
export interface Program {
  readonly leaves: number;
  readonly operator: Uint8Array;
  readonly left: Int32Array;
  readonly right: Int32Array;
  readonly roots: Int32Array;
}

/** Counts the operations of an accumulation without keeping them. Its results tell units from the rest, and no more. */
export class Tally {
  multiplications = 0;
  additions = 0;

  get cost(): Cost {
    return costOf(this.multiplications, this.additions);
  }

  add(left: Literal, right: Literal): Literal {
    this.additions++;
    return this.emit(ADD, left, right);
  }

  multiply(left: Literal, right: Literal): Literal {
    if (isUnit(left)) return right ^ left;
    if (isUnit(right)) return left ^ right;
    this.multiplications++;
    return this.emit(MULTIPLY, left, right);
  }

  divide(left: Literal, right: Literal): Literal {
    if (isUnit(right)) return left ^ right;
    this.multiplications++;
    return this.emit(DIVIDE, left, right);
  }

  apply(operator: number, left: Literal, right: Literal): Literal {
    if (operator === ADD) return this.add(left, right);
    return operator === MULTIPLY ? this.multiply(left, right) : this.divide(left, right);
  }

  /** Performs the statements of a program over the same leaves, and returns where its roots ended up. */
  run({ leaves, operator, left, right, roots }: Program): Int32Array {
    const results = new Int32Array(operator.length);
    const moved = (literal: Literal) =>
      nodeOf(literal) < leaves ? literal : results[nodeOf(literal) - leaves] ^ (literal & 1);
    for (let i = 0; i < operator.length; i++) results[i] = this.apply(operator[i], moved(left[i]), moved(right[i]));
    return roots.map(moved);
  }

  protected emit(_operator: number, _left: Literal, _right: Literal): Literal {
    return literalOf(1);
  }
}

/** A tally that also writes the statements down. Equal statements are not shared. */
export class ProgramBuilder extends Tally {
  private operator = new Uint8Array(16);
  private left = new Int32Array(16);
  private right = new Int32Array(16);
  private length = 0;

  constructor(readonly leaves: number) {
    super();
  }

  build(roots: ArrayLike<Literal>): Program {
    return {
      leaves: this.leaves,
      operator: this.operator.slice(0, this.length),
      left: this.left.slice(0, this.length),
      right: this.right.slice(0, this.length),
      roots: new Int32Array(roots),
    };
  }

  protected override emit(operator: number, left: Literal, right: Literal): Literal {
    if (this.length === this.operator.length) this.grow();
    this.operator[this.length] = operator;
    this.left[this.length] = left;
    this.right[this.length] = right;
    return literalOf(this.leaves + this.length++);
  }

  private grow(): void {
    checkLimit(this.length, LIMITS.statements, 'statements in the program');
    this.operator = widened(this.operator, 2 * this.length);
    this.left = widened(this.left, 2 * this.length);
    this.right = widened(this.right, 2 * this.length);
  }
}

export function programCost(program: Program): Cost {
  const tally = new Tally();
  tally.run(program);
  return tally.cost;
}
