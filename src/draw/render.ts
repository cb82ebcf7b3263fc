import { pictureDot } from './dot.js';
import { layOut } from './layout.js';
import type { Picture } from './picture.js';
import { sheetOf } from './sheet.js';
import { tikzOf } from './tikz.js';

/** Several pictures become as many graphs in one DOT file, as many TikZ pictures, or one SVG with a frame for each. */
export async function render(pictures: readonly Picture[]): Promise<string> {
  const [first] = pictures;
  if (first.format === 'dot') return pictures.map((picture) => pictureDot(picture)).join('\n');
  const viz = await (await import('@viz-js/viz')).instance();
  if (first.format === 'tikz') return tikzOf(layOut(viz, pictures));
  return pictures.length > 1 ? sheetOf(layOut(viz, pictures)) : viz.renderString(pictureDot(first), { format: 'svg' });
}
