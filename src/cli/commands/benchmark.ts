import { OPTIONS, type Settings } from '../../core/options.js';
import type { Benchmark, BenchmarkRow } from '../../index.js';
import { type Command, JSON_OPTION, OUT_OPTION } from '../command.js';
import { emit, table } from '../output.js';

interface BenchmarkArguments extends Partial<Settings> {
  folder: string;
  records?: string;
  columns?: string;
  markdown?: boolean;
  json?: boolean;
  out?: string;
}

export const benchmark: Command<BenchmarkArguments> = {
  usage: 'benchmark <folder>',
  describe: 'Solve each graph in a folder, and compare with forward mode, reverse mode and known records',
  positionals: { folder: 'A folder of graphs' },
  options: {
    ...OPTIONS,
    records: {
      type: 'string',
      file: 'read',
      describe: 'A CSV file of counts to compare with; its first column names the graphs',
    },
    columns: { type: 'string', describe: 'The columns of the records to show, separated by commas' },
    markdown: { type: 'boolean', describe: 'Print a Markdown table' },
    json: JSON_OPTION,
    out: OUT_OPTION,
  },
  examples: [['oja benchmark instances/papers --within vertex --time 1', 'The best vertex orders, a second for each']],
  async run({ folder, columns, markdown, json, out, ...options }, oja) {
    const result = await oja.benchmark(folder, { ...options, columns: columns?.split(','), onRow: showProgress });
    await emit(json ? oja.formatJson(result) : (markdown ? oja.markdownTable : table)(cellsOf(result)), out);
  },
};

function showProgress({ graph, result }: BenchmarkRow): void {
  if (process.stderr.isTTY) console.error(`${graph}: ${result}`);
}

function cellsOf({ columns, rows, ratios }: Benchmark): string[][] {
  const others = ({ forward, reverse, records }: Benchmark['ratios'], digits?: number) =>
    [forward, reverse, ...records].map((value) => (digits ? value?.toFixed(digits) : value?.toString()) ?? '');
  return [
    ['graph', 'forward', 'reverse', ...columns, 'result', 'bound', 'seconds'],
    ...rows.map((row) => [row.graph, ...others(row), `${row.result}`, `${row.lowerBound}`, row.seconds.toFixed(2)]),
    ['geometric mean / result', ...others(ratios, 3), '', '', ''],
  ];
}
