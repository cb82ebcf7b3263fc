import { type Literal, literalOf, nodeOf } from '../core/program.js';
import { type Expressions, isZero } from '../derive/expressions.js';
import { type Call, isCondition } from '../derive/operations.js';
import { type Products, type Sweep, seededOperations } from '../derive/routine.js';
import { schedule } from './schedule.js';

/** How a language spells expressions and statements. */
export interface Dialect {
  /** Never negative. */
  number(value: number): string;
  call(name: Call | '%', operands: string[]): string;
  /** A faster way to `base ** exponent`, given `base ** (exponent + 1)`. */
  lower?(base: string, exponent: string, higher: string): string;
  select(condition: string, then: string, otherwise: string): string;
  readonly not: string;
  readonly and: string;
  readonly equals: string;
  /** The name of a temporary, and the statement that sets it. */
  define(index: number, expression: string, isCondition: boolean): [name: string, statement: string];
  /** An element of the vector in hand. */
  seed(index: number): string;
  /** Repeats a body for each vector, and keeps its results. */
  loop(body: string[], results: string[]): string[];
  branch(condition: string, then: string[], otherwise: string[]): string[];
}

export const indent = (lines: readonly string[], by = '  ') => lines.map((line) => by + line);

/** Turns expressions into statements, each at most once. */
export class Writer {
  private temporaries = 0;
  private names = new Map<number, string>();

  constructor(
    private readonly expressions: Expressions,
    private readonly dialect: Dialect,
  ) {}

  name(argument: Literal, name: string): void {
    this.names.set(nodeOf(argument), name);
  }

  operand(literal: Literal): string {
    const { operator, value } = this.expressions.at(literal);
    const text = value === undefined ? (this.names.get(nodeOf(literal)) as string) : this.dialect.number(value);
    return literal & 1 ? (isCondition(operator) ? this.dialect.not : '-') + text : text;
  }

  /** Computes the roots. `store` writes what follows as soon as one of them is known. */
  statements(roots: readonly Literal[], store?: (index: number, operand: string) => string): string[] {
    const order = schedule(this.expressions, roots, (node) => this.names.has(node));
    const waiting = new Map(order.map((node): [number, number[]] => [node, []]));
    const ready: number[] = [];
    if (store) for (const [index, root] of roots.entries()) (waiting.get(nodeOf(root)) ?? ready).push(index);
    const stores = (indexes: number[] = []) =>
      indexes.map((index) => store?.(index, this.operand(roots[index])) as string);
    return [...order.flatMap((node) => [this.define(node), ...stores(waiting.get(node))]), ...stores(ready)];
  }

  products({ sweep, shortcut }: Products): string[] {
    if (!shortcut) return this.sweep(sweep);
    const test = this.statements([shortcut.safe]);
    return [
      ...test,
      ...this.dialect.branch(this.operand(shortcut.safe), this.sweep(shortcut.sweep), this.sweep(sweep)),
    ];
  }

  /** What does not depend on the vector is computed ahead of the loop. All of it is forgotten afterwards. */
  private sweep(sweep: Sweep): string[] {
    const { expressions, dialect, names } = this;
    this.names = new Map(names);
    for (const [index, seed] of sweep.seeds.entries()) this.name(seed, dialect.seed(index));
    const seeded = seededOperations(expressions, sweep);
    const labels = expressions.operations(sweep.results).filter((node) => !seeded.has(node));
    const ahead = this.statements(labels.map(literalOf));
    const body = this.statements(sweep.results);
    const results = sweep.results.map((result) => this.operand(isZero(result) ? result & ~1 : result));
    this.names = names;
    return [...ahead, ...dialect.loop(body, results)];
  }

  private define(node: number): string {
    const { operator } = this.expressions.nodes[node];
    const [name, statement] = this.dialect.define(this.temporaries++, this.expression(node), isCondition(operator));
    this.names.set(node, name);
    return statement;
  }

  private expression(node: number): string {
    const { dialect } = this;
    const { operator, operands } = this.expressions.nodes[node];
    const texts = operands.map((operand) => this.operand(operand));
    const [a, b, c] = texts;
    switch (operator) {
      case '+':
        if (operands[1] & 1) return `${a} - ${b.slice(1)}`;
        return operands[0] & 1 ? `${b} - ${a.slice(1)}` : `${a} + ${b}`;
      case '*':
      case '/':
      case '<':
      case '<=':
        return `${a} ${operator} ${b}`;
      case '==':
        return `${a} ${dialect.equals} ${b}`;
      case 'and':
        return `${a} ${dialect.and} ${b}`;
      case 'select':
        return dialect.select(a, b, c);
      case 'lower':
        return dialect.lower?.(a, b, c) ?? dialect.call('pow', [a, b]);
      default:
        return dialect.call(operator as Call | '%', texts);
    }
  }
}

/** What C and JavaScript have in common. */
export const BRACES = {
  not: '!',
  and: '&&',
  select: (condition, then, otherwise) => `${condition} ? ${then} : ${otherwise}`,
  seed: (index) => `vector[${index}]`,
  branch: (condition, then, otherwise) => [
    `if (${condition}) {`,
    ...indent(then),
    '} else {',
    ...indent(otherwise),
    '}',
  ],
} as const satisfies Partial<Dialect>;

/** With a point or an exponent, so that no language takes it for an integer. */
export function decimal(value: number, infinity: string, nan: string): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? nan : infinity;
  return /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
}

/** Turns a call of many operands into calls of two. */
export function pairwise(name: string, operands: readonly string[]): string {
  return operands.length <= 2 ? `${name}(${operands.join(', ')})` : operands.reduce((a, b) => `${name}(${a}, ${b})`);
}
