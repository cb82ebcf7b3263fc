import { describe, expect, test } from 'vitest';
import { ClusterBound } from '../../../../../solvers/elimination/vertex/exact/clusters.js';
import { kernelOf } from '../../../../../solvers/elimination/vertex/exact/kernel.js';
import { CheckError } from '../../../../../src/core/errors.js';
import { Random } from '../../../../../src/core/random.js';
import { certify, createGraph, generate, solve } from '../../../../../src/index.js';
import { compile } from '../../../../../src/instance/dag.js';
import { readGraph } from '../../../../../src/verify/certificate/graph.js';
import { ProofReader } from '../../../../../src/verify/certificate/reader.js';
import { checkOrders } from '../../../../../src/verify/certificate/vertex-orders.js';
import { example, seeds, taskOf } from '../../../../support/graphs.js';
import { ample, bruteForce, RELAXATIONS, SETTINGS, STRUCTURAL, searchParts, smallGraph } from './support.js';

/** The bound that the lines prove for a graph. */
function check(data, { problem, minimize }, lines) {
  const graph = createGraph(data);
  const all = [['vertices', ...compile(graph, problem).naming.vertices], ...lines];
  const proof = new ProofReader(all.map((line) => JSON.stringify(line)));
  return checkOrders(readGraph(graph, problem, proof), proof, minimize);
}

function checkOrRefuse(...items) {
  try {
    return check(...items);
  } catch (error) {
    if (!(error instanceof CheckError)) throw error;
    return 0;
  }
}

/** An ascent that ends early leaves more to the case splits. */
const hasty = (relax, bounds) => (part) => {
  const relaxation = relax(part);
  const ascend = relaxation.ascend.bind(relaxation);
  relaxation.ascend = function* (...items) {
    let left = bounds;
    for (const foothold of ascend(...items)) {
      yield foothold;
      if (foothold[0] > -Infinity && --left === 0) return;
    }
  };
  return relaxation;
};

function growClusters(task) {
  const { first, parts, constant } = kernelOf(task, ample());
  const result = { bound: constant, lines: [['first', ...first]] };
  for (const part of parts) {
    const clusters = new ClusterBound(part, ample());
    Array.from(clusters.grow([...part.vertices.keys()]));
    result.bound += clusters.bound;
    result.lines.push(['part', part.vertices[0]], ...clusters.write());
  }
  return result;
}

/** Drops, repeats or moves a line, or changes some numbers in one. */
function mutate(lines, random) {
  const at = random.below(lines.length);
  const change = (item) => {
    if (Array.isArray(item)) return item.map(change);
    if (typeof item !== 'number' || random.below(3)) return item;
    return random.pick([item + 1, item - 1, -item, 3 * item, random.below(12), 2 ** 20]);
  };
  const replacements = [
    [],
    [lines[at], lines[at]],
    [random.pick(lines)],
    [['decided']],
    [change(lines[at])],
    [change(lines[at])],
  ];
  return lines.toSpliced(at, 1, ...random.pick(replacements));
}

describe.each(SETTINGS)('--problem $problem --minimize $minimize', (settings) => {
  const cases = seeds(12).map((seed) => {
    const data = smallGraph(seed + 100 * SETTINGS.indexOf(settings), 6);
    return { data, optimum: bruteForce(taskOf(data, settings)) };
  });
  const proofs = cases.flatMap(({ data, optimum }) => {
    const task = taskOf(data, settings);
    const kinds = [...RELAXATIONS, hasty(RELAXATIONS[0], 3), hasty(RELAXATIONS[1], 1)];
    return kinds.map((kind) => ({ data, optimum, lines: searchParts(task, kind).lines }));
  });

  test('the checker finds the optimum in the proof of each relaxation', () => {
    for (const { data, optimum, lines } of proofs) expect(check(data, settings, lines)).toBe(optimum);
  });

  test('clusters give a bound, and the checker finds the same', () => {
    for (const { data, optimum } of cases) {
      const { bound, lines } = growClusters(taskOf(data, settings));
      expect(bound).toBeLessThanOrEqual(optimum);
      expect(check(data, settings, lines)).toBe(Math.max(0, bound));
    }
    const data = smallGraph(SETTINGS.indexOf(settings), 40);
    const { bound, lines } = growClusters(taskOf(data, settings));
    expect(check(data, settings, lines)).toBe(Math.max(0, bound));
  });

  test('neither a mutated proof nor that of another graph proves more', () => {
    const random = new Random(1);
    for (const { data, optimum, lines } of proofs) {
      const forged = [random.pick(proofs).lines, ...seeds(4).map(() => mutate(lines, random))];
      for (const other of forged) expect(checkOrRefuse(data, settings, other)).toBeLessThanOrEqual(optimum);
    }
  });
});

