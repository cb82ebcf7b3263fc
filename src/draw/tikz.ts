import { InputError } from '../core/errors.js';
import { latexNames } from '../formats/latex.js';
import { cornersOf, type Figure, type Position } from './layout.js';
import { EDGE_STYLES, type Look, NODE_STYLES, PRINT_SCALE } from './styles.js';

/** In points, a little below what TeX can compute with. */
const LONGEST_LENGTH = 16_000;

/** A `tikzpicture` for each figure. They flow like words, and one that is wider than the line shrinks to fit it. */
export function tikzOf(figures: readonly Figure[]): string {
  const styles = (kind: string, table: Record<string, Look>) =>
    Object.entries(table).map(([name, look]) => `  ${name} ${kind}/.style={${tikzLook(look)}},`);
  return [
    '% Needs \\usepackage{tikz}. The styles below set the look.',
    '\\begingroup\\centering\\setlength{\\lineskip}{8pt}',
    '\\tikzset{',
    `  figure/.style={x=${PRINT_SCALE}pt, y=${PRINT_SCALE}pt, >=stealth, font=\\footnotesize},`,
    '  vertex/.style={circle, minimum size=19pt, inner sep=1pt, plain vertex},',
    '  arrow/.style={->, plain arrow},',
    '  partial/.style={fill=white, inner sep=1pt},',
    '  heading/.style={above right, align=left, inner xsep=0pt},',
    ...styles('vertex', NODE_STYLES),
    ...styles('arrow', EDGE_STYLES),
    '}',
    figures.map(tikzPicture).join('\\hspace{1em plus 2em}%\n'),
    '\\par\\endgroup\n',
  ].join('\n');
}

function tikzPicture({ caption, nodes, strokes, frame }: Figure): string {
  if (PRINT_SCALE * Math.max(frame.width, frame.height) > LONGEST_LENGTH) {
    throw new InputError('the picture is too large for TeX: use --to svg');
  }
  const at = (position: Position) => `(${position.map(Math.round)})`;
  const styled = (kind: string, styles: readonly string[]) =>
    [kind, ...styles.map((style) => `${style} ${kind}`)].join(', ');
  const [low, high] = cornersOf(frame);
  const lines = [
    `\\path ${at(low)} ${at(high)};`,
    ...(caption.length > 0
      ? [`\\node[heading] at ${at([low[0], high[1]])} {${caption.map(latexNames).join('\\\\ ')}};`]
      : []),
    ...nodes.map(
      ({ id, text, styles, centre }) =>
        `\\node[${styled('vertex', styles)}] (${id}) at ${at(centre)} {${latexNames(text)}};`,
    ),
    // The edges with a label come last, so that fewer lines cross one.
    ...strokes
      .toSorted((a, b) => a.along - b.along)
      .map(({ edge, curve, isStraight, along, label }) => {
        const way = isStraight ? '--' : `.. controls ${at(curve[1])} and ${at(curve[2])} ..`;
        const text = label ? ` node[partial, pos=${along}] {${latexNames(label.text)}}` : '';
        return `\\draw[${styled('arrow', edge.styles)}] (${edge.from}) ${way} (${edge.to})${text};`;
      }),
  ];
  const begin = '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{\\begin{tikzpicture}[figure]';
  return [begin, ...lines.map((line) => `  ${line}`), '\\end{tikzpicture}}'].join('\n');
}

function tikzLook({ fill, stroke, text, width, isDashed, isBox, isLine }: Look): string {
  const colour = (hex: string) => {
    const [red, green, blue] = Buffer.from(hex.slice(1), 'hex');
    return `{rgb,255:red,${red};green,${green};blue,${blue}}`;
  };
  return [
    ...Object.entries({ fill, draw: stroke, text }).map(([key, hex]) => hex && `${key}=${colour(hex)}`),
    width && `line width=${width / 2}pt`,
    isDashed && 'densely dashed',
    isBox && 'rectangle, rounded corners=3pt, minimum height=16pt, inner xsep=3pt',
    isLine && '-',
  ]
    .filter(Boolean)
    .join(', ');
}
