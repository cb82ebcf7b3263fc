import { InputError, quote } from '../core/errors.js';
import {
  type AttributedEdge,
  type AttributedGraph,
  type Attributes,
  type FullGraphData,
  markVertices,
  undirected,
} from './attributes.js';
import { parseDot } from './dot-parser.js';
import { labelText } from './labels.js';
import { dotString, dotText, UNWRITABLE } from './markup.js';
import { joinLines } from './pieces.js';

/** The attributes that mean something to us. `weight` is a hint for the layout. */
const KEPT = new Set(
  'label partial value input inputs output outputs role type kind key dir tailport headport style'.split(' '),
);
/** Graphviz replaces these by the names of the edge, its ends or the graph. Such a label says nothing of the value. */
const NAME_ESCAPE = /^(?:[^\\]|\\.)*?\\[EGHLNT]/s;
/** At the end of a label, these only align it. */
const ALIGNMENT = /(?<!\\)\\[nlr]$/;

export function readDot(text: string): AttributedGraph {
  if (text.search(UNWRITABLE) >= 0) throw new InputError('broken DOT: it holds a control character');
  const graph = parseDot(text, KEPT);
  if (!graph.isDirected) throw undirected('"graph", not "digraph"');
  // What is invisible is there for the layout.
  let edges = graph.edges.filter(({ attributes }) => !isInvisible(attributes));
  const props = new Set(graph.vertices.filter(({ attributes }) => isInvisible(attributes)).map(({ id }) => id));
  if (props.size > 0) for (const { from, to } of edges) for (const end of [from, to]) props.delete(end);
  let vertices: AttributedGraph['vertices'] = graph.vertices.filter(({ id }) => !props.has(id));
  edges.forEach(checkEdge);

  if (/\\|&#/.test(text)) {
    vertices = vertices.map(({ id, attributes }) => ({ id: dotText(id), attributes }));
    edges = edges.map(({ from, to, attributes }) => ({
      from: dotText(from),
      to: dotText(to),
      attributes: unescaped(attributes),
    }));
  }
  const attributes = { ...unescaped(graph.attributes), name: dotText(graph.name ?? '') || undefined };
  return { attributes, vertices, edges, defaultLabels: graph.defaultLabels };
}

export function writeDot(data: FullGraphData): string {
  const statement = (subject: string, attributes: string) => `  ${subject}${attributes && ` [${attributes}]`};`;
  // An edge brings its ends with it.
  const vertices = joinLines([...markVertices(data, [])], ([name, mark]) =>
    statement(
      dotString(name),
      Object.entries(mark)
        .map(([role, place]) => `${role}=${place}`)
        .join(', '),
    ),
  );
  const edges = joinLines(data.edges, ([from, to, label]) =>
    statement(
      `${dotString(from)} -> ${dotString(to)}`,
      label === undefined ? '' : `label=${dotString(labelText(label))}`,
    ),
  );
  return `digraph ${data.name === undefined ? '' : `${dotString(data.name)} `}{\n${vertices}${edges}}\n`;
}

function isInvisible({ style }: Attributes): boolean {
  return typeof style === 'string' && /\binvis(ible)?\b/.test(style);
}

function checkEdge({ from, to, attributes: { tailport, headport, dir = 'forward' } }: AttributedEdge): void {
  if (!tailport && !headport && dir === 'forward') return;
  const place = `the edge ${quote(from)} -> ${quote(to)}`;
  if (dir !== 'forward') throw new InputError(`${place} is undirected or reversed: dir=${quote(dir)}`);
  throw new InputError(`ports are not supported: ${place} has one`);
}

function unescaped(attributes: Attributes): Attributes {
  const plain = (value: string) =>
    value.includes('\\') && NAME_ESCAPE.test(value) ? undefined : dotText(value.replace(ALIGNMENT, '')) || undefined;
  return Object.fromEntries(Object.entries(attributes).map(([key, value]) => [key, value && plain(value as string)]));
}
