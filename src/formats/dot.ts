import { InputError, quote } from '../core/errors.js';
import { checkLimit } from '../core/limits.js';
import type { GraphData } from '../instance/graph.js';
import { attributesOf, type FullGraphData, fromAttributes, markVertices, undirected } from './attributes.js';
import { checkLength, FORMAT_LIMITS } from './limits.js';
import { dotString, dotText, UNWRITABLE } from './markup.js';

/** Graphviz's `dot_json`. Subgraphs come first among the objects, and attributes stand beside the fields. */
interface DotJson {
  readonly name: string;
  readonly directed: boolean;
  readonly _subgraph_cnt: number;
  readonly objects?: readonly { readonly name: string }[];
  readonly edges?: readonly { readonly tail: number; readonly head: number }[];
}

// The repetitions are bounded so that no text can overflow the stack of the matcher.
const TOKEN =
  /"[^"\\]*(?:\\.[^"\\]*){0,9999}"?|\/\*.*?(?:\*\/|$)|(?:\/\/|#)[^\n]*|<[^<>]*(?:<[^<>]*>[^<>]*){0,9999}>|-[->]|[\w.\x80-\uffff]+|\S/gs;
const NAME = /^[\w.\x80-\uffff"<]/;
const COMMENT = /^(\/[/*]|#)/;
/** Other attributes could overwrite a field of `dot_json` or garble its text. `weight` is a hint for the layout. */
const MEANINGFUL = /^"?(label|partial|value|inputs?|outputs?|role|type|kind|key|dir|(tail|head)port)"?$/i;

export async function readDot(text: string): Promise<GraphData> {
  checkLength(text.length, 'dot');
  if (text.search(UNWRITABLE) >= 0) throw new InputError('broken DOT: it holds a control character');
  checkExtent(text);
  const graph = await parse(protect(text));
  if (!graph.directed) throw undirected('"graph", not "digraph"');

  const objects = graph.objects ?? [];
  const attributesIn = (object: object) =>
    attributesOf(
      Object.entries(object).map(([key, value]) => [key, typeof value === 'string' ? dotText(value.trim()) : value]),
    );
  const edges = (graph.edges ?? []).map((edge) => {
    const [from, to] = [dotText(objects[edge.tail].name), dotText(objects[edge.head].name)];
    const attributes = attributesIn(edge);
    const place = () => `the edge ${quote(from)} -> ${quote(to)}`;
    if (attributes.has('tailport') || attributes.has('headport')) {
      throw new InputError(`ports are not supported: ${place()} has one; quote a name that holds ":"`);
    }
    const direction = attributes.get('dir') ?? 'forward';
    if (direction !== 'forward') throw new InputError(`${place()} is undirected or reversed: dir=${quote(direction)}`);
    return { from, to, attributes };
  });
  const vertices = objects
    .slice(graph._subgraph_cnt)
    .map((node) => ({ id: dotText(node.name), attributes: attributesIn(node) }));
  // Graphviz calls a graph without a name "%1" or the like.
  const name = graph.name.startsWith('%') ? '' : graph.name;
  return fromAttributes({ attributes: attributesIn({ ...graph, name }), vertices, edges });
}

export function writeDot(data: FullGraphData): string {
  const statement = (subject: string, attributes: string[]) =>
    `  ${subject}${attributes.length > 0 ? ` [${attributes.join(', ')}]` : ''};`;
  const vertices = [...markVertices(data)].map(([name, mark]) =>
    statement(
      dotString(name),
      Object.entries(mark).map(([role, place]) => `${role}=${place}`),
    ),
  );
  const edges = data.edges.map(([from, to, label]) =>
    statement(`${dotString(from)} -> ${dotString(to)}`, label === undefined ? [] : [`label=${dotString(`${label}`)}`]),
  );
  const title = data.name === undefined ? '' : `${dotString(data.name)} `;
  return [`digraph ${title}{`, ...vertices, ...edges, '}\n'].join('\n');
}

async function parse(text: string): Promise<DotJson> {
  // A fresh Graphviz for each file, because its parser keeps state after an error.
  const viz = await (await import('@viz-js/viz')).instance();
  const { output, errors } = viz.render(text, { format: 'dot_json', engine: 'nop' });
  // Of "1a" Graphviz makes two vertices, with only a warning.
  const fault = errors.find(({ message }) => output === undefined || message.startsWith('syntax'));
  if (fault || !output) throw new InputError(`broken DOT: ${fault?.message.replace(/\s+/g, ' ') ?? 'no graph found'}`);
  return JSON.parse(output);
}

/** Hides the attributes that mean nothing to us, and saves the names that Graphviz would discard. */
function protect(text: string): string {
  const equals = /\s*=/y;
  return text.replace(TOKEN, (token, offset: number) => {
    equals.lastIndex = offset + token.length;
    if (equals.test(text) && NAME.test(token) && !MEANINGFUL.test(token)) return 'ignored';
    return token.startsWith('"%') ? `"&#37;${token.slice(2)}` : token;
  });
}

/**
 * Graphviz ignores whatever follows the first graph, and makes of `{a b} -> {c d}` an edge for each pair. This counts
 * the names on both sides of each arrow, so that a short file cannot ask for millions of edges.
 */
function checkExtent(text: string): void {
  const open = () => ({ names: 0, tails: 0, side: 0 });
  const outer: ReturnType<typeof open>[] = [];
  let [block, edges, previous, inAttributes, isClosed] = [open(), 0, '', false, false];
  for (const [token] of text.matchAll(TOKEN)) {
    if (COMMENT.test(token)) continue;
    if (isClosed && token !== ';') throw new InputError(`a file holds one graph, but ${quote(token)} follows it`);
    checkLimit(token.length, FORMAT_LIMITS.dotToken, 'characters in one name');
    let names = 0;
    if (token === '[' || token === ']') inAttributes = token === '[';
    else if (inAttributes) continue;
    else if (token === '->' || token === '--') [block.tails, block.side] = [block.side, 0];
    else if (token === '}') {
      names = block.names;
      block = outer.pop() ?? block;
      isClosed = outer.length === 0;
    } else if (token === '{' || NAME.test(token)) {
      const continues = /^(-[->]?|,|subgraph)$/i.test(previous) || (token === '{' && block.side === 0);
      if (!continues) [block.tails, block.side] = [0, 0];
      if (token === '{') {
        checkLimit(outer.push(block), FORMAT_LIMITS.nesting, 'levels of nesting');
        block = open();
      } else if (!/^subgraph$/i.test(token) && !/^subgraph$/i.test(previous)) names = 1;
    }
    block.names += names;
    block.side += names;
    edges += names * block.tails;
    checkLimit(edges, FORMAT_LIMITS.dotEdges, 'edges for DOT');
    checkLimit(block.names, 3 * FORMAT_LIMITS.dotEdges, 'names for DOT');
    previous = token;
  }
}
