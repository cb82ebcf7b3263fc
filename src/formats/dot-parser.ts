import { quote } from '../core/errors.js';
import { checkLimit, LIMITS } from '../core/limits.js';
import { NameIndex } from '../core/names.js';
import type { AttributedEdge, Attributes } from './attributes.js';
import { DotTokens } from './dot-tokens.js';
import { FORMAT_LIMITS } from './limits.js';

// The DOT language, as Graphviz reads it. Graphviz itself is too slow and too large for a million edges, so it only
// serves as the judge of this parser in the tests.

export interface DotGraph {
  readonly name?: string;
  readonly isDirected: boolean;
  readonly attributes: Attributes;
  /** In the order of their first mention. */
  readonly vertices: readonly DotVertex[];
  readonly edges: readonly AttributedEdge[];
  /** The labels that `edge [label=…]` has set. */
  readonly defaultLabels: ReadonlySet<unknown>;
}

interface DotVertex {
  readonly id: string;
  readonly number: number;
  attributes: Attributes;
}

/** The graph or a subgraph. One that is named again goes on with the members and the defaults that it had. */
interface Subgraph {
  readonly members: Set<DotVertex>;
  readonly children: Map<string, Subgraph>;
  readonly own: Record<'graph' | 'node' | 'edge', Attributes>;
}

/** The open subgraphs, outermost first, and the defaults that hold inside them. */
interface Nesting {
  readonly path: readonly Subgraph[];
  node: Attributes;
  edge: Attributes;
}

const NO_ATTRIBUTES: Attributes = {};

/** Only the attributes in `kept` are stored, by their names in lower case. */
export function parseDot(text: string, kept: ReadonlySet<string>): DotGraph {
  return new DotParser(new DotTokens(text), kept).graph();
}

class DotParser {
  private readonly index = new NameIndex();
  private readonly vertices: DotVertex[] = [];
  private readonly edges: AttributedEdge[] = [];
  /** The position of each edge that a later statement can mean again: by its key, or in a strict graph by its ends. */
  private readonly keyed = new Map<string, number>();
  private readonly defaultLabels = new Set<unknown>();
  private isStrict = false;
  private arrow = '->';
  private pairs = 0;

  constructor(
    private readonly tokens: DotTokens,
    private readonly kept: ReadonlySet<string>,
  ) {}

  graph(): DotGraph {
    const { tokens, vertices, edges, defaultLabels } = this;
    this.isStrict = tokens.takes('strict');
    if (tokens.takes('graph')) this.arrow = '--';
    else tokens.expect('digraph');
    const name = tokens.kind === 'a name' ? tokens.name() : undefined;
    const root = emptySubgraph();
    this.body({ path: [root], node: NO_ATTRIBUTES, edge: NO_ATTRIBUTES });
    while (tokens.takes(';'));
    if (tokens.kind !== 'the end') throw tokens.fault(`a file holds one graph, but ${tokens.shown} follows it`);
    return { name, isDirected: this.arrow === '->', attributes: root.own.graph, vertices, edges, defaultLabels };
  }

  private body(nesting: Nesting): void {
    const { tokens } = this;
    const { own } = nesting.path[nesting.path.length - 1];
    for (tokens.expect('{'); !tokens.takes('}'); tokens.takes(';')) {
      const { kind } = tokens;
      if (kind === 'graph' || kind === 'node' || kind === 'edge') {
        tokens.expect(kind);
        if (tokens.kind !== '[') tokens.expect('[');
        own[kind] = this.attributeLists(own[kind]);
        if (kind !== 'graph') nesting[kind] = { ...nesting[kind], ...own[kind] };
        this.defaultLabels.add(own.edge.label);
      } else {
        const first = kind === 'a name' ? tokens.name() : undefined;
        if (first !== undefined && tokens.kind === '=') own.graph = this.assignment(first, own.graph);
        else this.chain(nesting, first);
      }
    }
  }

