import type { Picture } from './picture.js';

const COLUMNS = 3;
const GAP = 10;

/** Several pictures become as many graphs in one DOT file, or one SVG with a frame for each. */
export async function render(pictures: readonly Picture[]): Promise<string> {
  const graphs = pictures.map((picture) => picture.toDot());
  if (pictures[0].format === 'dot') return graphs.join('\n');
  const viz = await (await import('@viz-js/viz')).instance();
  const images = graphs.map((graph) => viz.renderString(graph, { format: 'svg' }));
  return images.length === 1 ? images[0] : inGrid(images);
}

function inGrid(images: readonly string[]): string {
  const frames = images.map((image) => {
    const [start, width, height] = /<svg width="([\d.]+)pt" height="([\d.]+)pt"/.exec(image) as string[];
    // The ids that Graphviz gives would repeat from frame to frame.
    const rest = image.slice(image.indexOf(start) + start.length).replace(/<g id="\w+"/g, '<g');
    return { width: Number(width), height: Number(height), rest };
  });
  const columns = frames.length === 4 ? 2 : Math.min(COLUMNS, frames.length);
  const cell = Math.max(...frames.map(({ width }) => width));
  const parts: string[] = [];
  let y = GAP;
  for (let first = 0; first < frames.length; first += columns) {
    const row = frames.slice(first, first + columns);
    const rowHeight = Math.max(...row.map(({ height }) => height));
    row.forEach(({ width, height, rest }, column) => {
      const corner = `x="${GAP + column * (cell + GAP)}" y="${y}"`;
      parts.push(
        `<svg ${corner} width="${width}" height="${height}"${rest}`,
        `<rect ${corner} width="${cell}" height="${rowHeight}" rx="8" fill="none" stroke="#cbd5e1"/>`,
      );
    });
    y += rowHeight + GAP;
  }
  const width = GAP + columns * (cell + GAP);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}pt" height="${y}pt" viewBox="0 0 ${width} ${y}">`,
    '<rect width="100%" height="100%" fill="white"/>',
    ...parts,
    '</svg>\n',
  ].join('\n');
}
