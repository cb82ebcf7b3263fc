import { InputError } from '../core/errors.js';
import { dotString, UNWRITABLE } from '../formats/markup.js';
import { isUnitLabel, numericValue } from '../instance/label.js';

export type PictureFormat = 'svg' | 'dot';

/** Vertices and edges together, in a picture or in all frames. Graphviz's time for a layout grows steeply with them. */
export const PICTURE_LIMITS = { svg: 600, svgSteps: 6000, dot: 200_000 } as const;

const NODE_STYLES = {
  input: 'fillcolor="#dbeafe", color="#2563eb"',
  output: 'fillcolor="#dcfce7", color="#16a34a"',
  box: 'shape=box, style="filled,rounded", height=0.32, margin="0.14,0.03"',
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

type Id = string | number;
type NodeStyle = keyof typeof NODE_STYLES;
type EdgeStyle = keyof typeof EDGE_STYLES;
/** Later styles win, and `false` stands for none. */
type Styles<Style> = readonly (Style | false)[];

const LONGEST_TEXT = 40;
const FONT = 'fontname="Helvetica"';

/** A Graphviz graph in the making. It refuses to grow past the limit of its format. */
export class Picture {
  /** Vertices and edges so far. */
  size = 0;
  private readonly lines: string[] = [];

  constructor(
    readonly format: PictureFormat,
    private readonly caption: readonly string[] = [],
  ) {}

  node(id: Id, text: string, ...styles: Styles<NodeStyle>): void {
    // A circle would grow with its text in both directions.
    const all = new Set([text.length > 3 && ('box' as const), ...styles]);
    this.add(`n${id}`, [`label=${shown(text)}`, ...[...all].map((style) => style && NODE_STYLES[style])]);
  }

  /** A unit edge is dashed, and shows its label only if that is -1. */
  edge(from: Id, to: Id, label = '', ...styles: Styles<EdgeStyle>): void {
    const all = [isUnitLabel(label) && ('unit' as const), ...styles];
    const text = label !== '' && numericValue(label) !== 1 && `label=${shown(label)}`;
    this.add(`n${from} -> n${to}`, [text, ...all.map((style) => style && EDGE_STYLES[style])]);
  }

  /** Lines up nodes at the left or the right end. */
  align(end: 'min' | 'max', ids: readonly Id[]): void {
    if (ids.length > 0) this.lines.push(`{ rank=${end}; ${ids.map((id) => `n${id}`).join('; ')} }`);
  }

  /** Chooses another layout than that in layers from left to right. */
  layOut(layout: keyof typeof LAYOUTS): void {
    this.lines.push(`graph [${LAYOUTS[layout]}];`);
  }

  /** Pins the nodes round a circle, clockwise from the left. Graphviz's own circular layout is slow on cliques. */
  ring(ids: readonly Id[]): void {
    const radius = Math.max(0.8, 0.14 * ids.length);
    this.lines.push('graph [layout=neato, outputorder=edgesfirst];');
    ids.forEach((id, index) => {
      const angle = (2 * Math.PI * index) / ids.length;
      const position = [-Math.cos(angle), Math.sin(angle)].map((part) => (radius * part).toFixed(2));
      this.lines.push(`n${id} [pos="${position}!"];`);
    });
  }

  toDot(): string {
    const caption = this.caption.map((line) => `${shown(line)} + "\\l"`).join(' + ');
    const statements = [
      `graph [rankdir=LR, bgcolor=white, pad=0.2, nodesep=0.22, ranksep=0.7, ${FONT}, fontsize=12];`,
      ...(caption ? [`graph [label=${caption}, labelloc=t, labeljust=l, fontcolor="#0f172a"];`] : []),
      `node [shape=circle, style=filled, width=0.42, margin=0.02, ${FONT}, fontsize=12];`,
      'node [fillcolor="#f1f5f9", color="#475569", fontcolor="#0f172a", penwidth=1.2];',
      `edge [color="#64748b", fontcolor="#334155", arrowsize=0.6, ${FONT}, fontsize=11];`,
      ...this.lines,
    ];
    return `digraph {\n  ${statements.join('\n  ')}\n}\n`;
  }

  private add(subject: string, attributes: readonly (string | false)[]): void {
    checkPictureSize(++this.size, this.format);
    const list = attributes.filter(Boolean).join(', ');
    this.lines.push(list ? `${subject} [${list}];` : `${subject};`);
  }
}

export function checkPictureSize(size: number, format: PictureFormat, limit: number = PICTURE_LIMITS[format]): void {
  if (size <= limit) return;
  const advice = format === 'svg' ? '; --to dot holds more' : '';
  throw new InputError(`too many vertices and edges to draw: the limit is ${limit.toLocaleString('en-US')}${advice}`);
}

function shown(text: string): string {
  const short = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
  return dotString(short.replace(UNWRITABLE, '\ufffd'));
}
