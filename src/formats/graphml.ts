import { InputError, quote } from '../core/errors.js';
import { checkLimit } from '../core/limits.js';
import {
  type AttributedGraph,
  type Attributes,
  attributesOf,
  type FullGraphData,
  markVertices,
  undirected,
  withListedVertices,
} from './attributes.js';
import { hasBlocks } from './blocks.js';
import { labelText } from './labels.js';
import { FORMAT_LIMITS } from './limits.js';
import { xmlText } from './markup.js';
import { childrenOf, parseXml, textOf, type XmlElement } from './xml.js';

const UNSUPPORTED = { hyperedge: 'hyperedges', port: 'ports', locator: 'locators', graph: 'nested graphs' };

export async function readGraphml(text: string): Promise<AttributedGraph> {
  const [root] = childrenOf(await parseXml(text), 'graphml');
  if (!root) throw new InputError('not GraphML: there is no <graphml> element');
  const graphs = childrenOf(root, 'graph');
  if (graphs.length !== 1) throw new InputError(`a file holds one <graph>, not ${graphs.length}`);
  const [graph] = graphs;
  const [ofGraph, ofNode, ofEdge] = ['graph', 'node', 'edge'].map((domain) => dataReader(root, domain));

  const vertices = childrenOf(graph, 'node').map((node) => ({
    id: required(node, 'node', 'id'),
    attributes: ofNode(node),
  }));
  const edges = childrenOf(graph, 'edge').map((edge) => {
    const [from, to] = [required(edge, 'edge', 'source'), required(edge, 'edge', 'target')];
    const place = () => `the edge from ${quote(from)} to ${quote(to)}`;
    if (edge['@sourceport'] || edge['@targetport']) throw new InputError(`ports are not supported: ${place()} has one`);
    const directed = edge['@directed'] ?? String(graph['@edgedefault']?.toLowerCase() !== 'undirected');
    if (!/^(true|1)$/i.test(directed)) throw undirected(`${place()} has no direction`);
    return { from, to, attributes: ofEdge(edge) };
  });
  // Gephi gives each node the size of its circle, as a float. A whole number makes it a vector, which needs models.
  const isWhole = (key: XmlElement) =>
    key['@attr.name'] === 'size' && !/^(float|double)$/.test(key['@attr.type'] ?? '');
  const vector = vertices.find(({ attributes }) => Number(attributes.size ?? 1) !== 1);
  if (vector && childrenOf(root, 'key').some(isWhole) && !hasBlocks({ edges })) {
    const { id, attributes } = vector;
    throw new InputError(
      `the vertex ${quote(id)} has size ${quote(attributes.size)}, but no edge has c_tan, c_adj or acc_stat`,
    );
  }
  return withListedVertices({ attributes: ofGraph(graph), vertices, edges });
}

export function writeGraphml(data: FullGraphData): string {
  const datum = ([key, value]: [string, unknown]) => `<data key="${key}">${xmlText(String(value))}</data>`;
  const element = (tag: string, attributes: string, content: [string, unknown][]) =>
    content.length > 0
      ? `    <${tag} ${attributes}>${content.map(datum).join('')}</${tag}>`
      : `    <${tag} ${attributes}/>`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    '  <key id="name" for="graph" attr.name="name" attr.type="string"/>',
    '  <key id="input" for="node" attr.name="input" attr.type="int"/>',
    '  <key id="output" for="node" attr.name="output" attr.type="int"/>',
    '  <key id="label" for="edge" attr.name="label" attr.type="string"/>',
    '  <graph edgedefault="directed">',
    ...(data.name === undefined ? [] : [`    ${datum(['name', data.name])}`]),
    ...[...markVertices(data)].map(([name, mark]) => element('node', `id="${xmlText(name)}"`, Object.entries(mark))),
    ...data.edges.map(([from, to, label]) =>
      element(
        'edge',
        `source="${xmlText(from)}" target="${xmlText(to)}"`,
        label === undefined ? [] : [['label', labelText(label)]],
      ),
    ),
    '  </graph>',
    '</graphml>\n',
  ].join('\n');
}

/** Reads the `<data>` of one kind of element, by the names and defaults that the `<key>`s declare. */
function dataReader(root: XmlElement, domain: string): (element: XmlElement) => Attributes {
  const keys = childrenOf(root, 'key').filter((key) => [domain, 'all'].includes(key['@for'] ?? 'all'));
  checkLimit(keys.length, FORMAT_LIMITS.graphmlKeys, `keys for a <${domain}>`);
  const names = new Map(keys.map((key) => [key['@id'], key['@attr.name']]));
  const nameOf = (id = '') => names.get(id) ?? id;
  const defaults = keys.flatMap((key) =>
    childrenOf(key, 'default').map((value) => [nameOf(key['@id']), textOf(value)] as const),
  );
  return (element) => {
    for (const [tag, what] of Object.entries(UNSUPPORTED)) {
      if (tag in element) throw new InputError(`${what} are not supported, but a <${domain}> holds a <${tag}>`);
    }
    const given = childrenOf(element, 'data').map((datum) => {
      // yEd keeps the text that it shows inside the description of the line or shape.
      const [tag, key] = domain === 'edge' ? ['EdgeLabel', 'label'] : ['NodeLabel', 'name'];
      const [drawn] = childrenOf(datum).flatMap((shape) => childrenOf(shape, tag));
      return drawn ? ([key, textOf(drawn)] as const) : ([nameOf(datum['@key']), textOf(datum)] as const);
    });
    const inline = domain === 'edge' && element['@label'] ? [['label', element['@label']] as const] : [];
    // yEd leaves an empty drawn label beside the real one.
    const isEmpty = ([, text]: readonly [string, string]) => Number(text === '');
    return attributesOf([...defaults, ...inline, ...given.sort((a, b) => isEmpty(b) - isEmpty(a))]);
  };
}

function required(element: XmlElement, tag: string, attribute: string): string {
  const value = element[`@${attribute}`];
  if (!value) throw new InputError(`broken GraphML: a <${tag}> has no ${attribute}`);
  return value;
}
