import type { AbstractGraph, SerializedGraph } from 'graphology-types';
import { InputError, quote } from '../core/errors.js';
import { listAt, nameAt } from '../core/fields.js';
import { createGraph, type GraphData, type GraphInstance } from '../instance/graph.js';
import { attributesOf, type FullGraphData, fromAttributes, isRecord, markVertices, undirected } from './attributes.js';

/** Builds an instance from a graphology graph. Edges may have a `label`, and nodes `input` or `output`. */
export function fromGraphology(graph: AbstractGraph): GraphInstance {
  return createGraph(readGraphology(graph.export()));
}

/** Reads what graphology's `export()` gives. */
export function readGraphology(value: unknown): GraphData {
  const graph = recordAt(value, 'a graph');
  if (recordAt(graph.options ?? {}, 'options').type === 'undirected') throw undirected('its type says so');
  if ('inputs' in graph || 'outputs' in graph) {
    throw new InputError('"nodes" belongs to graphology\'s JSON: beside "inputs" and "outputs", write "vertices"');
  }
  const attributesAt = (owner: Record<string, unknown>, place: string) =>
    attributesOf(Object.entries(recordAt(owner.attributes ?? {}, `${place}attributes`)));
  const vertices = listAt(graph.nodes, 'nodes').map((item, index) => {
    const place = `nodes[${index}]`;
    const node = recordAt(item, place);
    return { id: nameAt(node.key, `${place}.key`), attributes: attributesAt(node, `${place}.`) };
  });
  const edges = listAt(graph.edges, 'edges').map((item, index) => {
    const place = `edges[${index}]`;
    const edge = recordAt(item, place);
    if (edge.undirected) throw undirected(`${place} has no direction`);
    if ('label' in edge) throw new InputError(`${place}: the label belongs in "attributes"`);
    const [from, to] = [nameAt(edge.source, `${place}.source`), nameAt(edge.target, `${place}.target`)];
    return { from, to, attributes: attributesAt(edge, `${place}.`) };
  });
  return fromAttributes({ attributes: attributesAt(graph, ''), vertices, edges });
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
    edges: data.edges.map(([from, to, label]) => ({ source: keyOf(from), target: keyOf(to), attributes: { label } })),
  };
}

function recordAt(value: unknown, place: string): Record<string, unknown> {
  if (!isRecord(value)) throw new InputError(`in graphology's JSON, ${place} must be an object, not ${quote(value)}`);
  return value;
}
