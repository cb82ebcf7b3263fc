import type { Viz } from '@viz-js/viz';
import { pictureDot } from './dot.js';
import type { Picture, PictureEdge, PictureNode } from './picture.js';
import { FONT_SIZE } from './styles.js';

// Figures for print. Graphviz places the nodes, once for all frames of an elimination, so that nothing jumps about. Its
// edges wind and their labels float between them; here an edge is straight or one curve, and its label sits on it.

/** In points, with y upwards. */
export type Position = readonly [x: number, y: number];

export interface Rectangle {
  readonly centre: Position;
  readonly width: number;
  readonly height: number;
}

/** A cubic Bézier curve, from the rim of one node to that of the other. */
export interface Stroke {
  readonly edge: PictureEdge;
  readonly curve: readonly Position[];
  readonly isStraight: boolean;
  /** How far along the curve the label stands, from 0 to 1. */
  readonly along: number;
  readonly label?: Rectangle & { readonly text: string };
}

export interface Figure {
  readonly caption: readonly string[];
  readonly nodes: readonly (PictureNode & Rectangle)[];
  readonly strokes: readonly Stroke[];
  /** Round all of it. */
  readonly frame: Rectangle;
}

/** The width of an average letter. */
export const LETTER = 0.58 * FONT_SIZE;
/** Between two layers, besides the longest label. */
const LAYER_GAP = 20;
/** How far a control point of an edge may lie beside it, as a share of its length. */
const OFFSETS = [0.08, -0.08, 0.15, -0.15, 0.25, -0.25, 0.4, -0.4];
/** Arcs, and for where none is clear, curves like an S. */
const BENDS = [...OFFSETS.map((offset) => [offset, offset]), ...OFFSETS.map((offset) => [2 * offset, -2 * offset])];
const STRAIGHT = [0, 0];
/** Where a label may stand, the best first. */
const LABEL_PLACES = [0.45, 0.55, 0.35, 0.65, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86];
/** An edge is tested against nodes and labels at points this far apart. */
const SAMPLE_SPACING = 4;
const CLEARANCE = 3;
/** Two edges in one square of this side run together. */
const INK_CELL = 8;
/** To hide a node or a label is as bad as to meet so many edges. */
const HIDING = 10;

export function layOut(viz: Viz, pictures: readonly Picture[]): Figure[] {
  const letters = pictures
    .flatMap(({ edges }) => edges)
    .reduce((most, { text }) => Math.max(most, labelOn(text).length), 1);
  const placed = new Map<Picture, Map<string, Rectangle>>();
  return pictures.map((picture) => {
    const model = picture.after ?? picture;
    const places = placed.get(model) ?? placeNodes(viz, model, LAYER_GAP + LETTER * letters);
    placed.set(model, places);
    const nodes = picture.nodes.map((node) => ({ ...node, ...(places.get(node.id) as Rectangle) }));
    const strokes = placeLabels(routeEdges(picture.edges, nodes), nodes);
    const corners = [...places.values(), ...strokes.flatMap(({ label }) => label ?? [])].flatMap(cornersOf);
    const frame = around([...corners, ...strokes.flatMap(({ curve }) => samplesOf(curve))]);
    return { caption: picture.caption, nodes, strokes, frame };
  });
}

export function cornersOf({ centre: [x, y], width, height }: Rectangle): [Position, Position] {
  return [
    [x - width / 2, y - height / 2],
    [x + width / 2, y + height / 2],
  ];
}

function placeNodes(viz: Viz, picture: Picture, gap: number): Map<string, Rectangle> {
  const plain = viz.renderString(pictureDot(picture, gap / 72), { format: 'plain' });
  return new Map(
    Array.from(plain.matchAll(/^node (\w+) (\S+) (\S+) (\S+) (\S+)/gm), ([, id, ...inches]) => {
      const [x, y, width, height] = inches.map((length) => 72 * Number(length));
      return [id, { centre: [x, y], width, height }];
    }),
  );
}

/** On a line, a bare minus sign would pass for part of it. */
function labelOn(text: string): string {
  return text.startsWith('-') ? `(${text})` : text;
}

