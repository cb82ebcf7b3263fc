import { latexText } from '../../formats/latex.js';
import { type ComparedRun, groupBy, mean, median } from './runs.js';

/** A heading, then the rows. The first column is text, and the others are set to the right. */
export type Cells = readonly (readonly string[])[];

/** A line for each series. */
export function summaryTable(runs: readonly ComparedRun[]): Cells {
  const figure = (value: number, digits: number) => (Number.isFinite(value) ? value.toFixed(digits) : '');
  const lines = [...groupBy(runs, (run) => run.series)].map(([series, group]) => {
    const ratios = group.flatMap(({ ratio }) => ratio ?? []);
    const counts = [
      group.length,
      group.length - ratios.length,
      ratios.filter((ratio) => ratio === 1).length,
      group.filter(({ gap }) => gap === 0).length,
      group.filter(({ row }) => row.optimal).length,
    ];
    return [
      series,
      ...counts.map(String),
      figure(Math.exp(mean(ratios.map(Math.log))), 3),
      figure(mean(group.flatMap(({ gap }) => gap ?? [])), 1),
      figure(median(group.map(({ row }) => row.seconds)), 3),
    ];
  });
  return [['method', 'runs', 'failed', 'best', 'at bound', 'proven', 'count / best', 'gap %', 'seconds'], ...lines];
}

/** A line for each instance, with the least count of each series over its seeds. */
export function countsTable(runs: readonly ComparedRun[]): Cells {
  const columns = [...new Set(runs.map((run) => run.series))];
  const least = (values: number[]) => (values.length > 0 ? `${values.reduce((a, b) => Math.min(a, b))}` : undefined);
  const lines = [...groupBy(runs, (run) => run.question).values()].map((group) => {
    const cells = columns.map((series) => {
      const rows = group.filter((run) => run.series === series).map((run) => run.row);
      return least(rows.flatMap(({ count }) => count ?? [])) ?? rows[0]?.status ?? '';
    });
    const edges = least(group.flatMap(({ row }) => row.edges ?? [])) ?? '';
    // The least of the bounds holds for every column.
    return [group[0].row.instance, edges, ...cells, least(group.flatMap(({ bound }) => bound ?? [])) ?? ''];
  });
  return [['instance', 'edges', ...columns, 'bound'], ...lines];
}

export function markdownTable([heading, ...body]: Cells): string {
  const line = (cells: readonly string[]) => `| ${cells.join(' | ')} |\n`;
  const escaped = (cells: readonly string[]) =>
    cells.map((cell) => cell.replace(/\s+/g, ' ').replace(/[\\|<[`*&$~]|\b_|_\b/g, '\\$&'));
  const alignment = heading.map((_, column) => (column === 0 ? '---' : '---:'));
  return [escaped(heading), alignment, ...body.map(escaped)].map(line).join('');
}

/** A `tabular` that needs no package. */
export function latexTable([heading, ...body]: Cells): string {
  const line = (cells: readonly string[]) => `${cells.map(latexText).join(' & ')} \\\\`;
  const begin = `\\begin{tabular}{l${'r'.repeat(heading.length - 1)}}`;
  return [begin, '\\hline', line(heading), '\\hline', ...body.map(line), '\\hline', '\\end{tabular}\n'].join('\n');
}
