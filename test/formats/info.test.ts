import { expect, it } from 'vitest';
import { createGraph, generate, instanceInfo } from '../../src/index.js';
import { awkwardGraph, seeds } from '../support/graphs.js';

it('counts paths, nonzeros and depth as a listing of the paths does', () => {
  for (const seed of seeds(100)) {
    const data = awkwardGraph(seed);
    const walk = (path) => [
      ...(data.outputs.includes(path.at(-1)) ? [path] : []),
      ...data.edges.filter(([from]) => from === path.at(-1)).flatMap(([, to]) => walk([...path, to])),
    ];
    const paths = data.inputs.flatMap((input) => walk([input]));
    expect(instanceInfo(createGraph(data))).toMatchObject({
      paths: String(paths.length),
      nonzeros: new Set(paths.map((path) => `${path[0]} ${path.at(-1)}`)).size,
      depth: Math.max(...paths.map((path) => path.length - 1)),
    });
  }
});

it('counts past the range of a double, and past 32 inputs', () => {
  const widths = new Array(1101).fill(2).join();
  expect(instanceInfo(generate('matrix-chain', { widths })).paths).toBe('2.72e+331');
  expect(instanceInfo(generate('fan', { inputs: 70, outputs: 3 }))).toMatchObject({ nonzeros: 210, density: 1 });
});

it('counts labels up to their sign', () => {
  const edges = [1, '-1.0', 'a', '-a', 'a', 'b'].map((label) => ['x', 'y', label]);
  const counts = { unitEdges: 2, repeatedLabels: 1, edgesWithRepeatedLabels: 3 };
  expect(instanceInfo(createGraph({ edges }))).toMatchObject(counts);
});

it('describes the other problems', () => {
  expect(instanceInfo(generate('crown', { size: 4 }))).toMatchObject({ rows: 4, edges: 12, density: 0.75 });
});
