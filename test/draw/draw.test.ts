import { readFileSync } from 'node:fs';
import { XMLValidator } from 'fast-xml-parser';
import { expect, it } from 'vitest';
import { CheckError, createInstance, draw, generate, solve } from '../../src/index.js';
import { awkwardGraph, example, seeds } from '../support/graphs.js';

const lion = createInstance(example('papers/lion'));
const count = (text, pattern) => text.match(pattern)?.length ?? 0;
const sizeOf = (dot) => [count(dot, /^ {2}n\w+ \[label/gm), count(dot, /^ {2}n\w+ -> /gm)];
const solved = (instance, within) => solve(instance, { within, method: 'anneal', iterations: 5000, threads: 1 });

it.each([
  ['graph', [8, 8]],
  // 2 + 8 + 4 nodes; 2 arcs from inputs, 5 into outputs, and 2·2 + 1·4 faces.
  ['dual', [14, 15]],
  // The 8 faces, and each of 2 edges into v1 with each of 4 out of v2.
  ['comparability', [8, 16]],
])('the %s view of the lion has the right size', async (view, size) => {
  expect(sizeOf(await draw(lion, { view, to: 'dot' }))).toEqual(size);
});

it('marks unit edges', async () => {
  expect(count(await draw(createInstance(example('papers/lion-unit-edge')), { to: 'dot' }), /dashed/g)).toBe(1);
});

it('a program has a node for each label, statement and entry', async () => {
  const solution = await solved(lion, 'vertex');
  const { total } = solution.cost;
  expect(sizeOf(await draw(lion, { view: 'program', solution, to: 'dot' }))).toEqual([8 + total + 8, 2 * total + 8]);
});

it.each(['vertex', 'edge', 'face'])('%s steps have a frame each and end at the cost', async (within) => {
  for (const seed of seeds(10)) {
    const instance = createInstance(awkwardGraph(seed));
    const solution = await solved(instance, within);
    const frames = (await draw(instance, { view: 'steps', solution, to: 'dot' })).split('digraph').slice(1);
    expect(frames).toHaveLength(solution.sequence.length + 1);
    expect(frames.at(-1)).toContain(`${solution.cost.multiplications} mul, ${solution.cost.additions} add`);
  }
});

it('names stay text in SVG', async () => {
  const name = '"]<script>&\\N\u0001';
  const edges = [
    ['constructor', name, name],
    [name, 'y'],
  ];
  for (const view of ['graph', 'dual', 'comparability', 'program', 'steps']) {
    const svg = await draw(createInstance({ edges }), { view, ...(view === 'program' && { within: 'vertex' }) });
    expect(XMLValidator.validate(svg)).toBe(true);
    expect(svg).toMatch(/&(quot|#34);]&(lt|#60);script&(gt|#62);&(amp|#38);\\N/);
  }
});

it.each(['ensemble', 'bipartite', 'vertex-cover'])('draws an instance of %s', async (family) => {
  const instance = generate(family);
  expect(count(await draw(instance), /class="edge"/g)).toBe(instance.graph.size);
});

it('refuses what is too large, and a wrong solution', async () => {
  await expect(draw(generate('path', { length: 1000 }))).rejects.toThrow(/too many .* --to dot/);
  await expect(draw(generate('path', { length: 100 }), { view: 'comparability' })).rejects.toThrow(/too many/);
  const solution = { ...(await solved(lion, 'vertex')), jacobian: [] };
  await expect(draw(lion, { view: 'program', solution })).rejects.toThrow(CheckError);
});

it('docs/lion.svg shows what the command draws', async () => {
  const texts = (svg) => svg.match(/>[^<>]+<\/text>/g);
  expect(texts(readFileSync(new URL('../../docs/lion.svg', import.meta.url), 'utf8'))).toEqual(texts(await draw(lion)));
});

it('in TikZ a vertex keeps its place from step to step, and no label hides another', async () => {
  const solution = await solved(lion, 'edge');
  const tikz = await draw(lion, { view: 'steps', solution, to: 'tikz' });
  expect(count(tikz, /\\begin\{tikzpicture\}/g)).toBe(solution.sequence.length + 1);
  expect(new Set(tikz.match(/\(n\d+\) at \S+/g)).size).toBe(8);
  expect(tikz).toContain('{$x_{1}$}');
  const svg = await draw(lion, { view: 'steps', solution });
  expect(Number(/width="([\d.]+)pt"/.exec(svg)[1])).toBeLessThanOrEqual(510);
  for (const frame of svg.split('<g ')) {
    const places = Array.from(frame.matchAll(/<text x="(\S+)" y="(\S+)" text-anchor/g), ([, x, y]) => [x, y]);
    for (const [i, [x, y]] of places.entries()) {
      expect(places.slice(0, i).filter(([u, v]) => Math.abs(u - x) < 9 && Math.abs(v - y) < 9)).toEqual([]);
    }
  }
});

it('names stay text in TikZ', async () => {
  const tikz = await draw(createInstance({ edges: [['\\input{a}%', 'é中', '-θ2']] }), { to: 'tikz' });
  expect(tikz).toMatch(/^[\n -~]*$/);
  for (const text of ['\\textbackslash{}input\\{a\\}\\%', "\\'{e}{[U+4E2D]}", '($-\\theta_{2}$)'])
    expect(tikz).toContain(text);
});
