// Copying is how every pass rewrites code: what is copied is simplified afresh, and what is not needed stays behind.
import { type Literal, nodeOf } from '../core/program.js';
import { Ir, isOperator, type LoopVariable, type Region } from './ir.js';
import { FALSE, type Operator, TRUE } from './operators.js';

/** Writes an operation of the source in the target, given the copies of its operands. Without an answer it is kept. */
export type Rewrite = (
  operator: Operator,
  operands: Literal[],
  original: Literal,
  copier: Copier,
) => Literal | undefined;

export class Copier {
  private readonly copies: Int32Array;
  private readonly results = new Map<Literal, Map<number, Literal>>();

  constructor(
    readonly source: Ir,
    readonly target: Ir,
    private readonly rewrite?: Rewrite,
  ) {
    this.copies = new Int32Array(source.size).fill(-1);
    this.bind(TRUE, TRUE);
  }

  /** Says what stands for a node in the target. */
  bind(original: Literal, copy: Literal): void {
    this.copies[nodeOf(original)] = copy ^ (original & 1);
  }

  /** The copy of a constant, an argument, or an operation that has been copied. Another `Ir` gets new arguments. */
  at(literal: Literal): Literal {
    const { source, target, copies } = this;
    const node = nodeOf(literal);
    if (copies[node] < 0) {
      const value = source.numberAt(literal & ~1);
      if (source === target) copies[node] = literal & ~1;
      else copies[node] = value === undefined ? target.argument(source.type(literal)) : target.constant(value);
    }
    return copies[node] ^ (literal & 1);
  }

  /** Copies what the roots need, or only the given operations among that. */
  copy(roots: readonly Literal[], operations = this.source.live(roots)): Literal[] {
    const { source } = this;
    const wanted = new Map<Literal, number[]>();
    for (const operation of operations) {
      if (source.opcode(operation) === 'loop') wanted.set(operation, []);
      if (source.opcode(operation) === 'result')
        wanted.get(source.operands(operation)[0])?.push(source.index(operation));
    }
    for (const operation of operations) {
      if (wanted.has(operation)) this.copyLoop(operation, wanted.get(operation) as number[]);
      else if (this.copies[nodeOf(operation)] < 0) this.bind(operation, this.copyOperation(operation));
    }
    return roots.map((root) => this.at(root));
  }

  private copyOperation(operation: Literal): Literal {
    const { source, target } = this;
    const opcode = source.opcode(operation);
    const originals = source.operands(operation);
    if (opcode === 'result') return this.results.get(originals[0])?.get(source.index(operation)) as Literal;
    const operands = originals.map((operand) => this.at(operand));
    if (isOperator(opcode))
      return this.rewrite?.(opcode, operands, operation, this) ?? target.apply(opcode, ...operands);
    if (opcode === 'shuffle') return target.shuffle(operands[0], operands[1], source.picks(operation));
    return opcode === 'pack' ? target.pack(operands) : target.lane(operands[0], source.index(operation));
  }

  /** The body is written out in the target and closed again, which drops idle variables and hoists what is constant. */
  private copyLoop(loop: Literal, wanted: readonly number[]): void {
    const region = this.source.region(loop);
    const inner = new Copier(region.body, this.target, this.rewrite);
    for (const [i, operand] of this.source.operands(loop).entries()) inner.bind(region.inputs[i], this.at(operand));
    const needed = neededVariables(region, wanted);
    // What a simplification assumes of a turn could not be tested outside the loop.
    const { exact } = this.target;
    this.target.exact = true;
    const nexts = inner.copy(needed.map((index) => region.variables[index].next));
    this.target.exact = exact;
    const variables = needed.map((index, i) => {
      const { current, initial } = region.variables[index];
      return { current: inner.at(current), initial: inner.at(initial), next: nexts[i] };
    });
    this.results.set(loop, new Map(closeLoop(this.target, variables).map((result, i) => [needed[i], result])));
  }
}

/** The wanted variables, the condition, and all that they depend on, in ascending order. */
export function neededVariables({ body, variables }: Region, wanted: readonly number[]): number[] {
  const indexOf = new Map(variables.map(({ current }, index) => [nodeOf(current), index]));
  const needed = new Set([0, ...wanted]);
  const seen = new Set<number>();
  const pending = [...needed].map((index) => variables[index].next);
  while (pending.length > 0) {
    const literal = pending.pop() as Literal;
    if (seen.has(nodeOf(literal))) continue;
    seen.add(nodeOf(literal));
    const index = indexOf.get(nodeOf(literal));
    if (index !== undefined) needed.add(index);
    pending.push(...(index === undefined ? body.operands(literal) : [variables[index].next]));
  }
  return [...needed].sort((a, b) => a - b);
}

/**
 * Makes a loop of one turn that has been written in `ir`, with a fresh argument as the `current` of each variable.
 * The first variable is a condition: while it holds, all variables take their `next` at once. Returns their last values.
 * A loop runs even on a side that is not taken, so its first `initial` must include the conditions in force.
 */
export function closeLoop(ir: Ir, variables: readonly LoopVariable[]): Literal[] {
  if (variables[0].initial === FALSE) return variables.map(({ initial }) => initial);
  const varies = new Set(variables.map(({ current }) => nodeOf(current)));
  const nexts = variables.map(({ next }) => next);
  const turn = ir.live(nexts).filter((operation) => {
    if (ir.operands(operation).some((operand) => varies.has(nodeOf(operand)))) varies.add(nodeOf(operation));
    return varies.has(nodeOf(operation));
  });
  const mentioned = [
    ...variables.flatMap(({ initial, next }) => [initial, next]),
    ...turn.flatMap((x) => ir.operands(x)),
  ];
  const operands = [...new Set(mentioned.map((literal) => literal & ~1))].filter(
    (literal) => !varies.has(nodeOf(literal)) && literal !== TRUE && ir.numberAt(literal) === undefined,
  );

  // What has been simplified is not simplified further.
  const copier = new Copier(ir, new Ir(true));
  const inputs = operands.map((operand) => copier.at(operand));
  const copied = copier.copy(nexts, turn);
  const own = variables.map((v, i) => ({
    current: copier.at(v.current),
    initial: copier.at(v.initial),
    next: copied[i],
  }));
  copier.target.exact = ir.exact;
  const loop = ir.loop({ body: copier.target, inputs, variables: own }, operands);
  return variables.map((_, index) => ir.result(loop, index));
}

/** Rewrites what the roots need, in the same `Ir`. */
export function rewritten(ir: Ir, roots: readonly Literal[], rewrite?: Rewrite): Literal[] {
  return new Copier(ir, ir, rewrite).copy(roots);
}
