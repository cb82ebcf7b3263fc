import { InputError } from '../../core/errors.js';
import type { ResultRow } from '../results/row.js';
import { PLOT_NAMES, type PlotName, renderPlot } from './plots.js';
import { runsOf } from './runs.js';
import { type Cells, countsTable, summaryTable } from './tables.js';

export interface Report {
  /** A line for each method, or for each setting where the options differ. */
  readonly summary: Cells;
  /** A line for each instance. */
  readonly counts: Cells;
  /** Each plot as SVG, by its name. */
  plots(): Promise<Record<PlotName, string>>;
}

/** Compares the methods in the rows of a batch. */
export function report(rows: readonly ResultRow[]): Report {
  if (rows.length === 0) throw new InputError('there are no rows to report');
  const runs = runsOf(rows);
  return {
    summary: summaryTable(runs),
    counts: countsTable(runs),
    plots: async () =>
      Object.fromEntries(await Promise.all(PLOT_NAMES.map(async (name) => [name, await renderPlot(name, runs)]))),
  };
}
