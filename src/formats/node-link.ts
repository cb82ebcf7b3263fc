import { type Fields, fieldsAt, listAt, nameAt } from '../core/fields.js';
import { type AttributedGraph, type Attributes, attributesOf, undirected, withListedVertices } from './attributes.js';

/** Reads what NetworkX's `node_link_data` gives. Its older versions call the edges `links`. */
export function readNodeLink(graph: Fields): AttributedGraph {
  if (graph.directed !== true) throw undirected('"directed" is not true');
  const vertices = listAt(graph.nodes, 'nodes').map((node, index) => {
    const attributes = attributesAt(node, `nodes[${index}]`);
    return { id: nameAt(attributes.id, `nodes[${index}].id`), attributes };
  });
  const edges = listAt(graph.edges ?? graph.links, 'edges').map((edge, index) => {
    const attributes = attributesAt(edge, `edges[${index}]`);
    const [from, to] = ['source', 'target'].map((end) => nameAt(attributes[end], `edges[${index}].${end}`));
    return { from, to, attributes };
  });
  return withListedVertices({ attributes: attributesAt(graph.graph ?? {}, 'graph'), vertices, edges });
}

function attributesAt(value: unknown, place: string): Attributes {
  return attributesOf(Object.entries(fieldsAt(value, place)));
}
