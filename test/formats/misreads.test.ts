import { instance as graphviz } from '@viz-js/viz';
import { expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { parseDot } from '../../src/formats/dot-parser.js';
import { formatOfFile, InputError, instanceData, parseInstance } from '../../src/index.js';
import { seeds } from '../support/graphs.js';

/** Rows are separated by " / ". */
const read = async (text, options = {}) => instanceData(await parseInstance(text.replaceAll(' / ', '\n'), options));
const shown = ({ edges, sets }) => (edges ?? sets).map((list) => list.join(' ')).join(' / ');
const fan = (...labels) =>
  `digraph { ${['x1 -> v', 'x2 -> v', 'v -> y1', 'v -> y2'].map((edge, i) => `${edge} [label="${labels[i % labels.length]}"]`).join('; ')} }`;
const FAN = 'x1 v / x2 v / v y1 / v y2';
const graphml = (keys, node, edge) =>
  `<graphml>${keys}<graph edgedefault="directed"><node id="x">${node}</node><node id="y"/><edge source="x" target="y">${edge}</edge></graph></graphml>`;
const market = (kind, rest) => `%%MatrixMarket matrix ${kind} / % a note / ${rest}`;

it.each([
  ['x->v / v -> y / v →z', 'x v / v y / v z'],
  ['x -> v; / v -> y;', 'x v / v y'],
  ['x\u00a0v\u00a0a / v y b / v z c', 'x v a / v y b / v z c'],
  ['u,v,label / x,v,a / v,y,b', 'x v a / v y b'],
  ['u v weight / x v 2 / v y 3', 'x v 2 / v y 3'],
  ['u v / v w', 'u v / v w'],
  ['from,to / p->x,v', 'p->x v'],
  ['"from","to","label" / "x1","v",NA / "x2","v",nan / "v","y1",None / "v","y2",-', FAN],
  ["from,to,label / x,v,'NA", 'x v NA'],
  ...['NA', 'nan', 'None', '\\T\\H', 'd\\H/d\\T'].map((label) => [fan(label), FAN]),
  ['digraph { edge [label=1]; x -> v -> y [label="a\\l"]; x -> y }', 'x v a / v y a / x y 1'],
  ['digraph { x -> v -> y; p [style=invis]; edge [style="invis"]; y -> x -> p }', 'x v / v y'],
  [graphml('<key id="l" for="edge" attr.name="label"><default>a</default></key>', '', '<data key="l"/>'), 'x y'],
  [graphml('', '', '<data key="label">a<![CDATA[b<&]]>c</data>'), 'x y ab<&c'],
  [
    graphml('<key id="size" for="node" attr.name="size" attr.type="float"/>', '<data key="size">10.0</data>', ''),
    'x y',
  ],
  [market('coordinate pattern general', '2 3 2 / 1 3 / 2 1'), 'a1 b3 / a2 b1'],
  [market('coordinate real symmetric', '2 2 3 / 1 1 2.5 / 2 1 -1e3 / 2 2 0'), 'a1 b1 / a1 b2 / a2 b1'],
  [market('array integer general', '2 2 / 0 / 4 / 0 / 1'), 'a2 b1 / a2 b2'],
  [market('array real skew-symmetric', '3 3 / 0 / 0 / 7'), 'a2 b3 / a3 b2'],
  ['0,1,2 / TRUE,FALSE,FALSE / 0,0,1', 'a1 0 / a2 2'],
  ['0 1 1 / 1 2 1', '0 1 1 / 1 2 1'],
  ['S1 = {a, b, c} / S2 = {b, c}', 'a b c / b c'],
  ["['a', 'b', 'c'] / ['b', 'c']", 'a b c / b c'],
])('%j is %j', async (text, edges) => expect(shown(await read(text))).toBe(edges));

it.each([
  'S1: a b c / S2: b c',
  '(a, b, c) / (b, c)',
  '{{a, b, c}, {b, c}}',
  'C = [ /   ["a", "b", "c"],  # first /   ["b", "c"] / ]',
  "frozenset({'a', 'b', 'c'}) / b c",
])('the sets %j', async (text) => expect(shown(await read(text, { from: 'sets' }))).toBe('a b c / b c'));

it.each([
  ['x,v,a / v y b / v z c', /line 1: an edge is/],
  ['My graph of three / x v / v y', /line 1: .* start a title/],
  ['x: v w / v: y', /"x:" does not look like a name/],
  ['v <- x / y <- v', /"<-" does not look like a name/],
  ['x->v a / v y b', /"x->v" does not look like a name/],
  ['4 3 / 1 2 / 2 3 / 3 4', /line 1: .* may be the sizes/],
  ['a,b,c / x,v,1 / v,y,2', /may be a title/],
  ['i,j / x,v / v,y', /may be a title/],
  ['x -> v [label=1] / v -> y [label=1]', /is DOT/],
  ['1 2 / 02 3', /look like one name/],
  [fan('[3, 4]'), /looks like a description/],
  ['V1,V2 / x,v / v,y', /may be a title/],
  ['u,v,weight / v,y,bias', /may be a title/],
  ['source,target / source,a / a,target', /the header or an edge/],
  ['x,v / v,y / Total,2', /line 3: .* may be a summary/],
  ['from,to\r\n"a b",x\r\n\r\nx,', /line 4: .* both its ends/],
  ['from,to / x,NA', /both its ends/],
  ['source,target / 1,2.0 / 2,3.0', /"2.0" and "2" look like one name/],
  ['x \u00e9 / e\u0301 y', /"é" and "e\\u\{301\}" look like one name/],
  ['{"edges": [["x", "v "], ["v", "y"]]}', /look like one name/],
  ['digraph { edge [label=f32]; x1 -> v; x2 -> v; v -> y1; v -> y2 }', /"f32" of several edges/],
  ['digraph { edge [label=data]; x -> v -> y }', /"data" of several edges/],
  [fan('f32[3,4]'), /looks like a description/],
  [fan(0, 1, 0, 0), /operand positions/],
  ['1 0 1 / 0 2 1 / 1 1 0', /line 2: an entry of the matrix is 0 or 1, not "2"/],
  ['1O1 / 011 / 110', /line 1: .* not "O"/],
  ['b1 b2 b3 / 1 0 1 / x 0 1 / 0 1 1', /line 3: .* not "x"/],
  [market('coordinate pattern general', '2 2 2 / 1 1'), /cut short/],
  [market('coordinate pattern general', '2 2 1 / 0 1'), /line 4: .* outside/],
  ['{a, b} / {b, c', /line 2: .* not closed/],
  ['{(0,1), (1,2)}', /needs quotation marks/],
])('%j is refused', async (text, message) => {
  const error = await read(text).catch((fault) => fault);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringMatching(message)]);
});

