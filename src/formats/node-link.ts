import { InputError, quote } from '../core/errors.js';
import { listAt, nameAt } from '../core/fields.js';
import type { GraphData } from '../instance/graph.js';
import { type Attributes, attributesOf, fromAttributes, isRecord, undirected } from './attributes.js';

/** Reads what NetworkX's `node_link_data` gives. Its older versions call the edges `links`. */
export function readNodeLink(graph: Record<string, unknown>): GraphData {
  if (graph.directed !== true) throw undirected('"directed" is not true');
  const vertices = listAt(graph.nodes, 'nodes').map((node, index) => {
    const attributes = attributesAt(node, `nodes[${index}]`);
    return { id: nameAt(attributes.get('id'), `nodes[${index}].id`), attributes };
  });
  const edges = listAt(graph.edges ?? graph.links, 'edges').map((edge, index) => {
    const attributes = attributesAt(edge, `edges[${index}]`);
    const [from, to] = ['source', 'target'].map((end) => nameAt(attributes.get(end), `edges[${index}].${end}`));
    return { from, to, attributes };
  });
  return fromAttributes({ attributes: attributesAt(graph.graph ?? {}, 'graph'), vertices, edges });
}

function attributesAt(value: unknown, place: string): Attributes {
  if (!isRecord(value)) throw new InputError(`${place} must be an object, not ${quote(value)}`);
  return attributesOf(Object.entries(value));
}
