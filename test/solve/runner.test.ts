import { expect, test } from 'vitest';
import { generate, solve } from '../../src/index.js';

const graph = generate('program', { intermediates: 45, inputs: 5, outputs: 5, units: 0.3, repeats: 0.2 });

test.each(['program', 'face', 'edge', 'vertex'])('a run within %s repeats exactly on two threads', async (within) => {
  const options = { within, iterations: 5000, threads: 2, seed: 5 };
  expect(await solve(graph, options)).toEqual(await solve(graph, options));
});

test('one thread gives the same result on the calling thread and off it', async () => {
  const options = { iterations: 5000, threads: 1 };
  const counts = [];
  const watched = await solve(graph, { ...options, onProgress: ({ count }) => count && counts.push(count) });
  expect(watched).toEqual(await solve(graph, options));
  expect(counts.at(-1)).toBe(watched.cost.total);
});

test('an aborted run returns the best program so far', async () => {
  const controller = new AbortController();
  const onProgress = ({ count }) => count && controller.abort();
  const solution = await solve(graph, { time: 1000, signal: controller.signal, onProgress });
  expect(solution.stopped).toBe('interrupted');
  expect(solution.program).toHaveLength(solution.cost.total);
});

test('a run without any time still has a result', async () => {
  expect((await solve(graph, { time: 0 })).stopped).toBe('time');
});
