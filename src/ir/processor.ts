// A rough processor of today: it issues a few instructions a cycle, looks a short way ahead for independent work, and
// has few registers. It only has to tell a better order from a worse one.
import type { Literal } from '../core/program.js';
import { type CostModel, priceOf } from './cost.js';
import type { Ir, Opcode } from './ir.js';

const ISSUED_PER_CYCLE = 3;
const LOOK_AHEAD = 80;
const LATENCY = 3.5;
/** The issue slots of keeping a value in memory, and of reading it there. */
const SPILL = 1.5;
const RELOAD = 0.4;
/** The share of the last results' latency that the caller's next work does not hide. */
const EXPOSED_TAIL = 0.5;
/** The divider works beside the other units: the cycles for which each of these holds it. */
const DIVIDER: Partial<Record<Opcode, number>> = { '/': 4.5, sqrt: 8.5 };
/** From this price on, an operation is a call that loses the registers. */
const CALL_PRICE = 30;
/** The functions that the generated C has for whole vectors, with their price. */
export const VECTOR_PRICES: Partial<Record<Opcode, number>> = {
  ...{ '/': 8, sqrt: 16, exp: 45, expm1: 50, log: 60, sin: 45, cos: 45, tan: 100 },
  ...{ tanh: 75, atan: 80, atan2: 80, asin: 110, acos: 110, sinh: 70, cosh: 60, log1p: 75, pow: 150, hypot: 30 },
};

/** An operation, together with the products that it alone takes. */
export interface Instruction {
  readonly operation: Literal;
  /** Other instructions, each once. */
  readonly sources: readonly number[];
  readonly users: number[];
  readonly stores: number;
  readonly slots: number;
  readonly latency: number;
  readonly divider: number;
  readonly isCall: boolean;
}

export function instructionsOf(
  ir: Ir,
  operations: readonly Literal[],
  roots: readonly Literal[],
  exact: ReadonlySet<Literal>,
  model: CostModel,
): Instruction[] {
  const [uses, stores] = [new Int32Array(ir.size), new Int32Array(ir.size)];
  for (const root of roots) stores[root >> 1]++;
  const isFolded = new Uint8Array(ir.size);
  for (const operation of operations) for (const operand of ir.operands(operation)) uses[operand >> 1]++;
  const own = new Set(operations);
  for (const operation of operations.filter((x) => ir.opcode(x) === '+')) {
    const fits = (x: Literal) => own.has(x) && ir.opcode(x) === '*' && uses[x >> 1] === 1 && stores[x >> 1] === 0;
    const product = ir
      .operands(operation)
      .map((x) => x & ~1)
      .findLast(fits);
    if (product !== undefined) isFolded[product >> 1] = 1;
  }

  const code: Instruction[] = [];
  const indexOf = new Map<Literal, number>();
  const spread = new Set<Literal>();
  for (const operation of operations) {
    if (isFolded[operation >> 1]) continue;
    const opcode = ir.opcode(operation);
    const isVector = ir.type(operation) === 'vector';
    const direct = ir.operands(operation).map((x) => x & ~1);
    const product = direct.find((x) => isFolded[x >> 1]);
    const operands = direct.flatMap((x) => (x === product ? ir.operands(x) : [x]));
    const variables = operands.filter((x) => ir.numberAt(x) === undefined);
    const price = (isVector && VECTOR_PRICES[opcode]) || priceOf(ir, operation, model);
    const divider = DIVIDER[opcode] ?? 0;
    const steps = product !== undefined && (!model.fuses || exact.has(product)) ? 2 : 1;
    let slots = divider ? 1 : price * steps;
    if (opcode === 'pack') slots = variables.length;
    else if (opcode === 'lane') slots = Math.sign(ir.index(operation));
    else if (isVector)
      for (const x of variables) if (ir.type(x) === 'number' && !spread.has(x) && spread.add(x)) slots++;
    const sources = [...new Set(variables.flatMap((x) => indexOf.get(x) ?? []))];
    for (const source of sources) code[source].users.push(code.length);
    indexOf.set(operation, code.length);
    const isCall = price >= CALL_PRICE || opcode === 'loop';
    const latency = divider ? 3 * divider : isCall ? price : LATENCY * steps;
    code.push({ operation, sources, users: [], stores: stores[operation >> 1], slots, latency, divider, isCall });
  }
  return code;
}

/** The cycles that an order takes. The value whose next use is furthest away leaves its register first. */
export function simulate(code: readonly Instruction[], order: readonly number[], registers: number): number {
  // The turns in which each value is used, last first.
  const uses = code.map((): number[] => []);
  for (let turn = order.length - 1; turn >= 0; turn--)
    for (const source of code[order[turn]].sources) uses[source].push(turn);
  const nextUse = (value: number) => uses[value][uses[value].length - 1];
  const isSpilled = new Uint8Array(code.length);
  const finish = new Float64Array(code.length);
  let held: number[] = [];
  let [clock, dividerFree, end] = [0, 0, 0];
  for (const [turn, i] of order.entries()) {
    const { sources, stores, latency, divider, isCall } = code[i];
    let slots = code[i].slots + stores;
    let start = 0;
    for (const source of sources) {
      uses[source].pop();
      start = Math.max(start, finish[source]);
      if (held.includes(source)) continue;
      slots += RELOAD;
      held.push(source);
    }
    held = held.filter((value) => uses[value].length > 0);
    const room = isCall ? 0 : registers - 1;
    while (held.length > room) {
      const furthest = held.reduce((a, b) => (nextUse(b) > nextUse(a) ? b : a));
      held.splice(held.indexOf(furthest), 1);
      if (!isSpilled[furthest]) slots += SPILL;
      isSpilled[furthest] = 1;
    }
    if (uses[i].length > 0) held.push(i);
    if (turn >= LOOK_AHEAD) clock = Math.max(clock, finish[order[turn - LOOK_AHEAD]]);
    start = Math.max(start, clock, divider ? dividerFree : 0);
    if (divider) dividerFree = Math.max(dividerFree, clock) + divider;
    clock += slots / ISSUED_PER_CYCLE;
    finish[i] = start + latency;
    end = Math.max(end, finish[i]);
  }
  return clock + EXPOSED_TAIL * Math.max(0, end - clock);
}
