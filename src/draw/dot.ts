import { dotString } from '../formats/markup.js';
import type { Picture } from './picture.js';
import { EDGE_STYLES, FONT_SIZE, type Look, lookOf, NODE_STYLES } from './styles.js';

const FONT = `fontname="Helvetica", fontsize=${FONT_SIZE}`;

/** Graphviz's own circular layout is slow on cliques, so the nodes of a ring are pinned. */
const LAYOUTS = {
  layers: 'layout=dot',
  columns: 'ranksep=2',
  springs: 'layout=neato, overlap=false, splines=true',
  ring: 'layout=neato, outputorder=edgesfirst',
};
/** In inches. */
const RING = { leastRadius: 0.8, radiusPerNode: 0.14 };

/** With `labelRoom`, the labels of the edges are left out, and the layers stand so many inches apart instead. */
export function pictureDot({ nodes, edges, ends, layout, caption }: Picture, labelRoom?: number): string {
  const title = caption.map((line) => `${dotString(line)} + "\\l"`).join(' + ');
  const statement = (subject: string, ...attributes: (string | false)[]) =>
    `${subject} [${attributes.filter(Boolean).join(', ')}];`.replace(' [];', ';');
  const pin = (index: number) => {
    const radius = Math.max(RING.leastRadius, RING.radiusPerNode * nodes.length);
    const angle = (2 * Math.PI * index) / nodes.length;
    return `pos="${[-Math.cos(angle), Math.sin(angle)].map((part) => (radius * part).toFixed(2))}!"`;
  };
  const statements = [
    `graph [rankdir=LR, bgcolor=white, pad=0.2, nodesep=0.22, ranksep=${labelRoom ?? 0.7}, ${FONT}];`,
    `graph [${LAYOUTS[layout]}];`,
    ...(title && !labelRoom ? [`graph [label=${title}, labelloc=t, labeljust=l];`] : []),
    statement('node', `shape=circle, style=filled, width=0.42, margin=0.02, ${FONT}`, ...dotLook(NODE_STYLES.plain)),
    statement('edge', `arrowsize=0.6, ${FONT}`, ...dotLook(EDGE_STYLES.plain)),
    ...nodes.map(({ id, text, styles }, index) => {
      const look = lookOf({ ...NODE_STYLES, plain: {} }, styles);
      return statement(id, `label=${dotString(text)}`, ...dotLook(look), layout === 'ring' && pin(index));
    }),
    ...edges.map(({ from, to, text, styles }) => {
      const look = lookOf({ ...EDGE_STYLES, plain: {} }, styles);
      return statement(`${from} -> ${to}`, text !== '' && !labelRoom && `label=${dotString(text)}`, ...dotLook(look));
    }),
    ...Object.entries(ends).flatMap(([end, ids]) => (ids.length > 0 ? `{ rank=${end}; ${ids.join('; ')} }` : [])),
  ];
  return `digraph {\n  ${statements.join('\n  ')}\n}\n`;
}

function dotLook({ fill, stroke, text, width, isDashed, isBox, isLine }: Look): string[] {
  const style = [isBox && 'filled,rounded', isDashed && 'dashed'].filter(Boolean).join();
  const values = { fillcolor: fill, color: stroke, fontcolor: text, penwidth: width, style, dir: isLine && 'none' };
  const attributes = Object.entries(values).flatMap(([key, value]) => (value ? `${key}="${value}"` : []));
  return isBox ? [...attributes, 'shape=box, height=0.32, margin="0.1,0.03"'] : attributes;
}
