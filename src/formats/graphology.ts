import type { AbstractGraph, SerializedGraph } from 'graphology-types';
import { InputError } from '../core/errors.js';
import { type Fields, fieldsAt, listAt, nameAt } from '../core/fields.js';
import { createGraph, type GraphInstance } from '../instance/graph.js';
import {
  type AttributedGraph,
  attributesOf,
  type FullGraphData,
  fromAttributes,
  markVertices,
  undirected,
  withListedVertices,
} from './attributes.js';
import { labelText } from './labels.js';

/** Builds an instance from a graphology graph. Edges may have a `label`, and nodes `input` or `output`. */
export function fromGraphology(graph: AbstractGraph): GraphInstance {
  return createGraph(fromAttributes(readGraphology(graph.export())).data);
}

/** Reads what graphology's `export()` gives. */
export function readGraphology(value: unknown): AttributedGraph {
  const graph = fieldsAt(value, 'a graph');
  if (fieldsAt(graph.options ?? {}, 'options').type === 'undirected') throw undirected('its type says so');
  if ('inputs' in graph || 'outputs' in graph) {
    throw new InputError('"nodes" belongs to graphology\'s JSON: beside "inputs" and "outputs", write "vertices"');
  }
  const attributesAt = (owner: Fields, place: string) =>
    attributesOf(Object.entries(fieldsAt(owner.attributes ?? {}, `${place}attributes`)));
  const vertices = listAt(graph.nodes, 'nodes').map((item, index) => {
    const place = `nodes[${index}]`;
    const node = fieldsAt(item, place);
    return { id: nameAt(node.key, `${place}.key`), attributes: attributesAt(node, `${place}.`) };
  });
  const edges = listAt(graph.edges, 'edges').map((item, index) => {
    const place = `edges[${index}]`;
    const edge = fieldsAt(item, place);
    if (edge.undirected) throw undirected(`${place} has no direction`);
    if ('label' in edge) throw new InputError(`${place}: the label belongs in "attributes"`);
    const [from, to] = [nameAt(edge.source, `${place}.source`), nameAt(edge.target, `${place}.target`)];
    return { from, to, attributes: attributesAt(edge, `${place}.`) };
  });
  return withListedVertices({ attributes: attributesAt(graph, ''), vertices, edges });
}

/** What `Graph.from` takes. Graphology cannot hold keys such as `constructor`: with one, all keys are numbers. */
export function writeGraphology(data: FullGraphData): SerializedGraph {
  const marks = markVertices(data);
  const isNumbered = [...marks.keys()].some((name) => name in Object.prototype);
  const keys = new Map([...marks.keys()].map((name, index) => [name, isNumbered ? String(index) : name]));
  const keyOf = (name: string) => keys.get(name) as string;
  return {
    options: { type: 'directed', multi: true, allowSelfLoops: false },
    attributes: data.name === undefined ? {} : { name: data.name },
    nodes: [...marks].map(([name, mark]) => ({ key: keyOf(name), attributes: isNumbered ? { name, ...mark } : mark })),
    edges: data.edges.map(([from, to, label]) => ({
      source: keyOf(from),
      target: keyOf(to),
      attributes: { label: typeof label === 'string' ? labelText(label) : label },
    })),
  };
}
