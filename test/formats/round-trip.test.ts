import { MultiDirectedGraph } from 'graphology';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import {
  createInstance,
  formatInstance,
  fromGraphology,
  generate,
  instanceData,
  parseInstance,
} from '../../src/index.js';
import { awkwardGraph, example, seeds } from '../support/graphs.js';

const GRAPH_FORMATS = ['json', 'graphology', 'dot', 'graphml', 'csv', 'tsv', 'text'];
// biome-ignore format: a list of words
const ODD_NAMES = [
  'constructor', '__proto__', 'two words', ' padded ', 'é∂😀', 'a,b', 'a;b', 'a|b', 'a\tb', 'a\nb', 'a\r\nb', 'say "hi"', '"',
  'back\\', '\\N', '\\"', '%3', '<b>', '&amp;', '#1', '# inputs: x', '=1+1', '@x', "'=", "'", '+1x', '{x}', '}', '0,5', '1,234',
  '007', '0', '1', 'from', 'to', 'node', 'name', 'a:b', '->', '−a', ']]>', '/*', '//', '(', 'true', 'n0', 'NA', "'NA", '%', 'f32', 'S1:', '[x', '\u00a0',
];

/** Gives the vertices, the labels and the graph itself odd names. */
function oddGraph(seed) {
  const random = new Random(seed);
  const pool = random.shuffle([...ODD_NAMES]);
  const names = new Map();
  const rename = (name) => names.get(name) ?? names.set(name, pool.pop()).get(name);
  const label = (old) =>
    typeof old === 'string' ? random.pick(ODD_NAMES.filter((name) => !/^[01]$/.test(name))) : old;
  const { inputs, outputs, edges } = awkwardGraph(seed);
  return {
    name: random.pick(ODD_NAMES),
    inputs: random.shuffle([...inputs, 'unused']).map(rename),
    outputs: random.shuffle([...outputs, 'constant']).map(rename),
    vertices: ['constant', 'alone'].map(rename),
    edges: edges.map(([from, to, ...rest]) => [rename(from), rename(to), ...rest.map(label)]),
  };
}

async function expectRoundTrip(instance, format) {
  const text = await formatInstance(instance, format);
  expect(instanceData(await parseInstance(text)), text).toEqual(instanceData(instance));
}

describe('a conversion loses nothing, and its format is told from the text', () => {
  it.each(GRAPH_FORMATS)('%s', async (format) => {
    for (const seed of seeds(60)) await expectRoundTrip(createInstance(oddGraph(seed)), format);
    for (const data of [awkwardGraph(1), { edges: [] }, { edges: [['0', '1']] }, { inputs: ['x'], edges: [] }]) {
      await expectRoundTrip(createInstance(data), format);
    }
  });

  it.each(['csv', 'tsv', 'text'])('the other problems as %s', async (format) => {
    for (const family of ['ensemble', 'bipartite', 'vertex-cover']) {
      for (const seed of seeds(5)) await expectRoundTrip(generate(family, { seed }), format);
    }
    await expectRoundTrip(createInstance({ problem: 'ensemble', sets: ODD_NAMES.map((name) => [name]) }), format);
    await expectRoundTrip(createInstance({ problem: 'ensemble', sets: [ODD_NAMES] }), format);
  });

  it('a matrix', async () => {
    for (const rows of [1, 2, 5]) {
      for (const columns of [1, 2, 5]) await expectRoundTrip(generate('bipartite', { rows, columns }), 'matrix');
    }
  });

  it('through a graphology object, whatever the names', async () => {
    for (const seed of seeds(10)) {
      const instance = createInstance(oddGraph(seed));
      const graph = MultiDirectedGraph.from(JSON.parse(await formatInstance(instance, 'graphology')));
      expect(instanceData(fromGraphology(graph))).toEqual(instanceData(instance));
    }
  });
});

it.each([
  [example('papers/ensemble'), 'dot', /holds no ensemble/],
  [example('papers/lion'), 'matrix', /holds no graph of scalars/],
  [{ problem: 'ensemble', sets: [[]] }, 'sets', /empty set/],
  [{ inputs: [], edges: [['a', 'b']] }, 'graphml', /without inputs/],
  [{ edges: [['a\u0001', 'b']] }, 'dot', /control character/],
])('what a format cannot hold is refused (%#)', async (data, format, message) => {
  await expect(formatInstance(createInstance(data), format)).rejects.toThrow(message);
});

it('names stay text in a spreadsheet', async () => {
  const instance = createInstance({ edges: [['=cmd()', '@y', '-a']] });
  expect(await formatInstance(instance, 'csv')).toContain("'=cmd(),'@y,'-a");
});
