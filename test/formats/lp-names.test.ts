import { expect, it } from 'vitest';
import { createGraph, exportModel } from '../../src/index.js';

it.each(['n', '😀'])('a name of 3,000 %s leaves the lines of an LP file short', (letter) => {
  const name = letter.repeat(3000);
  const text = exportModel(
    createGraph({
      edges: [
        ['x', name],
        [name, 'y'],
      ],
    }),
  );
  expect(Math.max(...text.split('\n').map((line) => Buffer.byteLength(line)))).toBeLessThan(255);
  expect(text.replaceAll('\n\\   ', '')).toContain(name);
});