it('--labels settles the doubt', async () => {
  expect(shown(await read(fan(0, 1, 0, 0), { labels: 'none' }))).toBe(FAN);
  expect(shown(await read(fan('f32'), { labels: 'partials' }))).toMatch(/^x1 v f32/);
});

it('every kind of module is a function', () => {
  expect(['f.cjs', 'f.mjs', 'f.mts', 'f.cts'].map(formatOfFile)).toEqual(Array(4).fill('function'));
});

it('the DOT parser finds the edges, in the order and with the labels, that Graphviz finds', async () => {
  const viz = await graphviz();
  for (const seed of seeds(150)) {
    const random = new Random(seed);
    const some = (make, separator, most = 3) => Array.from({ length: 1 + random.below(most) }, make).join(separator);
    const name = () => random.pick(['a', 'b', '"b"', 'c', '-1.5', '"d" + "e"', '"q\\"r"', '<f>', 'é', '"g\\\nh"']);
    const label = () => random.pick(['', '', `[label=${name()}]`, `[color=red; label=${name()},][x=1]`]);
    const block = (depth) => `{ ${some(() => statement(depth), random.pick(['; ', '\n', ' /* c */ ', ' // c\n']))} }`;
    const side = (depth) =>
      depth > 0 && random.below(3) === 0
        ? `${random.pick(['', 'subgraph ', 'SubGraph s ', 'subgraph t '])}${block(depth - 1)}`
        : some(name, ', ', 2);
    const statement = (depth) =>
      random.pick([
        () => `edge [label=${name()}]`,
        () => 'rank = same',
        () => `${some(() => side(depth), ' -> ')} ${label()}`,
        () => `${name()}->${name()} ${label()}`,
      ])();
    const text = `${random.pick(['', '', 'strict '])}digraph ${block(2)}`;
    const { objects, edges = [] } = JSON.parse(viz.renderString(text, { format: 'dot_json', engine: 'nop' }));
    const expected = edges.map(({ tail, head, label }) => [objects[tail].name, objects[head].name, label || undefined]);
    const found = parseDot(text, new Set(['label'])).edges.map(({ from, to, attributes }) => [
      from,
      to,
      attributes.label,
    ]);
    expect(found, text).toEqual(expected);
  }
});
