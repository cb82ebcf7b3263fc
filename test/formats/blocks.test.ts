import { expect, test } from 'vitest';
import {
  draw,
  formatInstance,
  generate,
  InputError,
  instanceData,
  instanceInfo,
  parseInstance,
  solve,
} from '../../src/index.js';
import { smallBlocks } from '../support/blocks.js';
import { oja } from '../support/cli.js';

const SIMULATION = 'instances/blocks/simulation.json';
const json = (models, sizes = { x: 2, y: 3 }) =>
  JSON.stringify({ problem: 'blocks', sizes, edges: [['x', 'y', models]] });
const graphml = (edge) => `<graphml>
  <key id="k0" for="edge" attr.name="acc_stat"/><key id="k1" for="edge" attr.name="c_adj"/>
  <key id="k2" for="edge" attr.name="c_tan"/><key id="k3" for="edge" attr.name="has_model"/>
  <key id="k4" for="node" attr.name="size"/>
  <graph edgedefault="directed">
    <node id="n0"><data key="k4">4</data></node><node id="n1"><data key="k4">1</data></node>
    <edge source="n0" target="n1">${edge.map((value, i) => `<data key="k${i}">${value}</data>`).join('')}</edge>
  </graph></graphml>`;

test("ADMission's GraphML and chains are read as they are", async () => {
  const read = async (text) => instanceData(await parseInstance(text));
  expect(await read(graphml([0, 7, 5, 1]))).toEqual({
    problem: 'blocks',
    sizes: { n0: 4, n1: 1 },
    edges: [['n0', 'n1', { tangent: 5, adjoint: 7 }]],
  });
  expect((await read(graphml(['true', 7, 5, 0]))).edges[0][2]).toEqual({ given: true });
  expect(await read('2\r\n3 5 20 \r\n\r\n1 3 4')).toMatchObject({
    sizes: { v0: 5, v1: 3, v2: 1 },
    edges: { length: 2 },
  });
});

test.each([
  [graphml([0, 7, 5, 0]), /e0 from "n0" to "n1" has no tangent or adjoint model/],
  [graphml([0, 'many', 5, 1]), /e0 .* adjoint must be a whole number/],
  [graphml(['perhaps', 7, 5, 1]), /e0 has acc_stat "perhaps"/],
  ['2\n3 5 20\n1 4 4\n', /line 3: factor 2 has 4 columns, but factor 1 has 3 rows/],
  ['3\n3 5 20\n1 3 4\n', /announces 3 factors, but there are 2/],
  ['2\n3 5 20\n1 3\n', /line 3: expected the rows/],
  ['1\n2 3 9\n1 0 1 \n0 1 0 \n', /line 3: sparse chains/],
  [json({}), /e0 from "x" to "y" has no/],
  [json({ tangnet: 3 }), /unknown field "tangnet"/],
  [json({ tangent: -1 }), /tangent must be a whole number/],
  [json({ tangent: 2 ** 53 }), /below 2\^53/],
  [json({ given: true }, { x: 2 }), /"y" has no size/],
  [json({ given: true }, { x: 2, y: 0 }), /the size of "y"/],
])('a bad block graph is refused with its place: %#', async (text, message) => {
  await expect(parseInstance(text)).rejects.toThrow(InputError);
  await expect(parseInstance(text)).rejects.toThrow(message);
});

test('a format keeps all of a block graph, or refuses it', async () => {
  const instance = smallBlocks(4, { vertices: 7, edges: 14 });
  for (const format of ['json', 'graphml']) {
    expect(instanceData(await parseInstance(await formatInstance(instance, format)))).toEqual(instanceData(instance));
  }
  for (const format of ['csv', 'dot', 'chain'])
    await expect(formatInstance(instance, format)).rejects.toThrow(InputError);
  expect(await formatInstance(await parseInstance('2\n3 5 20\n1 3 4\n'), 'chain')).toBe('2\n3 5 20\n1 3 4\n');
});

test('costs are exact up to 2^53, and refused beyond', async () => {
  const costing = async (size) => solve(await parseInstance(json({ tangent: 2 ** 51 + 1 }, { x: size, y: 9 })));
  expect(await costing(3)).toMatchObject({ cost: { total: 3 * 2 ** 51 + 3 }, optimal: true });
  await expect(costing(5)).rejects.toThrow(/2\^53/);
});

test('a limit on tape takes adjoints away, and names an edge that has nothing else', async () => {
  const within = async (models, tape) => (await solve(await parseInstance(json(models)), { tape })).cost.total;
  expect(await within({ tangent: 50, adjoint: 4, tape: 9 }, 9)).toBe(12);
  expect(await within({ tangent: 50, adjoint: 4, tape: 9 }, 8)).toBe(100);
  await expect(within({ adjoint: 4 }, 3)).rejects.toThrow(/e0 from "x" to "y" has only an adjoint/);
  await expect(solve(generate('path'), { tape: 3 })).rejects.toThrow(/--tape needs a block graph/);
});

test('a block graph is described and drawn', async () => {
  const chain = generate('block-chain', { length: 3, size: 1 });
  expect(instanceInfo(chain)).toMatchObject({ kind: 'blocks', edges: 3, rows: 1, tangents: 3, given: 0, paths: '1' });
  expect(await draw(chain, { to: 'dot' })).toMatch(/x \[1\].*e2: →2/s);
  expect(await draw(chain, { to: 'dot', view: 'program' })).toMatch(/t3 = (tangent|adjoint)/);
});

test('the command prints a plan whose costs add up, beside the plain modes', () => {
  const { stdout, status } = oja(['solve', SIMULATION]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/plain tangent +703192000\nplain adjoint +none\nfull preaccumulation +\d+/);
  const costs = [...stdout.matchAll(/\d+ × \d+ +(\d+)/g)].map(([, cost]) => Number(cost));
  expect(stdout).toContain(`total: ${costs.reduce((sum, cost) => sum + cost)} is optimal among all block programs`);
});
