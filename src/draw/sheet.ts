import { xmlText } from '../formats/markup.js';
import { cornersOf, type Figure, LETTER, type Position, type Rectangle, type Stroke } from './layout.js';
import { EDGE_STYLES, FONT_SIZE, type Look, lookOf, NODE_STYLES, PRINT_SCALE } from './styles.js';

/** As many frames stand in a row as fit into 18 cm when they are printed. */
const ROW_WIDTH = 510 / PRINT_SCALE;
const MARGIN = 7;
const LINE_HEIGHT = 1.25 * FONT_SIZE;
const ARROWHEAD = { length: 8, halfWidth: 2.8 };

/** The frames of an elimination in rows, as one SVG that has its printed size. */
export function sheetOf(figures: readonly Figure[]): string {
  const widthOf = ({ frame, caption }: Figure) => Math.max(frame.width, ...caption.map((line) => LETTER * line.length));
  const cell = 2 * MARGIN + Math.max(...figures.map(widthOf));
  const columns = Math.max(1, Math.min(figures.length, Math.floor(ROW_WIDTH / cell)));
  const parts: string[] = [];
  let y = 0;
  for (let first = 0; first < figures.length; first += columns) {
    const row = figures.slice(first, first + columns);
    const height =
      3 * MARGIN + Math.max(...row.map(({ frame, caption }) => frame.height + LINE_HEIGHT * caption.length));
    row.forEach((figure, column) => {
      const border = tag('rect', { width: cell, height, fill: 'white', stroke: '#cbd5e1' });
      parts.push(
        tag('g', { transform: `translate(${[column * cell, y].map(rounded)})` }, `\n${border}${frameSvg(figure)}`),
      );
    });
    y += height;
  }
  const [width, height] = [columns * cell, y].map((length) => `${rounded(PRINT_SCALE * length)}pt`);
  const font = { 'font-family': 'Helvetica,Arial,sans-serif', 'font-size': FONT_SIZE };
  const viewBox = `0 0 ${rounded(columns * cell)} ${rounded(y)}`;
  return tag('svg', { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox, ...font }, `\n${parts.join('')}`);
}

function frameSvg({ caption, nodes, strokes, frame }: Figure): string {
  const [[left], [, top]] = cornersOf(frame);
  const place = ([x, y]: Position): Position => [
    MARGIN + x - left,
    2 * MARGIN + LINE_HEIGHT * caption.length + top - y,
  ];
  const labelled = (box: Rectangle, text: string, look: Look, rx: number) => {
    const [[x, y], { width, height }] = [place(box.centre), box];
    const shape = tag('rect', {
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
      rx,
      fill: look.fill,
      ...pen(look),
    });
    return shape + tag('text', { x, y: y + 0.35 * FONT_SIZE, 'text-anchor': 'middle', fill: look.text }, xmlText(text));
  };
  return [
    ...caption.map((line, index) => tag('text', { x: MARGIN, y: LINE_HEIGHT * (index + 1) + 2 }, xmlText(line))),
    ...strokes.map((stroke) => arrowSvg(stroke, place)),
    ...strokes.map(({ edge, label }) =>
      label ? labelled(label, label.text, { fill: 'white', text: lookOf(EDGE_STYLES, edge.styles).text }, 2) : '',
    ),
    ...nodes.map((node) => {
      const look = lookOf(NODE_STYLES, node.styles);
      return labelled(node, node.text, look, look.isBox ? 5 : node.width / 2);
    }),
  ].join('');
}

function arrowSvg({ edge, curve }: Stroke, place: (position: Position) => Position): string {
  const look = lookOf(EDGE_STYLES, edge.styles);
  const [start, first, second, [x, y]] = curve.map(place);
  const angle = Math.atan2(y - second[1], x - second[0]);
  const { length, halfWidth } = ARROWHEAD;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const behind = (side: number) => [x - length * cos + side * sin, y - length * sin - side * cos];
  const list = (...points: (readonly number[])[]) => points.map((point) => point.map(rounded)).join(' ');
  const line = tag('path', { d: `M${list(start)}C${list(first, second, behind(0))}`, fill: 'none', ...pen(look) });
  return line + tag('polygon', { points: list([x, y], behind(halfWidth), behind(-halfWidth)), fill: look.stroke });
}

function pen({ stroke, width, isDashed }: Look) {
  return { stroke, 'stroke-width': width, 'stroke-dasharray': isDashed ? '5,3' : undefined };
}

function tag(name: string, attributes: Record<string, string | number | undefined>, content?: string): string {
  const list = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${typeof value === 'number' ? rounded(value) : value}"`,
  );
  return `<${name}${list.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}\n`;
}

function rounded(length: number): number {
  return Math.round(10 * length) / 10;
}
