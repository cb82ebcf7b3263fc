/** How a node or an edge looks. Colour is never the only difference, so a figure also reads in grey. */
export interface Look {
  readonly fill?: string;
  readonly stroke?: string;
  readonly text?: string;
  readonly width?: number;
  readonly isDashed?: boolean;
  readonly isBox?: boolean;
  /** An edge without an arrowhead. */
  readonly isLine?: boolean;
}

export const NODE_STYLES = {
  plain: { fill: '#f1f5f9', stroke: '#475569', text: '#0f172a', width: 1.2 },
  input: { fill: '#dbeafe', stroke: '#2563eb' },
  output: { fill: '#dcfce7', stroke: '#16a34a' },
  box: { isBox: true },
  unit: { fill: '#fef3c7', stroke: '#d97706', isDashed: true },
  faint: { fill: '#ffffff', stroke: '#cbd5e1', text: '#94a3b8' },
  changed: { fill: '#ede9fe', stroke: '#7c3aed', width: 1.6 },
  next: { fill: '#fee2e2', stroke: '#dc2626', width: 2.4 },
} as const satisfies Record<string, Look>;

export const EDGE_STYLES = {
  plain: { stroke: '#64748b', text: '#1e293b', width: 1 },
  unit: { stroke: '#d97706', text: '#b45309', isDashed: true },
  faint: { stroke: '#b6c2d1', text: '#94a3b8' },
  line: { isLine: true },
  changed: { stroke: '#7c3aed', text: '#6d28d9', width: 1.6 },
  next: { stroke: '#dc2626', text: '#dc2626', width: 2.4 },
} as const satisfies Record<string, Look>;

export type NodeStyle = keyof typeof NODE_STYLES;
export type EdgeStyle = keyof typeof EDGE_STYLES;

/** Later styles win. */
export function lookOf<Style extends string>(table: Record<Style | 'plain', Look>, styles: readonly Style[]): Look {
  return Object.assign({}, table.plain, ...styles.map((style) => table[style]));
}

/** Pictures are laid out in points for type of this size. */
export const FONT_SIZE = 12;
/** Figures for print shrink by this factor, which leaves their type at about 8 points. */
export const PRINT_SCALE = 0.65;