/** An edge is straight if nothing is in its way. The others take the bend that best keeps off nodes and other edges. */
function routeEdges(edges: readonly PictureEdge[], nodes: Figure['nodes']): Omit<Stroke, 'along'>[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const endsOf = ({ from, to }: PictureEdge) => [from, to].map((id) => byId.get(id) as Figure['nodes'][number]);
  const curveOf = (edge: PictureEdge, bend: readonly number[]) => curveBetween(endsOf(edge), bend);
  const nodesHit = (edge: PictureEdge, points: readonly Position[]) =>
    nodes.filter((node) => node.id !== edge.from && node.id !== edge.to && covers(node, points, CLEARANCE)).length;
  const inked = new Set<string>();
  const cellOf = (point: Position) => point.map((length) => Math.round(length / INK_CELL)).join();
  const drawn = (edge: PictureEdge, bend: readonly number[]) => {
    const curve = curveOf(edge, bend);
    for (const point of samplesOf(curve)) inked.add(cellOf(point));
    return { edge, curve, isStraight: bend === STRAIGHT };
  };
  const straight = new Map<string, Omit<Stroke, 'along'>>();
  const blocked = edges.filter((edge) => {
    const key = `${edge.from} ${edge.to}`;
    if (straight.has(key) || nodesHit(edge, samplesOf(curveOf(edge, STRAIGHT))) > 0) return true;
    straight.set(key, drawn(edge, STRAIGHT));
    return false;
  });
  const bent = blocked.map((edge) => {
    const costOf = (bend: readonly number[]) => {
      const points = samplesOf(curveOf(edge, bend));
      const shared = points.filter((point) => inked.has(cellOf(point))).length / points.length;
      return HIDING * nodesHit(edge, points) + shared + Math.abs(bend[0]);
    };
    return drawn(edge, cheapest(BENDS, costOf));
  });
  return [...straight.values(), ...bent];
}

/** Each label takes the place on its edge that hides the least. */
function placeLabels(strokes: readonly Omit<Stroke, 'along'>[], nodes: readonly Rectangle[]): Stroke[] {
  const taken = [...nodes];
  const lines = strokes.map(({ curve }) => samplesOf(curve));
  return strokes.map((stroke, index) => {
    const text = labelOn(stroke.edge.text);
    if (text === '') return { ...stroke, along: 0 };
    const labelAt = (t: number) => ({
      text,
      centre: pointOn(stroke.curve, t),
      width: LETTER * text.length + 2,
      height: FONT_SIZE,
    });
    const along = cheapest(LABEL_PLACES, (t) => {
      const label = labelAt(t);
      const crossing = lines.filter((points, other) => other !== index && covers(label, points, 1));
      return HIDING * taken.filter((other) => overlap(label, other)).length + crossing.length;
    });
    taken.push(labelAt(along));
    return { ...stroke, along, label: labelAt(along) };
  });
}

/** The first of the cheapest. Nothing is cheaper than 0. */
function cheapest<Option>(options: readonly Option[], costOf: (option: Option) => number): Option {
  let [best, least] = [options[0], Infinity];
  for (const option of options) {
    const cost = costOf(option);
    if (cost < least) [best, least] = [option, cost];
    if (least === 0) break;
  }
  return best;
}

function curveBetween([tail, head]: Figure['nodes'], bend: readonly number[]): Position[] {
  const [[x, y], [dx, dy]] = [tail.centre, [0, 1].map((axis) => head.centre[axis] - tail.centre[axis])];
  const [first, second] = [1 / 3, 2 / 3].map(
    (t, i): Position => [x + t * dx - bend[i] * dy, y + t * dy + bend[i] * dx],
  );
  const [start, end] = [rimOf(tail, first), rimOf(head, second)];
  return bend === STRAIGHT
    ? [start, between(start, end, 1 / 3), between(start, end, 2 / 3), end]
    : [start, first, second, end];
}

function rimOf({ centre, width, height, styles }: PictureNode & Rectangle, towards: Position): Position {
  const [dx, dy] = [Math.abs(towards[0] - centre[0]) / width, Math.abs(towards[1] - centre[1]) / height];
  return between(centre, towards, 0.5 / (styles.includes('box') ? Math.max(dx, dy) : Math.hypot(dx, dy)));
}

function between(from: Position, to: Position, t: number): Position {
  return [from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1])];
}

function pointOn(curve: readonly Position[], t: number): Position {
  return curve.length === 1
    ? curve[0]
    : pointOn(
        curve.slice(1).map((to, i) => between(curve[i], to, t)),
        t,
      );
}

function samplesOf(curve: readonly Position[]): Position[] {
  const steps = Math.ceil(Math.hypot(curve[3][0] - curve[0][0], curve[3][1] - curve[0][1]) / SAMPLE_SPACING) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => pointOn(curve, step / steps));
}

function covers({ centre: [x, y], width, height }: Rectangle, points: readonly Position[], margin: number): boolean {
  return points.some((at) => Math.abs(at[0] - x) < width / 2 + margin && Math.abs(at[1] - y) < height / 2 + margin);
}

function overlap(one: Rectangle, other: Rectangle): boolean {
  return covers({ ...one, width: one.width + other.width, height: one.height + other.height }, [other.centre], 0);
}

function around(points: readonly Position[]): Rectangle {
  const [[left, right], [bottom, top]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((extreme) => points.reduce((most, at) => extreme(most, at[axis]), points[0]?.[axis] ?? 0)),
  );
  return { centre: [(left + right) / 2, (bottom + top) / 2], width: right - left, height: top - bottom };
}