  /** Vertices, or edges between every two neighbouring sides of arrows. */
  private chain(nesting: Nesting, first: string | undefined): void {
    const sides = [this.side(nesting, first)];
    while (this.tokens.takes(this.arrow)) sides.push(this.side(nesting));
    const given = this.attributeLists(NO_ATTRIBUTES);
    if (sides.length === 1 && Array.isArray(sides[0])) {
      for (const vertex of sides[0]) vertex.attributes = merged(vertex.attributes, given);
    }
    for (let next = 1; next < sides.length; next++) {
      const tails = inOrder(sides[next - 1]);
      const heads = inOrder(sides[next]);
      this.pairs += tails.length * heads.length;
      checkLimit(this.pairs, LIMITS.edges, 'edges');
      for (const tail of tails) for (const head of heads) this.join(tail, head, nesting.edge, given);
    }
  }

  private side(nesting: Nesting, first?: string): DotVertex[] | Set<DotVertex> {
    const { tokens } = this;
    if (first === undefined && (tokens.kind === '{' || tokens.kind === 'subgraph')) return this.subgraph(nesting);
    const side = [this.vertex(nesting, first ?? tokens.name())];
    while (tokens.takes(',')) side.push(this.vertex(nesting, tokens.name()));
    return side;
  }

  private subgraph({ path, node, edge }: Nesting): Set<DotVertex> {
    checkLimit(path.length + 1, FORMAT_LIMITS.nesting, 'levels of nesting');
    const name = this.tokens.takes('subgraph') && this.tokens.kind === 'a name' ? this.tokens.name() : undefined;
    const { children } = path[path.length - 1];
    const inner = (name !== undefined && children.get(name)) || emptySubgraph();
    if (name !== undefined) children.set(name, inner);
    this.body({ path: [...path, inner], node: merged(node, inner.own.node), edge: merged(edge, inner.own.edge) });
    return inner.members;
  }

  private vertex({ path, node }: Nesting, id: string): DotVertex {
    if (this.tokens.kind === ':') {
      throw this.tokens.fault(`ports are not supported: ${quote(id)} has one; quote a name that holds ":"`);
    }
    const number = this.index.add(id);
    if (number === this.vertices.length) {
      checkLimit(this.vertices.push({ id, number, attributes: node }), LIMITS.vertices, 'vertices');
    }
    const vertex = this.vertices[number];
    for (let depth = 1; depth < path.length; depth++) path[depth].members.add(vertex);
    return vertex;
  }

  private join(tail: DotVertex, head: DotVertex, defaults: Attributes, given: Attributes): void {
    let position = this.edges.length;
    if (this.isStrict || given.key !== undefined) {
      const key = `${tail.number} ${head.number} ${this.isStrict || given.key}`;
      position = this.keyed.get(key) ?? position;
      this.keyed.set(key, position);
    }
    const attributes = merged(this.edges.at(position)?.attributes ?? defaults, given);
    this.edges[position] = { from: tail.id, to: head.id, attributes };
  }

  private attributeLists(attributes: Attributes): Attributes {
    const { tokens } = this;
    while (tokens.takes('[')) {
      for (; !tokens.takes(']'); tokens.takes(',') || tokens.takes(';')) {
        attributes = this.assignment(tokens.name(), attributes);
      }
    }
    return attributes;
  }

  private assignment(written: string, attributes: Attributes): Attributes {
    this.tokens.expect('=');
    const key = written.toLowerCase();
    const value = this.tokens.name().trim() || undefined;
    if (!this.kept.has(key)) return attributes;
    // Most edges have a label and no more, and such a literal takes half the memory.
    return key === 'label' && attributes === NO_ATTRIBUTES ? { label: value } : { ...attributes, [key]: value };
  }
}

function inOrder(side: DotVertex[] | Set<DotVertex>): DotVertex[] {
  return Array.isArray(side) ? side : [...side].sort((a, b) => a.number - b.number);
}

function emptySubgraph(): Subgraph {
  const own = { graph: NO_ATTRIBUTES, node: NO_ATTRIBUTES, edge: NO_ATTRIBUTES };
  return { members: new Set(), children: new Map(), own };
}

/** Attributes are never changed in place, so that a million edges can share theirs. */
function merged(earlier: Attributes, later: Attributes): Attributes {
  return earlier === NO_ATTRIBUTES ? later : later === NO_ATTRIBUTES ? earlier : { ...earlier, ...later };
}
