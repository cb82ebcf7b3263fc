import { InputError } from '../core/errors.js';
import { dotString, UNWRITABLE } from '../formats/markup.js';

export type PictureFormat = 'svg' | 'dot';

/** Vertices and edges together. The time that Graphviz takes for a layout grows with about the cube of this. */
export const PICTURE_LIMITS = { svg: 600, dot: 200_000 } as const satisfies Record<PictureFormat, number>;

const NODE_STYLES = {
  input: 'fillcolor="#dbeafe", color="#2563eb"',
  output: 'fillcolor="#dcfce7", color="#16a34a"',
  box: 'shape=box, style="filled,rounded", height=0.32, margin="0.09,0.03"',
  unit: 'fillcolor="#fef3c7", color="#d97706", style="filled,rounded,dashed"',
  faint: 'fillcolor=white, color="#cbd5e1", fontcolor="#94a3b8"',
  changed: 'fillcolor="#ede9fe", color="#7c3aed"',
  next: 'fillcolor="#fee2e2", color="#dc2626", penwidth=2',
};

const EDGE_STYLES = {
  unit: 'style=dashed, color="#d97706", fontcolor="#b45309"',
  faint: 'color="#cbd5e1", fontcolor="#94a3b8"',
  line: 'dir=none',
  changed: 'color="#7c3aed", fontcolor="#6d28d9"',
  next: 'color="#dc2626", fontcolor="#dc2626", penwidth=2',
};

const LAYOUTS = {
  columns: 'ranksep=2',
  springs: 'layout=neato, overlap=false, splines=true',
};

type NodeStyle = keyof typeof NODE_STYLES;
type EdgeStyle = keyof typeof EDGE_STYLES;
/** Later styles win, and `false` stands for none. */
type Styles<Style> = readonly (Style | false)[];

const LONGEST_TEXT = 40;
const FONT = 'fontname="Helvetica"';

/** A Graphviz drawing in the making. It refuses to grow past the limit of its format. */
export class Picture {
  private readonly lines: string[] = [];
  private size = 0;
  private panels = 0;

  constructor(readonly format: PictureFormat) {}

  node(id: string | number, text: string, ...styles: Styles<NodeStyle>): void {
    // A circle would grow with its text in both directions.
    const shape = text.length > 3 ? NODE_STYLES.box : '';
    this.add(this.idOf(id), [`label=${shown(text)}`, shape, ...styles.map((style) => style && NODE_STYLES[style])]);
  }

  edge(from: string | number, to: string | number, text: string, ...styles: Styles<EdgeStyle>): void {
    const attributes = [text && `label=${shown(text)}`, ...styles.map((style) => style && EDGE_STYLES[style])];
    this.add(`${this.idOf(from)} -> ${this.idOf(to)}`, attributes);
  }

  /** Lines up nodes at the left or the right end. */
  align(end: 'min' | 'max', ids: readonly (string | number)[]): void {
    if (ids.length > 0) this.lines.push(`{ rank=${end}; ${ids.map((id) => this.idOf(id)).join('; ')} }`);
  }

  /** Chooses another layout than that in layers from left to right. */
  layOut(layout: keyof typeof LAYOUTS): void {
    this.lines.push(`graph [${LAYOUTS[layout]}];`);
  }

  /** A frame with a caption. Each has its own node ids. */
  panel(caption: readonly string[], fill: () => void): void {
    this.panels++;
    const label = caption.map(shown).join(' + "\\l" + ');
    this.lines.push(`subgraph cluster_${this.panels} {`, `label=${label} + "\\l"; sortv=${this.panels};`);
    fill();
    this.lines.push('}');
  }

  /** Refuses early what is known to be too large. */
  reserve(size: number): void {
    if (this.size + size <= PICTURE_LIMITS[this.format]) return;
    const limit = `the limit for ${this.format} is ${PICTURE_LIMITS[this.format].toLocaleString('en-US')}`;
    const advice = this.format === 'svg' ? '; --to dot holds more' : '';
    throw new InputError(`too many vertices and edges to draw: ${limit}${advice}`);
  }

  async render(): Promise<string> {
    const columns = Math.min(3, Math.ceil(Math.sqrt(this.panels)));
    const dot = [
      'digraph {',
      `graph [rankdir=LR, bgcolor=white, pad=0.15, nodesep=0.22, ranksep=0.45, ${FONT}, fontsize=12];`,
      'graph [style=rounded, pencolor="#cbd5e1", labeljust=l, fontcolor="#0f172a"];',
      ...(this.panels > 1 ? [`graph [pack=16, packmode="array_tu${columns}"];`] : []),
      `node [shape=circle, style=filled, width=0.42, margin=0.02, ${FONT}, fontsize=12];`,
      'node [fillcolor="#f1f5f9", color="#475569", fontcolor="#0f172a", penwidth=1.2];',
      `edge [color="#64748b", fontcolor="#334155", arrowsize=0.6, ${FONT}, fontsize=11];`,
      ...this.lines,
    ].join('\n  ');
    if (this.format === 'dot') return `${dot}\n}\n`;
    const viz = await (await import('@viz-js/viz')).instance();
    return viz.renderString(`${dot}}`, { format: 'svg' });
  }

  private add(subject: string, attributes: readonly (string | false)[]): void {
    this.reserve(1);
    this.size++;
    const list = attributes.filter(Boolean).join(', ');
    this.lines.push(list ? `${subject} [${list}];` : `${subject};`);
  }

  private idOf(id: string | number): string {
    return this.panels > 0 ? `p${this.panels}_${id}` : `n${id}`;
  }
}

function shown(text: string): string {
  const short = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
  return dotString(short.replace(UNWRITABLE, '\ufffd'));
}
