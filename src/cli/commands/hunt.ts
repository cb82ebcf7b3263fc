import { HUNT_OPTIONS } from '../../experiments/options.js';
import type { Hunt, HuntOptions } from '../../index.js';
import { type Command, JSON_OPTION, OUT_OPTION } from '../command.js';
import { emit, table } from '../output.js';

interface HuntArguments extends Omit<HuntOptions, 'start'> {
  first: string;
  second: string;
  start?: string;
  json?: boolean;
  out?: string;
}

export const hunt: Command<HuntArguments> = {
  usage: 'hunt <first> <second>',
  describe: 'Look for a small graph on which two optima differ or a method loses, and shrink it',
  positionals: {
    first:
      'Words separated by commas: vertex, edge, face or program; oja, soja1 or soja; no-refill; subtraction; a method',
    second: 'The setting to compare it with, or optimum',
  },
  options: {
    ...HUNT_OPTIONS,
    start: { type: 'string', file: 'read', describe: 'Try and shrink only the graph in this file' },
    json: JSON_OPTION,
    out: { ...OUT_OPTION, describe: 'Save the graph, if one is found' },
  },
  examples: [
    ['oja hunt vertex edge', 'A graph on which edges beat vertices'],
    ['oja hunt markowitz optimum --worst --time 10', "Where Markowitz's rule loses, and by how much"],
    ['oja hunt edge,no-refill edge --enumerate --intermediates 2', 'Whether refill helps with two intermediates'],
  ],
  async run({ first, second, json, out, ...options }, oja) {
    const controller = new AbortController();
    process.once('SIGINT', () => controller.abort());
    const start = options.start === undefined ? undefined : await oja.readInstance(options.start);
    const result = await oja.hunt(first, second, { ...options, start, signal: controller.signal });
    if (out !== '-') await emit(json ? oja.formatJson(result) : huntText(result, options.start));
    if (result.found && (out !== undefined || !json)) await emit(oja.formatJson(result.found.graph), out);
  },
};

const ENDINGS = {
  exhausted: 'which is all of them',
  finds: 'until enough were found',
  graphs: 'as many as asked',
  time: 'until the time was up',
  interrupted: 'until interrupted',
};

function huntText(
  { sides, settings, stopped, tried: { equal, separating, undecided }, found, worst }: Hunt,
  start?: string,
): string {
  const { inputs, intermediates, outputs, minimize, enumerate } = settings;
  const range = `up to ${inputs} inputs, ${intermediates} intermediates and ${outputs} outputs`;
  const lines = [
    start
      ? `Tried the shape of ${start}.`
      : `${enumerate ? 'Enumerated' : 'Sampled'} ${equal + separating + undecided} graphs of ${range}, ${ENDINGS[stopped]}.`,
    `${separating} separate ${sides.join(' from ')}, ${equal} do not, and ${undecided} stayed undecided.`,
  ];
  if (!found) return lines.join('\n');
  const optima = found.optima.map(
    ({ count, lowerBound }, side) => `${sides[side]} ${lowerBound < count ? `${lowerBound} to ` : ''}${count}`,
  );
  const size = `${found.graph.edges.length} edges${found.minimal ? ', minimal' : ', not proven minimal'}`;
  lines.push(`Shrunk to ${size}. ${minimize}: ${optima.join(', ')}.`);
  const rows = worst.map(({ edges, ratio, optima }) => [edges, ...optima.map(({ count }) => count), ratio.toFixed(3)]);
  if (settings.worst) lines.push('', table([['edges', ...sides, 'worst ratio'], ...rows]));
  return lines.join('\n');
}
