import { setImmediate } from 'node:timers/promises';
import type { BlockSolution } from '../../core/block-solution.js';
import { now } from '../../core/budget.js';
import { InputError, quote } from '../../core/errors.js';
import { PROBLEMS, type Settings, SPACES } from '../../core/options.js';
import type { Solution } from '../../core/solution.js';
import type { BlockInstance } from '../../instance/blocks.js';
import type { GraphInstance } from '../../instance/graph.js';
import { listMethods } from '../../solve/methods.js';
import { isRuleFile } from '../../solve/rule.js';
import { solve } from '../../solve/solve.js';

/** With a `method`, a side stands for the count that the method reaches. Without, it stands for an optimum. */
export type HuntSide = Partial<Settings>;

/** The count of a side lies between these two. That of a method is known exactly. */
export interface CountBracket {
  readonly count: number;
  readonly lowerBound: number;
}

export type Separation = 'separating' | 'equal' | 'undecided';

const WORDS = new Map<string, HuntSide>([
  ...SPACES.map((within) => [within, { within }] as const),
  ...PROBLEMS.map((problem) => [problem, { problem }] as const),
  ['subtraction', { subtraction: true }],
  ['no-refill', { refill: false }],
]);
/** A user's rule that needs more seconds for a graph this small hangs. */
const RULE_SECONDS = 5;

/** Reads two settings such as `edge,no-refill` or `markowitz`. `optimum` is the best in the setting of the other. */
export function parseSides(first: string, second: string): HuntSide[] {
  const sides = [first, second].map((text) => (text.trim() === 'optimum' ? undefined : parseSide(text)));
  return sides.map((side, index) => {
    if (side) return side;
    const { method, ...setting } = sides[1 - index] ?? {};
    if (!method) throw new InputError('optimum needs a method to be compared with');
    return setting;
  });
}

function parseSide(text: string): HuntSide {
  const side: HuntSide = {};
  for (const word of text.split(',').map((item) => item.trim())) {
    const isMethod = isRuleFile(word) || listMethods().some(({ name }) => name === word);
    const meaning = isMethod ? { method: word } : WORDS.get(word);
    if (!meaning) {
      throw new InputError(`unknown setting ${quote(word)}: use ${[...WORDS.keys()].join(', ')}, a method, or optimum`);
    }
    if (Object.keys(meaning)[0] in side) throw new InputError(`${quote(text)} names two of a kind`);
    Object.assign(side, meaning);
  }
  const { within = 'program' } = side;
  if (side.subtraction && within !== 'program') throw new InputError('subtraction applies only to a program');
  if (side.refill === false && within !== 'edge' && within !== 'face') {
    throw new InputError('no-refill applies only to edge and face');
  }
  return side.method ? side : { ...side, within };
}

/** An optimum gets `effort` times the work. A method gets no more, or its count would change. */
export async function bracketBoth(
  graph: GraphInstance | BlockInstance,
  sides: readonly HuntSide[],
  options: Pick<Settings, 'minimize' | 'seed' | 'iterations'>,
  effort: number,
  deadline: number,
): Promise<CountBracket[]> {
  // Solving takes no turn of the event loop, and a signal arrives only in one.
  await setImmediate();
  const run = (settings: Partial<Settings>) => solve(graph, settings) as Promise<Solution | BlockSolution>;
  const reached: (Solution | BlockSolution)[] = [];
  for (const [index, side] of sides.entries()) {
    const time = side.method && isRuleFile(side.method) ? RULE_SECONDS : undefined;
    if (side.method) reached[index] = await run({ ...options, ...side, time, threads: 1 });
  }
  const brackets: CountBracket[] = [];
  for (const [index, side] of sides.entries()) {
    const time = deadline < Infinity ? Math.max(0, deadline - now()) / 1000 : undefined;
    const limits = { time, iterations: effort * options.iterations, threads: 1 };
    const solution =
      reached[index] ?? (await run({ ...options, within: reached[1 - index]?.within, ...side, ...limits }));
    const { lowerBound } = ('withoutRefill' in solution && solution.withoutRefill) || solution;
    const count = solution.problem === 'blocks' ? solution.cost.total : solution.cost[solution.minimize];
    brackets.push({ count, lowerBound: side.method ? count : lowerBound });
  }
  return brackets;
}

/**
 * A verified count below the other side's bound separates them, whether or not it is itself the least. Of two methods,
 * either may win, so only a loss of the first counts.
 */
export function compare([first, second]: readonly CountBracket[], isOneWay = false): Separation {
  if (second.count < first.lowerBound || (!isOneWay && first.count < second.lowerBound)) return 'separating';
  return first.count === first.lowerBound && second.count === second.lowerBound ? 'equal' : 'undecided';
}

/** By which factor at least the losing side exceeds the other. A count of 0 is taken as 1. */
export function provenRatio([first, second]: readonly CountBracket[]): number {
  return Math.max(first.lowerBound / Math.max(second.count, 1), second.lowerBound / Math.max(first.count, 1));
}
