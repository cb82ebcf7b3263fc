import { expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { createInstance, formatInstance, generate, InputError, parseInstance } from '../../src/index.js';
import { awkwardGraph, seeds } from '../support/graphs.js';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 300);
const PIECES = [...'{}[]<>"\',;:#&=-\\/ \t\n01é', 'null', '{}', '[]', '->', '__proto__', '1e999', '&#0;', '"x1"'];

/** Replaces a few stretches of the text by nothing, by punctuation, or by another stretch. */
function mutate(text: string, random: Random): string {
  const tokens = text.match(/"\w*"|\w+|./gs);
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    const copied = tokens.slice(random.below(tokens.length)).slice(0, random.below(8));
    tokens.splice(random.below(tokens.length), random.below(3), ...random.pick([[], [random.pick(PIECES)], copied]));
  }
  return tokens.join('');
}

it.each(['json', 'graphology', 'dot', 'graphml', 'csv', 'tsv', 'text', 'matrix', 'sets'])(
  'damaged %s gives an instance or an error of one line',
  async (format) => {
    const family = { matrix: 'bipartite', sets: 'ensemble' }[format];
    const whole = await formatInstance(family ? generate(family) : createInstance(awkwardGraph(3, 2)), format);
    const bare = whole.replace(/^(#|from).*\n/gm, '');
    const outcomes = new Set();
    for (const seed of seeds(ROUNDS)) {
      const text = mutate(seed % 2 ? whole : bare, new Random(seed));
      const result = await parseInstance(text, { from: format }).catch((error) => error);
      outcomes.add(result instanceof Error);
      if (result instanceof Error) {
        expect(result, `${result.stack}\n${text}`).toBeInstanceOf(InputError);
        expect(result.message).not.toContain('\n');
      }
    }
    expect(outcomes.size).toBe(2);
  },
);
