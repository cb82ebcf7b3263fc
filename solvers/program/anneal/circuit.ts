import { isUnit, type Literal, MULTIPLY, type Program, ProgramBuilder } from '../../../src/core/program.js';
import { combine } from '../../support/modular.js';
import { NONE, ValueTable } from '../../support/value-table.js';
import type { Algebra } from './algebra.js';
import type { StatementPrices } from './prices.js';

/** In place of an operator: a leaf that cannot be opened, and a slot that holds no node. */
const LEAF = 3;
export const VACANT = 4;

/** A search for a cycle that has seen this many nodes gives up and assumes one. */
const CYCLE_SEARCH = 400;
/** Leaves start with so many uses that they never die, and a root counts as so many, since no rewrite can free it. */
const LEAF_USES = 2 ** 29;
const ROOT_USES = 2 ** 6;

/**
 * A program that can be rewritten in place. No two nodes hold the same value, and a node lives as long as something
 * uses it, so sharing and dead code are accounted for at once. Nodes are in no particular order.
 */
export class Circuit {
  readonly leaves: number;
  readonly values: ValueTable;
  readonly operator: Uint8Array;
  readonly left: Int32Array;
  readonly right: Int32Array;
  readonly uses: Int32Array;
  /** No node at or above this number is in use. */
  top: number;
  size = 0;
  private readonly tier: Uint8Array;
  private readonly acyclic: boolean;
  private readonly vacant: Int32Array;
  private readonly stack: Int32Array;
  /** No operand has a higher level than its node, so a search for a cycle stays above the level of its target. */
  private readonly level: Int32Array;
  private readonly visited: Int32Array;
  private visit = 0;
  private roots: Int32Array = new Int32Array(0);

  constructor(
    algebra: Algebra,
    public prices: StatementPrices,
    /** The most statements that it can hold. */
    readonly capacity: number,
  ) {
    this.leaves = algebra.first.length;
    this.top = this.leaves;
    this.acyclic = algebra.acyclic;
    const nodes = this.leaves + capacity;
    this.values = new ValueTable(nodes, algebra.cancels);
    this.operator = new Uint8Array(nodes).fill(LEAF);
    this.left = new Int32Array(nodes);
    this.right = new Int32Array(nodes);
    this.uses = new Int32Array(nodes).fill(LEAF_USES, 0, this.leaves);
    this.tier = new Uint8Array(nodes);
    this.tier.set(algebra.tier);
    this.vacant = new Int32Array(capacity);
    this.stack = new Int32Array(capacity + 2);
    this.level = new Int32Array(nodes);
    this.visited = new Int32Array(this.acyclic ? 0 : nodes);
    // Backwards, so that the first of two equal leaves is the one found.
    for (let leaf = this.leaves - 1; leaf >= 0; leaf--)
      this.values.enter(leaf, algebra.first[leaf], algebra.second[leaf]);
    for (const [leaf, left, right] of algebra.products) {
      this.operator[leaf] = MULTIPLY;
      this.left[leaf] = left;
      this.right[leaf] = right;
    }
  }

  price(operator: number, left: Literal, right: Literal): number {
    return this.prices[2 * Math.max(this.tier[left >> 1], this.tier[right >> 1]) + operator];
  }

  priceOf(node: number): number {
    return this.prices[2 * this.tier[node] + this.operator[node]];
  }

  hold(literal: Literal): Literal {
    this.uses[literal >> 1]++;
    return literal;
  }

  /** Holds one use of the result of an operation, making a node for it unless one is `found`. */
  obtain(operator: number, left: Literal, right: Literal, found = this.values.find(operator, left, right)): Literal {
    if (found !== NONE) return this.hold(found);
    const vacancies = this.top - this.leaves - this.size++;
    const node = vacancies > 0 ? this.vacant[vacancies - 1] : this.top++;
    this.uses[node] = 1;
    this.level[node] = 1 + Math.max(this.level[left >> 1], this.level[right >> 1]);
    this.attach(node, operator, left, right);
    const { first, second } = this.values;
    this.values.enter(
      node,
      combine(operator, first[left], first[right]),
      combine(operator, second[left], second[right]),
    );
    return 2 * node;
  }

