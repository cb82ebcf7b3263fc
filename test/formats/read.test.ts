import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { InputError, instanceData, instanceFiles, parseInstance, readInstance } from '../../src/index.js';
import { scratch } from '../support/cli.js';

const read = async (text, options = {}) => instanceData(await parseInstance(text, options));
const graphml = (body, keys = '', direction = 'directed') =>
  `<graphml>${keys}<graph edgedefault="${direction}"><node id="x"/><node id="y"/>${body}</graph></graphml>`;

const TINY = {
  inputs: ['x'],
  outputs: ['y'],
  edges: [
    ['x', 'v', '-a'],
    ['v', 'y', 0.5],
    ['x', 'y'],
  ],
};

describe('files as people save and type them', () => {
  it.each([
    'from,to,label\nx,v,-a\nv,y,0.5\nx,y,\n',
    'FROM;TO;LABEL\r\nx;v;-a\r\n;;\r\nv;y;0,5\r\nx;y;\r\n',
    'My graph,,\n\nSource, Target, Weight\n x , v , -a\n"v","y","0.5"\nx,y',
    'Label\tId\tTarget\tSource\n−a\t1\tv\tx\n  \n0.5\t2\t y\tv\n\t3\ty\tx\n',
    'sep=;\nx;v;-a\nv;y;0.5\nx;y\n',
    '# it\'s a "comment, really\nx   v -a  # why\n\n  v\ty 0.5\rx y\n',
    '% a comment\n// another\nx -> v -a\nv -> y 0.5\nx -> y\n',
    "x v {'label': '-a'}\nv y {'weight': 0.5}\nx y {}\n",
    `{"directed": true, "graph": {}, "nodes": [{"id": "x"}, {"id": "v"}, {"id": "y"}], "links": [
      {"source": "x", "target": "v", "label": "-a"}, {"source": "v", "target": "y", "label": 0.5},
      {"source": "x", "target": "y"}]}`,
    graphml(
      `<node id="v"/><edge source="x" target="v"><data key="l">-a</data></edge>
      <edge source="v" target="y"><data key="l">0.5</data></edge><edge source="x" target="y"/>`,
      '<key id="l" for="edge" attr.name="Edge Label"/><key id="weight" for="edge"><default>1.0</default></key>',
    ),
    '# inputs: x\n# outputs: y\nx v -a\nv y 0.5\nx y\n',
    '/* note */ Digraph { x -> v [label="-a"]; subgraph cluster { v -> y [label=" 0.5 "] } x -> y [weight=3] }',
    'digraph { x [name=z, input=true]; charset=latin1; x -> v [label=<-a>, tail=7]; v -> y [label=0.5]; x -> y };',
    '{"Inputs": ["x"], "comment": "hi", "EDGES": [["x","v","-a"],["v","y",0.5],["x","y"]]}',
    graphml(
      `<node id="v"><data key="s">1</data></node><edge source="x" target="v"><data key="d"> <![CDATA[-a]]> </data></edge>
      <edge source="v" target="y"><data key="g"><y:Line><y:EdgeLabel>0.5</y:EdgeLabel></y:Line></data></edge>
      <edge source="x" target="y"/>`,
      '<key id="d" for="edge" attr.name="Label"/><key id="s" for="node" attr.name="size"/>',
    ),
  ])('%j', async (text) => expect(await read(text)).toEqual(TINY));

  it.each([
    '1 1 0\n0 0 1\n',
    '110\n001',
    'My matrix\n1;1;0\n0;0;1\n',
    '1.0e+00 1.0e+00 0.0e+00\n0 0 1\n',
    ',b1,b2,b3\na1,1,1,0\na2,0,0,1\n',
    'b1 b2 b3\na1 1 1 0\na2 0 0 1\n',
    'b1,b2,b3\n1,1,0\n0,0,1\n',
  ])('the matrix %j', async (text) => {
    expect((await read(text)).edges.join(' ')).toBe('a1,b1 a1,b2 a2,b3');
  });

  it.each(['a b\nb c d\n', 'a, b,\n\nb, c, d', '{a, b}\n{ b, c, d }', 'a;b;\nb;c;d'])('the sets %j', async (text) => {
    expect((await read(text, { from: 'sets' })).sets.join(' ')).toBe('a,b b,c,d');
  });

  it('keeps spaces and commas that are inside names', async () => {
    expect((await read('my x,my y\n')).edges).toEqual([['my x', 'my y']]);
    expect((await read('u[1,2] u[2,2]\n')).edges).toEqual([['u[1,2]', 'u[2,2]']]);
  });

  it('reads a function as its graph', async () => {
    const { inputs, edges } = await read('export default (a, b) => [a * b];', { wrt: 'b' });
    expect([inputs.length, edges.length > 0]).toEqual([1, true]);
  });
});

const many = (stem) => Array.from({ length: 2000 }, (_, index) => stem + index);

