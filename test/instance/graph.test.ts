import { expect, test } from 'vitest';
import { createGraph, createInstance, graphData, InputError } from '../../src/index.js';
import { awkwardGraph, seeds } from '../support/graphs.js';

const edges = (text) => text.split(',').map((edge) => edge.trim().split(' '));

test('the sources and sinks serve as inputs and outputs', () => {
  const { inputs, outputs } = graphData(createGraph({ edges: edges('v y, a v, b v, v z') }));
  expect([inputs, outputs]).toEqual([
    ['a', 'b'],
    ['y', 'z'],
  ]);
});

test('the data of a graph comes back as it went in', () => {
  for (const data of seeds(50).map((seed) => awkwardGraph(seed))) expect(graphData(createGraph(data))).toEqual(data);
});

test('any text can name a vertex', () => {
  const data = {
    inputs: ['constructor'],
    outputs: ['é 1'],
    edges: [
      ['constructor', '__proto__'],
      ['__proto__', 'é 1'],
    ],
  };
  expect(graphData(createGraph(data))).toEqual(data);
});

test.each([
  [{ edges: edges('x a, a b, b c, c a') }, 'cycle: "a" → "b" → "c" → "a"'],
  [{ edges: edges('a a') }, 'cycle: "a" → "a"'],
  [{ outputs: ['z'], edges: edges('x y') }, 'unknown vertex: the output "z"'],
  [{ inputs: ['x', 'x'], edges: [] }, 'inputs lists "x" twice'],
  [{ inputs: ['x', 'v'], edges: edges('x v, v y') }, 'the input "v" depends on another input'],
  [{ edges: [['x']] }, 'edges[0] must be [from, to]'],
  [{ edges: [['x', null]] }, 'edges[0][1] must be a name'],
  [{ edges: [['x', 'y', '--a']] }, 'edges[0]: a label is'],
  [{ edges: [['x', 'y', true]] }, 'edges[0]: a label is'],
  [{}, 'edges is missing'],
  [[], 'an instance is an object'],
  [{ problem: 'tsp' }, 'unknown problem "tsp"'],
])('%j is refused', (data, message) => {
  expect(() => createInstance(data)).toThrow(InputError);
  expect(() => createInstance(data)).toThrow(message);
});
