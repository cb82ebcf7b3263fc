import { InputError, quote } from '../core/errors.js';
import type { BlockData, BlockInstance } from '../instance/blocks.js';
import type { AttributedGraph } from './attributes.js';
import { xmlText } from './markup.js';

// Block graphs in GraphML, with ADMission's attributes: `size` on a node, and on an edge the costs `c_tan` and `c_adj`,
// `has_model` for whether those two count, and `acc_stat` for whether the block is given. `tape` is our own.

const EDGE_KEYS = { acc_stat: 'boolean', c_adj: 'long', c_tan: 'long', has_model: 'boolean', tape: 'long' };

export function hasBlocks({ edges }: Pick<AttributedGraph, 'edges'>): boolean {
  return edges.some(({ attributes: { c_tan, c_adj, acc_stat } }) => (c_tan ?? c_adj ?? acc_stat) !== undefined);
}

export function blocksOfAttributes(graph: AttributedGraph): BlockData {
  // What is no number stays text, for the message that refuses it.
  const number = (value: unknown) => (/^\d+(\.0*)?(e\+?\d+)?$/i.test(String(value)) ? Number(value) : value) as number;
  const sizes = graph.vertices.map(({ id, attributes }) => [id, number(attributes.size)]);
  const edges = graph.edges.map(({ from, to, attributes }, index): BlockData['edges'][number] => {
    const flag = (key: string, usual: boolean) => {
      const text = String(attributes[key] ?? usual);
      if (/^(true|false|1|0)$/i.test(text)) return /^(true|1)$/i.test(text);
      throw new InputError(`the edge e${index} has ${key} ${quote(text)}: use 1 or 0`);
    };
    const [tangent, adjoint, tape] = ['c_tan', 'c_adj', 'tape'].map((key) => number(attributes[key]));
    return [from, to, { ...(flag('has_model', true) && { tangent, adjoint, tape }), given: flag('acc_stat', false) }];
  });
  return {
    problem: 'blocks',
    name: graph.attributes.name as string | undefined,
    sizes: Object.fromEntries(sizes),
    edges,
  };
}

export function writeBlockGraphml({ name, names, sizes, from, to, models }: BlockInstance): string {
  const key = (id: string, domain: string, type: string) =>
    `  <key id="${id}" for="${domain}" attr.name="${id}" attr.type="${type}"/>`;
  const data = (values: Record<string, unknown>) =>
    Object.entries(values)
      .map(([id, value]) => (value === undefined ? '' : `<data key="${id}">${xmlText(String(value))}</data>`))
      .join('');
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    key('name', 'graph', 'string'),
    key('index', 'node', 'long'),
    key('size', 'node', 'long'),
    ...Object.entries(EDGE_KEYS).map(([id, type]) => key(id, 'edge', type)),
    `  <graph edgedefault="directed">${data({ name })}`,
    ...names.map((id, index) => `    <node id="${xmlText(id)}">${data({ index, size: sizes[index] })}</node>`),
    ...models.map(({ tangent, adjoint, given = false, tape }, edge) => {
      const values = {
        acc_stat: +given,
        c_adj: adjoint,
        c_tan: tangent,
        has_model: +((tangent ?? adjoint) !== undefined),
        tape,
      };
      return `    <edge id="e${edge}" source="${xmlText(names[from[edge]])}" target="${xmlText(names[to[edge]])}">${data(values)}</edge>`;
    }),
    '  </graph>',
    '</graphml>\n',
  ].join('\n');
}