it.each([
  ['', /empty/],
  ['{"edges":\n [1,]}', /line 2, column 5/],
  ['{"edges": [["a", "b"]', /broken JSON at line 1, column 22/],
  ['{"edges": [], "ouputs": ["a"]}', /unknown field "ouputs"/],
  ['{"edges": [], "problme": "biclique"}', /unknown field "problme"/],
  ['{"edges": [["a", "b"]], "edges": []}', /a second "edges"/],
  ['{"edges": [], "directed": false}', /undirected/],
  ['{"sets": []}', /"problem": "ensemble"/],
  [`{"edges": ${'['.repeat(1000)}`, /nesting/],
  ['{"options": {"type": "undirected"}, "nodes": [], "edges": []}', /undirected/],
  ['{"nodes": [{"key": "a"}], "edges": [{"source": "a", "target": "b"}]}', /unknown vertex: "b"/],
  ['graph { a -- b }', /undirected/],
  ['digraph { a -> b [dir=none] }', /undirected/],
  ['digraph { a:p -> b }', /ports/],
  ['digraph { 1a -> b }', /badly delimited/],
  ['digraph {\n a -> ; }', /line 2/],
  ['digraph { a -> b } digraph { c -> d }', /one graph/],
  [`digraph { {${many('a').join(' ')}} -> subgraph s {${many('b').join(' ')}} }`, /too many edges/],
  [`digraph { ${many('a')} -> ${many('b')} }`, /too many edges/],
  [`digraph ${'{'.repeat(1000)}`, /nesting/],
  [graphml('<edge source="x" target="y"/>', '', 'undirected'), /undirected/],
  [graphml('<edge source="x" target="y" directed="false"/>'), /undirected/],
  [graphml('', '<key id="s" for="node" attr.name="size"><default>3</default></key>'), /"x" has size "3"/],
  [graphml('<hyperedge/>'), /hyperedges/],
  [graphml('<node id="v"><port name="p"/></node>'), /ports/],
  [graphml('<node id="v"><graph/></node>'), /nested graphs/],
  [graphml('<node id="x"/>'), /declared twice/],
  [graphml('<node id="v">'), /broken XML: line 1/],
  [graphml(`${'<a>'.repeat(500)}${'</a>'.repeat(500)}`), /nested/],
  [`<!DOCTYPE g [<!ENTITY a "b">]>${graphml('')}`, /entities/],
  ['from,to,lable\nx,y,a', /line 1: unknown column "lable"/],
  ['from,to,label\nx,y,0,5', /line 2: 4 cells/],
  ['from;to;label\nx;y;1,234', /ambiguous/],
  ['from,to,label\nx,y,#NAME?', /spreadsheet/],
  ['from,to\nx,y\nfrom,to\nv,w', /line 3: the header is repeated/],
  ['from,to\nx,y\n#v,y', /line 3: "#v" is ambiguous/],
  ['Source,Target,Type\nx,y,Undirected', /undirected/],
  ['parent,child\nx,v\nv,y', /line 1: .* may be a title/],
  ['u,v\n1,2\n2,3', /may be a title/],
  ['a b weight\nx y 2', /may be a title/],
  ['x source\nsource target\n', /looks like an edge/],
  ['x v a b\nv y c', /line 1: an edge is/],
  ["x y {'color': 'red'}", /not a label/],
  ['x -- y', /undirected/],
  ['a,x\n\nx,"y\ny,z\n', /line 3: a quotation mark/],
  ['# inputs: the sensors\nx y', /the input "the"/],
  ['1 0 1 1\n1 2 0 0', /line 2: .* not "2"/],
  ['1 0 1 1\n1 0 0', /line 2: 3 entries/],
])('refuses by name (%#)', async (text, message) => {
  const error = await parseInstance(text).catch((fault) => fault);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

describe('on disk', () => {
  it('takes a byte order mark and an upper-case extension, and refuses Latin-1', async () => {
    const file = join(scratch(), 'A.SETS');
    for (const encoding of ['utf8', 'utf16le']) {
      writeFileSync(file, '\ufeffé b\r\n', encoding);
      expect(instanceData(await readInstance(file)).sets).toEqual([['é', 'b']]);
    }
    writeFileSync(file, 'é b', 'latin1');
    await expect(readInstance(file)).rejects.toThrow(`${file}: not text in UTF-8`);
  });

  it('counts cells and tags before it parses them', async () => {
    await expect(read(`a,b${','.repeat(16_000_000)}`)).rejects.toThrow('too many cells');
    await expect(read('<a/>'.repeat(3_000_001))).rejects.toThrow('too many tags');
  });

  it('lists the instances below a folder, and names a missing file', async () => {
    const folder = scratch();
    mkdirSync(join(folder, 'deep'));
    for (const name of ['b.json', 'deep/a.DOT', 'README.md', '.hidden.json']) writeFileSync(join(folder, name), '');
    const files = ['b.json', 'deep/a.DOT'].map((name) => join(folder, name));
    expect(await instanceFiles([folder, files[0]])).toEqual(files);
    await expect(readInstance(join(folder, 'none'))).rejects.toThrow(/none: no such file/);
  });
});
