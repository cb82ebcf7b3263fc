import type { TopLevelSpec } from 'vega-lite';
import { UNWRITABLE } from '../../formats/markup.js';
import { type ComparedRun, groupBy, LEAST_SECONDS, mean, median } from './runs.js';

// The profiles are those of Dolan and Moré: for each factor, the share of runs that are within it of the best.
// The curves are reduced here to a few hundred points, so that a plot of 100,000 rows stays small.

interface CurvePoint {
  readonly x: number;
  readonly y: number;
}

interface Plot {
  readonly title: string;
  readonly x: object;
  readonly y: object;
  readonly mark: object;
  curve(series: readonly ComparedRun[], all: readonly ComparedRun[]): CurvePoint[];
}

const STEPS_IN_A_PROFILE = 300;
const BINS_IN_AN_OCTAVE = 2;
/** In pixels. */
const WHOLE_PLOT = { width: 480, height: 300 };
const PANEL = { width: 260, height: 170 };
const PANELS_IN_A_ROW = 2;
/** With more folders than this, they hardly are families. */
const MOST_PANELS = 24;
const LEGEND_ROWS = 14;
const COLOURS = 10;
// biome-ignore format: a list of patterns
const DASHES = [[1, 0], [6, 3], [2, 2], [8, 2, 2, 2], [12, 3], [4, 5], [8, 2, 2, 2, 2, 2], [1, 4]];

const logarithmic = (title: string) => ({ title, scale: { type: 'log', nice: false }, axis: { format: '~r' } });
const share = (title: string) => ({ title, scale: { domain: [0, 1] }, axis: { format: '%' } });

const PLOTS = {
  profile: {
    title: 'Performance profile: counts',
    x: { title: 'count / least count on the instance', scale: { zero: false, nice: false } },
    y: share('runs within this factor'),
    ...profile((run) => run.ratio),
  },
  proofs: {
    title: 'Performance profile: time to a proof',
    x: logarithmic('seconds / seconds of the quickest proof'),
    y: share('runs proven within this factor'),
    ...profile((run) => run.slowdown),
  },
  gap: {
    title: 'Gap against size',
    x: logarithmic('edges'),
    y: { title: 'mean gap to the bound, %' },
    ...bySize((runs) => mean(runs.map(({ gap = 0 }) => gap))),
  },
  time: {
    title: 'Time against size',
    x: logarithmic('edges'),
    y: logarithmic('median seconds'),
    ...bySize((runs) => Math.max(LEAST_SECONDS, median(runs.map(({ row }) => row.seconds)))),
  },
  reach: {
    title: 'Proofs against size',
    x: logarithmic('edges'),
    y: share('runs proven'),
    ...bySize((runs) => mean(runs.map(({ row }) => Number(row.optimal)))),
  },
} satisfies Record<string, Plot>;

export type PlotName = keyof typeof PLOTS;
export const PLOT_NAMES = Object.keys(PLOTS) as PlotName[];

function profile(factorOf: (run: ComparedRun) => number | undefined): Pick<Plot, 'mark' | 'curve'> {
  return {
    mark: { interpolate: 'step-after' },
    curve(series, all) {
      const factors = series.flatMap((run) => factorOf(run) ?? []).sort((a, b) => a - b);
      const steps = factors
        .map((x, index) => ({ x, y: (index + 1) / series.length }))
        .filter(({ x }, index) => x !== factors[index + 1]);
      const stride = Math.ceil(steps.length / STEPS_IN_A_PROFILE);
      const largest = all.reduce((most, run) => Math.max(most, factorOf(run) ?? 1), 1);
      return [
        ...(factors[0] === 1 ? [] : [{ x: 1, y: 0 }]),
        ...steps.filter((_, index) => index % stride === 0 || index === steps.length - 1),
        { x: largest * 1.02, y: factors.length / series.length },
      ];
    },
  };
}

function bySize(summarize: (runs: readonly ComparedRun[]) => number): Pick<Plot, 'mark' | 'curve'> {
  const edgesOf = ({ row }: ComparedRun) => Math.max(1, row.edges ?? 1);
  return {
    mark: { point: true },
    curve(series) {
      const finished = series.filter(({ row }) => row.status === 'ok');
      const bins = groupBy(finished, (run) => Math.round(BINS_IN_AN_OCTAVE * Math.log2(edgesOf(run))));
      return [...bins.values()].map((runs) => ({ x: mean(runs.map(edgesOf)), y: summarize(runs) }));
    },
  };
}

/** Instances of different families are not alike at one size, so each family has a panel of its own. */
export async function renderPlot(name: PlotName, runs: readonly ComparedRun[]): Promise<string> {
  const { title, x, y, mark, curve }: Plot = PLOTS[name];
  const names = [...new Set(runs.map((run) => run.series))];
  const families = [...groupBy(runs, (run) => run.family)];
  const panels = families.length > MOST_PANELS ? [['all', runs] as const] : families;
  const isSplit = panels.length > 1;
  // Vega keeps its groups in plain objects, so series and panels are numbered, and named only in their labels.
  const values = panels.flatMap(([, all], panel) =>
    [...groupBy(all, (run) => names.indexOf(run.series))].flatMap(([series, group]) =>
      curve(group, all).map((at) => ({ ...at, series, panel })),
    ),
  );
  const parameter = (key: string, texts: string[]) => ({
    name: key,
    value: texts.map((text) => text.replace(UNWRITABLE, ' ')),
  });
  const domain = [...names.keys()];
  const series = { field: 'series', type: 'nominal', legend: { title: null, labelExpr: 'names[datum.value]' } };
  const header = { title: null, labelExpr: 'families[datum.value]', labelFontSize: 12 };
  const specification = {
    title,
    ...(isSplit ? PANEL : WHOLE_PLOT),
    data: { values },
    params: [
      parameter('names', names),
      parameter(
        'families',
        panels.map(([family]) => family),
      ),
    ],
    mark: { type: 'line', aria: false, ...mark },
    encoding: {
      x: { field: 'x', type: 'quantitative', ...x },
      y: { field: 'y', type: 'quantitative', ...y },
      color: { ...series, scale: { domain, scheme: 'tableau10' } },
      strokeDash: { ...series, scale: { domain, range: domain.map(dashesOf) } },
      ...(isSplit && { facet: { field: 'panel', type: 'ordinal', columns: PANELS_IN_A_ROW, header } }),
    },
    ...(isSplit && { resolve: { scale: { x: 'independent' } } }),
    config: {
      legend: {
        labelLimit: 600,
        symbolLimit: 0,
        columns: Math.ceil(names.length / LEGEND_ROWS),
        symbolType: 'stroke',
        symbolSize: 900,
      },
      axis: { gridColor: '#eee', labelOverlap: 'greedy', labelSeparation: 4 },
    },
  };
  const [vega, { compile }] = await Promise.all([import('vega'), import('vega-lite')]);
  const view = new vega.View(vega.parse(compile(specification as TopLevelSpec).spec), { renderer: 'none' });
  return `${await view.toSVG()}\n`;
}

/** Dashes keep curves apart that lie on each other or are printed in grey. A colour comes again with other dashes. */
function dashesOf(series: number): number[] {
  return DASHES[(series + Math.floor(series / COLOURS)) % DASHES.length];
}
