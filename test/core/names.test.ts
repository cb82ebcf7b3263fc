import { expect, test } from 'vitest';
import { ABSENT, NameIndex } from '../../src/core/names.js';
import { Random } from '../../src/core/random.js';

test('names are numbered as a Map would, also where their hashes agree', () => {
  const random = new Random(1);
  const [index, expected] = [new NameIndex(), new Map()];
  // "0;" and "10" have the same hash.
  const draw = () => Array.from({ length: random.below(6) }, () => random.pick('01;θ')).join('');
  for (const name of Array.from({ length: 2000 }, draw)) {
    expect(index.find(name)).toBe(expected.get(name) ?? ABSENT);
    if (!expected.has(name)) expected.set(name, expected.size);
    expect(index.add(name)).toBe(expected.get(name));
  }
  expect(index.names).toEqual([...expected.keys()]);
});
