// Turns code into the table that the interpreter of the fallback runs. A slot is used again once its value is dead.
import { type Literal, nodeOf, ONE } from '../core/program.js';
import { neededVariables, rewritten } from '../ir/copy.js';
import { Ir, type ValueType } from '../ir/ir.js';
import { FALSE, type Operator, TRUE, ZERO } from '../ir/operators.js';
import { slopeOf } from '../ir/partials.js';
import type { DualRule, Fallback } from '../ir/routine.js';
import { Slots } from '../ir/slots.js';

/** Stands for the rule past the last until that is known. */
const JUMP = -1;

/** The table for some roots, and a reference to each. The seeds get the first slots. `standIns` replaces arguments. */
export function assemble(
  ir: Ir,
  seeds: readonly Literal[],
  roots: readonly Literal[],
  standIns: ReadonlyMap<Literal, Literal>,
): Pick<Fallback, 'start' | 'slots' | 'rules' | 'steps' | 'seeded'> & { references: number[] } {
  const start = new Map(seeds.map((seed, slot) => [seed, slot]));
  const enlist = (code: Ir, values: readonly Literal[]) => {
    const operations = code.live(values);
    for (const x of [...values, ...operations.flatMap((operation) => code.operands(operation))]) {
      const leaf = outerLeaf(code, x);
      if (leaf !== undefined && !start.has(leaf)) start.set(leaf, start.size);
    }
    for (const loop of operations.filter((x) => code.opcode(x) === 'loop')) {
      const { body, variables } = code.region(loop);
      enlist(body, [TRUE, ...variables.flatMap(({ initial, next }) => [initial, next])]);
    }
  };
  const outerLeaf = (code: Ir, x: Literal) => {
    const [opcode, value] = [code.opcode(x), code.numberAt(x & ~1)];
    if (value !== undefined) return ir.constant(value);
    return opcode === 'true' || (code === ir && (opcode === 'argument' || opcode === 'flag')) ? x & ~1 : undefined;
  };
  enlist(ir, roots);

  const slots = new Slots(start.size);
  const rules = new Map<string, DualRule>();
  const numbers = new Map<string, number>();
  const steps: number[][] = [];
  const step = (operator: Operator, types: readonly ValueType[], slot: number, references: readonly number[]) => {
    const key = `${operator} ${types}`;
    if (!rules.has(key)) numbers.set(key, rules.set(key, dualRule(operator, types)).size - 1);
    steps.push([numbers.get(key) as number, slot, ...references]);
    return 2 * slot;
  };
  const move = (reference: number, slot = slots.take()) =>
    step('like', ['number', 'number'], slot, [reference, reference]);

  const write = (code: Ir, values: readonly Literal[], known: Map<number, number>): ((x: Literal) => number) => {
    const at = (x: Literal) =>
      (known.get(nodeOf(x)) ?? 2 * (start.get(outerLeaf(code, x) as Literal) as number)) ^ (x & 1);
    const operations = code.live(values);
    const lastUse = new Map(
      operations.flatMap((operation) => code.operands(operation).map((x) => [x & ~1, operation])),
    );
    for (const value of values) lastUse.delete(value & ~1);
    const own = new Set<Literal>();
    for (const operation of operations) {
      const [opcode, operands] = [code.opcode(operation), code.operands(operation)];
      if (opcode === 'result') continue;
      if (opcode === 'loop') writeLoop(code, operation, operations, at, known);
      const references = opcode === 'loop' ? [] : operands.map(at);
      for (const x of operands) if (lastUse.get(x & ~1) === operation && own.delete(x & ~1)) slots.release(at(x) >> 1);
      if (opcode === 'loop') continue;
      known.set(
        nodeOf(operation),
        step(
          opcode as Operator,
          operands.map((x) => code.type(x)),
          slots.take(),
          references,
        ),
      );
      own.add(operation);
    }
    return at;
  };
  const writeLoop = (
    code: Ir,
    loop: Literal,
    operations: readonly Literal[],
    outer: (x: Literal) => number,
    known: Map<number, number>,
  ) => {
    const region = code.region(loop);
    const results = operations.filter((x) => code.opcode(x) === 'result' && code.operands(x)[0] === loop);
    const variables = neededVariables(
      region,
      results.map((x) => code.index(x)),
    ).map((index) => region.variables[index]);
    const inner = new Map(code.operands(loop).map((operand, i) => [nodeOf(region.inputs[i]), outer(operand)]));
    const given = write(region.body, [], inner);
    for (const { current, initial } of variables) inner.set(nodeOf(current), move(given(initial)));
    const goes = given(variables[0].current);
    const exit = [JUMP, 0, goes];
    const head = steps.push(exit) - 1;
    const at = write(
      region.body,
      variables.map(({ next }) => next),
      inner,
    );
    // On arrays of points, some may have left the loop already.
    const types: ValueType[] = ['condition', 'number', 'number'];
    const nexts = variables.map(({ current, next }) =>
      step('select', types, slots.take(), [goes, at(next), at(current)]),
    );
    for (const [i, { current }] of variables.entries()) move(nexts[i], at(current) >> 1);
    exit[1] = steps.push([JUMP, head, at(FALSE)]);
    for (const result of results) known.set(nodeOf(result), at(region.variables[code.index(result)].current));
  };

  const references = roots.map(write(ir, roots, new Map()));
  for (const row of steps) if (row[0] === JUMP) row[0] = rules.size;
  const first = [...start.keys()].map((leaf) => standIns.get(leaf) ?? leaf);
  return { start: first, slots: slots.count, rules: [...rules.values()], steps, seeded: seeds.length, references };
}

/** In a slot, a condition is 1 or -1. */
function dualRule(operator: Operator, types: readonly ValueType[]): DualRule {
  const ir = new Ir();
  const [operands, slopes] = [types.map(() => ir.argument()), types.map(() => ir.argument())];
  const y = ir.apply(operator, ...operands.map((x, i) => (types[i] === 'condition' ? ir.apply('<', ZERO, x) : x)));
  ir.absorbs = true;
  const slope = slopeOf(
    ir,
    y,
    operands.map((x, i) => [x, slopes[i]] as const),
  );
  ir.absorbs = false;
  const both = [ir.type(y) === 'condition' ? ir.select(y, ONE, ONE ^ 1) : y, slope];
  const [value, plain] = rewritten(ir, both, (name, [first]) => (name === 'like' ? first : undefined));
  return { ir, operands, slopes, value, slope: plain };
}
