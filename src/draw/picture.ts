import { InputError } from '../core/errors.js';
import { UNWRITABLE } from '../formats/markup.js';
import { isUnitLabel, numericValue } from '../instance/label.js';
import type { PictureFormat } from './options.js';
import type { EdgeStyle, NodeStyle } from './styles.js';

/** Vertices and edges together, in a picture or in all frames. Graphviz's time for a layout grows steeply with them. */
export const PICTURE_LIMITS = { svg: 600, svgSteps: 6000, dot: 200_000 } as const;

const LONGEST_TEXT = 40;
/** A circle would grow with a longer text in both directions. */
const LONGEST_IN_A_CIRCLE = 3;

type NodeId = string | number;
/** Later styles win, and `false` stands for none. */
type Styles<Style> = readonly (Style | false)[];

export interface PictureNode {
  readonly id: string;
  readonly text: string;
  readonly styles: readonly NodeStyle[];
}

export interface PictureEdge {
  readonly from: string;
  readonly to: string;
  readonly text: string;
  readonly styles: readonly EdgeStyle[];
}

/** What is to be drawn, in no format yet. It refuses to grow past the limit of the format that it is meant for. */
export class Picture {
  readonly nodes: PictureNode[] = [];
  readonly edges: PictureEdge[] = [];
  /** The nodes that are lined up at the left and at the right end. */
  readonly ends = { min: [] as string[], max: [] as string[] };
  /** Layers and columns run from left to right, and a ring clockwise from the left. */
  layout: 'layers' | 'columns' | 'springs' | 'ring' = 'layers';
  /** An earlier picture that holds all nodes of this one. They stay where they are in it. */
  after?: Picture;
  readonly caption: readonly string[];

  constructor(
    readonly format: PictureFormat,
    caption: readonly string[] = [],
  ) {
    this.caption = caption.map(shown);
  }

  get size(): number {
    return this.nodes.length + this.edges.length;
  }

  node(id: NodeId, text: string, ...styles: Styles<NodeStyle>): void {
    const all = new Set([text.length > LONGEST_IN_A_CIRCLE && ('box' as const), ...styles]);
    this.nodes.push({ id: `n${id}`, text: shown(text), styles: [...all].filter((style) => style !== false) });
    checkPictureSize(this.size, this.format);
  }

  /** A unit edge is dashed, and shows its label only if that is -1. */
  edge(from: NodeId, to: NodeId, label = '', ...styles: Styles<EdgeStyle>): void {
    const all = [isUnitLabel(label) && ('unit' as const), ...styles].filter((style) => style !== false);
    const text = numericValue(label) === 1 ? '' : shown(label);
    this.edges.push({ from: `n${from}`, to: `n${to}`, text, styles: all });
    checkPictureSize(this.size, this.format);
  }

  align(end: 'min' | 'max', ids: Iterable<NodeId>): void {
    this.ends[end] = Array.from(ids, (id) => `n${id}`);
  }
}

export function checkPictureSize(size: number, format: PictureFormat, limit: number = PICTURE_LIMITS.svg): void {
  const [most, advice] = format === 'dot' ? [PICTURE_LIMITS.dot, ''] : [limit, '; --to dot holds more'];
  if (size <= most) return;
  throw new InputError(`too many vertices and edges to draw: the limit is ${most.toLocaleString('en-US')}${advice}`);
}

function shown(text: string): string {
  const short = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
  return short.replace(UNWRITABLE, '\ufffd');
}