describe('each rule refuses what its argument does not cover', () => {
  // The vertices are numbered x, a, b, c, y, z from 0.
  const edges = [
    ['x', 'a', 1],
    ['a', 'b'],
    ['a', 'c'],
    ['b', 'c'],
    ['c', 'y'],
    ['c', 'z'],
  ];
  const inPart = (...lines) => [['first'], ['part', 1], ...lines];
  test.each([
    ['may go first', [['first', 1]], /no rule lets/],
    ['one proof for a part', inPart(['views', 1], ['part', 2]), /no new part/],
    ['an open pair', inPart(['before', 1, 2], ['before', 2, 1]), /order is open/],
    ['both cases', inPart(['before', 1, 2], ['views', 1]), /expected "views"/],
    ['a decided order', inPart(['decided']), /not decided/],
    ['disjoint clusters', inPart(['clusters'], ['cluster', 1, 2], ['cluster', 2]), /not free/],
    ['a real path', inPart(['paths', 1], ['shares', [0, 2, 3], [1], []]), /not a path/],
    ['a paid product', inPart(['paths', 1], ['shares', [0, 1, 2], [1], []]), /is free/],
    ['all spines', inPart(['paths', 1], ['shares', [1, 2, 3], [], [1]]), /no spine/],
    ['two unit arms', inPart(['paths', 1], ['units', 1, 1, [0, 1, 2], [0, 1, 2]]), /may be a unit/],
    ['two ways', inPart(['views', 1], ['sum', 1, 3, 1, 2, 2]), /not two ways/],
    ['prices that are not negative', inPart(['views', 1], ['pair', 0, 1, 2, -1, 0, 0]), /whole number/],
  ])('%s', (_name, lines, fault) => {
    expect(() => check({ edges }, { problem: 'oja', minimize: 'total' }, lines)).toThrow(fault);
  });

  test('an overdrawn account gains nothing', () => {
    const shares = ['shares', [0, 1, 2], [50], []];
    const path = {
      edges: [
        ['x', 'a'],
        ['a', 'y'],
      ],
    };
    expect(check(path, STRUCTURAL, inPart(['paths', 1], shares, shares))).toBe(1);
  });
});

test.each([
  ['the lion', createGraph(example('papers/lion'))],
  ['the bat', createGraph(example('papers/bat'))],
  ['a program', generate('program', { intermediates: 30, units: 0.3 })],
])('the optimum of %s is certified', async (_name, graph) => {
  for (const options of [STRUCTURAL, { within: 'vertex', threads: 1 }]) {
    const { solution } = await certify(graph, await solve(graph, options));
    expect(solution.optimal).toBe(true);
  }
});

test('a run cut short certifies the bound that it has reached', async () => {
  const graph = generate('program', { intermediates: 60 });
  const found = await solve(graph, { ...STRUCTURAL, iterations: 1e5, threads: 1 });
  const { solution } = await certify(graph, found, { iterations: 1e5 });
  expect(solution).toMatchObject({ optimal: false, lowerBound: found.lowerBound });
});
