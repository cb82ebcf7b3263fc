import { setImmediate } from 'node:timers/promises';
import { now } from '../../core/budget.js';
import { InputError, quote } from '../../core/errors.js';
import { PROBLEMS, type Settings, SPACES } from '../../core/options.js';
import { createGraph, type GraphData } from '../../instance/graph.js';
import { solve } from '../../solve/solve.js';

/** The optimum of a setting lies between these two. */
export interface Bracket {
  readonly count: number;
  readonly lowerBound: number;
}

export type Outcome = 'separating' | 'equal' | 'undecided';

const WORDS = new Map<string, Partial<Settings>>([
  ...SPACES.map((within) => [within, { within }] as const),
  ...PROBLEMS.map((problem) => [problem, { problem }] as const),
  ['subtraction', { subtraction: true }],
  ['no-refill', { refill: false }],
]);

/** Reads a setting such as `edge,no-refill`. */
export function parseSide(text: string): Partial<Settings> {
  const side: Partial<Settings> = {};
  for (const word of text.split(',').map((item) => item.trim())) {
    const meaning = WORDS.get(word);
    if (!meaning) throw new InputError(`unknown setting ${quote(word)}: use ${[...WORDS.keys()].join(', ')}`);
    if (Object.keys(meaning)[0] in side) throw new InputError(`${quote(text)} names two of a kind`);
    Object.assign(side, meaning);
  }
  const { within = 'program' } = side;
  if (side.subtraction && within !== 'program') throw new InputError('subtraction applies only to a program');
  if (side.refill === false && within !== 'edge' && within !== 'face') {
    throw new InputError('no-refill applies only to edge and face');
  }
  return { ...side, within };
}

export async function bracketBoth(
  data: GraphData,
  sides: readonly Partial<Settings>[],
  options: Partial<Settings>,
  deadline: number,
): Promise<Bracket[]> {
  // Solving takes no turn of the event loop, and a signal arrives only in one.
  await setImmediate();
  const graph = createGraph(data);
  const brackets: Bracket[] = [];
  for (const side of sides) {
    const time = deadline < Infinity ? Math.max(0, deadline - now()) / 1000 : undefined;
    const { cost, minimize, withoutRefill, lowerBound } = await solve(graph, { ...options, ...side, time, threads: 1 });
    brackets.push({ count: cost[minimize], lowerBound: withoutRefill?.lowerBound ?? lowerBound });
  }
  return brackets;
}

/** A verified count below the other side's bound separates them, whether or not it is itself the least. */
export function compare([first, second]: readonly Bracket[]): Outcome {
  if (first.count < second.lowerBound || second.count < first.lowerBound) return 'separating';
  return first.count === first.lowerBound && second.count === second.lowerBound ? 'equal' : 'undecided';
}
