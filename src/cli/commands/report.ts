import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { inFile } from '../../core/files.js';
import type { Command } from '../command.js';
import { emit } from '../output.js';

interface ReportArguments {
  file: string;
  more: string[];
  counts?: boolean;
  latex?: boolean;
  out?: string;
}

export const report: Command<ReportArguments> = {
  usage: 'report <file> [more..]',
  describe: 'Compare the methods of a batch in tables and plots',
  positionals: { file: 'A results file of "oja batch"; - for standard input', more: 'More of them' },
  options: {
    counts: { type: 'boolean', describe: 'Print a line for each instance, not for each method' },
    latex: { type: 'boolean', describe: 'Print LaTeX, not Markdown' },
    out: { type: 'string', describe: 'Also write all tables and the SVG plots into this folder' },
  },
  examples: [['oja report runs.csv --out figures', 'The summary, and a folder of tables and plots']],
  async run({ file, more, counts, latex, out }, oja) {
    const rows = await Promise.all([file, ...more].map(oja.readResults));
    const { plots, ...tables } = oja.report(rows.flat());
    if (out !== undefined && out !== '-') {
      await inFile(out, () => mkdir(out, { recursive: true }));
      const texts = Object.entries(tables).flatMap(([name, cells]) => [
        [`${name}.md`, oja.markdownTable(cells)],
        [`${name}.tex`, oja.latexTable(cells)],
      ]);
      const images = Object.entries(await plots()).map(([name, svg]) => [`${name}.svg`, svg]);
      const files = new Map([...texts, ...images].map(([name, text]) => [join(out, name), text]));
      const { checkDestinations } = await import('../destination.js');
      await checkDestinations([...files.keys()], [file, ...more]);
      for (const [path, text] of files) await emit(text, path);
    }
    await emit((latex ? oja.latexTable : oja.markdownTable)(counts ? tables.counts : tables.summary));
  },
};