  /** Gives up one use, and removes all that is then dead. */
  release(literal: Literal): void {
    const { uses, stack, left, right } = this;
    if (--uses[literal >> 1] > 0) return;
    stack[0] = literal >> 1;
    for (let depth = 1; depth > 0; ) {
      const node = stack[--depth];
      if (--uses[left[node] >> 1] === 0) stack[depth++] = left[node] >> 1;
      if (--uses[right[node] >> 1] === 0) stack[depth++] = right[node] >> 1;
      this.values.remove(node);
      this.operator[node] = VACANT;
      this.vacant[this.top - this.leaves - this.size--] = node;
    }
  }

  /** Computes a node in another way. The caller has made sure that the value is the same and that no cycle arises. */
  redefine(node: number, operator: number, left: Literal, right: Literal): void {
    if (operator === MULTIPLY && (isUnit(left) || isUnit(right))) return;
    const oldLeft = this.left[node];
    const oldRight = this.right[node];
    this.attach(node, operator, left, right);
    if (!this.acyclic) this.lowerOperands(node);
    this.release(oldLeft);
    this.release(oldRight);
  }

  /** Whether computing the target from this operand, which may be `NONE`, could close a cycle. */
  mayLoop(operand: Literal, target: number, patience = CYCLE_SEARCH): boolean {
    return !this.acyclic && operand !== NONE && this.dependsOn(operand >> 1, target, patience);
  }

  /** Replaces the contents with a program. Equal values merge and dead statements drop out. */
  load(program: Program): void {
    for (const root of this.roots) {
      this.uses[root >> 1] -= ROOT_USES - 1;
      this.release(root);
    }
    this.top = this.leaves;
    this.borrow(program, (literals) => {
      this.roots = program.roots.map((root) => literals[root]);
      for (const root of this.roots) this.uses[root >> 1] += ROOT_USES;
    });
  }

  /** Adds the values of a program for the time of a call, which learns what each literal of the program has become. */
  borrow({ operator, left, right }: Program, use: (literals: Int32Array) => void): void {
    const literals = new Int32Array(2 * (this.leaves + operator.length));
    let next = 0;
    for (; next < 2 * this.leaves; next++) literals[next] = next;
    for (let i = 0; i < operator.length; i++) {
      const literal = this.obtain(operator[i], literals[left[i]], literals[right[i]]);
      literals[next++] = literal;
      literals[next++] = literal ^ 1;
    }
    use(literals);
    for (let i = 2 * this.leaves; i < next; i += 2) this.release(literals[i]);
  }

  /** The program, with each statement as late as it can be. */
  extract(): Program {
    const { leaves, left, right, stack } = this;
    const builder = new ProgramBuilder(leaves);
    const built = new Int32Array(this.top).fill(NONE);
    for (let leaf = 0; leaf < leaves; leaf++) built[leaf] = 2 * leaf;
    const moved = (literal: Literal) => built[literal >> 1] ^ (literal & 1);
    for (const root of this.roots) {
      stack[0] = root >> 1;
      for (let depth = built[root >> 1] === NONE ? 1 : 0; depth > 0; ) {
        const node = stack[depth - 1];
        if (built[left[node] >> 1] === NONE) stack[depth++] = left[node] >> 1;
        else if (built[right[node] >> 1] === NONE) stack[depth++] = right[node] >> 1;
        else built[stack[--depth]] = builder.apply(this.operator[node], moved(left[node]), moved(right[node]));
      }
    }
    return builder.build(this.roots.map(moved));
  }

  private attach(node: number, operator: number, left: Literal, right: Literal): void {
    this.operator[node] = operator;
    this.left[node] = left;
    this.right[node] = right;
    this.tier[node] = Math.max(this.tier[left >> 1], this.tier[right >> 1]);
    this.uses[left >> 1]++;
    this.uses[right >> 1]++;
  }

  private lowerOperands(start: number): void {
    const { stack, level, left, right } = this;
    stack[0] = start;
    for (let depth = 1; depth > 0; ) {
      const node = stack[--depth];
      for (let side = 0; side < 2; side++) {
        const operand = (side ? right : left)[node] >> 1;
        if (level[operand] <= level[start]) continue;
        level[operand] = level[start];
        stack[depth++] = operand;
      }
    }
  }

  private dependsOn(start: number, target: number, patience: number): boolean {
    const { stack, visited, level } = this;
    const visit = ++this.visit | 0;
    stack[0] = start;
    for (let depth = 1, steps = 0; depth > 0; steps++) {
      const node = stack[--depth];
      if (node === target || steps === patience) return true;
      if (level[node] < level[target] || visited[node] === visit) continue;
      visited[node] = visit;
      stack[depth++] = this.left[node] >> 1;
      stack[depth++] = this.right[node] >> 1;
    }
    return false;
  }
}
