// Compilers largely keep the order of straight-line code. A bad order keeps more values alive than there are registers,
// and then loads and stores outnumber the arithmetic; an order that is too narrow leaves the processor waiting. So
// several orders are drawn up, each is run through a small model of a processor, and the fastest is kept.
import type { Literal } from '../core/program.js';
import type { CostModel } from './cost.js';
import type { Ir } from './ir.js';
import { type Instruction, instructionsOf, simulate } from './processor.js';

/** The instructions of all the orders that are compared. Longer code gets fewer of them. */
const WORK = 24_000;
/** In longer code the calls stay where they are needed, lest all their results be alive at once. */
const LONGEST_WITH_CALLS_FIRST = 6000;
/** Of the uses of a value, so many are looked at as the next instruction. */
const USES_SEEN = 12;
/** The orders, most promising first: a list of targets, and the least gain in registers for which an instruction goes ahead of its turn. */
const RECIPES: readonly (readonly [targets: number, leastGain?: number])[] = [
  [0, -0.5],
  [3, -1],
  [1, -0.5],
  [2, -1],
  [0, 0],
  [0, -1],
  [1, -1],
  [3, -0.5],
  [2, -0.5],
  [4, -1],
  [0],
  [1],
  [1, 0],
  [3, 0],
  [2, 0],
  [4, -0.5],
];

export interface Schedule {
  /** The operations that get a statement. The other products are written inside the sum that takes them. */
  readonly order: readonly Literal[];
  /** In cycles. */
  readonly time: number;
}

/** `operations` is what the roots need and has not been done. No product among `exact` is fused with a sum. */
export function schedule(
  ir: Ir,
  operations: readonly Literal[],
  roots: readonly Literal[],
  exact: ReadonlySet<Literal>,
  model: CostModel,
  work = WORK,
): Schedule {
  const code = instructionsOf(ir, operations, roots, exact, model);
  const all = [...code.keys()];
  const ends = all.filter((i) => code[i].stores > 0);
  const calls = all.filter((i) => code[i].isCall);
  const rank = new Map(roots.map((root, index) => [root & ~1, index]));
  const byRoot = ends.toSorted((a, b) => (rank.get(code[a].operation) ?? 0) - (rank.get(code[b].operation) ?? 0));
  const level = earliestStarts(code);
  const byLevel = (items: number[]) => items.toSorted((a, b) => level[a] - level[b]);
  // A call loses all registers, so the calls go first, while few values are alive.
  const first = byLevel(calls);
  const targets = [byRoot, all, byRoot.toReversed(), byLevel(all), ends];
  const base = (index: number) =>
    depthFirst(code, [...(code.length > LONGEST_WITH_CALLS_FIRST ? [] : first), ...targets[index], ...all]);
  const affordable = Math.max(1, Math.floor(work / code.length));
  const orders = RECIPES.slice(0, affordable).map(([index, least]) =>
    least === undefined ? base(index) : eager(code, base(index), least, model.registers),
  );
  if (affordable > 1) orders.push(byLevel(all));
  const timed = orders.map((order) => ({ order, time: simulate(code, order, model.registers) }));
  const { order, time } = timed.reduce((a, b) => (b.time < a.time ? b : a));
  return { order: order.map((i) => code[i].operation), time };
}

function earliestStarts(code: readonly Instruction[]): number[] {
  const starts: number[] = [];
  for (const { sources } of code)
    starts.push(sources.reduce((last, i) => Math.max(last, starts[i] + code[i].latency), 0));
  return starts;
}

/** Each target in turn, after all that it still needs. */
function depthFirst(code: readonly Instruction[], targets: readonly number[]): number[] {
  const isDone = new Uint8Array(code.length);
  const order: number[] = [];
  for (const target of targets) {
    for (const stack = [target]; stack.length > 0; ) {
      const top = stack[stack.length - 1];
      const missing = code[top].sources.find((source) => !isDone[source]);
      if (missing !== undefined) stack.push(missing);
      else if (!isDone[stack.pop() as number]++) order.push(top);
    }
  }
  return order;
}

/** Follows an order, but first does whatever frees a register or finds its operands in registers. */
function eager(code: readonly Instruction[], base: readonly number[], least: number, registers: number): number[] {
  const missing = Int32Array.from(code, ({ sources }) => sources.length);
  const usesLeft = Int32Array.from(code, ({ users }) => users.length);
  /** The users of each value that could run now. */
  const ready = code.map((): number[] => []);
  const isDone = new Uint8Array(code.length);
  const held = new Set<number>();
  const order: number[] = [];
  const gain = (i: number) => {
    let sum = code[i].users.length > 0 ? -1 : 0;
    for (const source of code[i].sources) sum += held.has(source) ? Number(usesLeft[source] === 1) : -0.5;
    return sum;
  };
  const hold = (value: number) => {
    held.delete(value);
    if (usesLeft[value] > 0) held.add(value);
    if (held.size > registers) held.delete(held.values().next().value as number);
  };
  for (let turn = 0; order.length < code.length; ) {
    while (isDone[base[turn]]) turn++;
    let [next, best] = [base[turn], least - 0.25];
    for (const value of held) {
      const users = ready[value];
      while (users.length > 0 && isDone[users[users.length - 1]]) users.pop();
      for (let k = Math.max(0, users.length - USES_SEEN); k < users.length; k++) {
        const user = users[k];
        if (!isDone[user] && !code[user].isCall && gain(user) > best) [next, best] = [user, gain(user)];
      }
    }
    isDone[next] = 1;
    order.push(next);
    for (const source of code[next].sources) usesLeft[source]--;
    if (code[next].isCall) held.clear();
    else for (const source of code[next].sources) hold(source);
    hold(next);
    for (const user of code[next].users)
      if (--missing[user] === 0) for (const source of code[user].sources) ready[source].push(user);
  }
  return order;
}
