import { InputError } from '../core/errors.js';
import { inFile } from '../core/files.js';
import { checkOption } from '../core/options.js';
import { linearizeSource } from '../derive/index.js';
import { isTape } from '../frontend/tape/read.js';
import type { GraphData } from '../instance/graph.js';
import { createInstance, type Instance, type InstanceData } from '../instance/instance.js';
import { fromAttributes, type ParsedInstance } from './attributes.js';
import { blocksOfAttributes, hasBlocks } from './blocks.js';
import { looksLikeChain, readChain } from './chain.js';
import { readDot } from './dot.js';
import { findHeader, readEdgeList } from './edge-list.js';
import { readText } from './files.js';
import { readGraphml } from './graphml.js';
import { readJsonInstance } from './json.js';
import { parseJsonWithTable } from './json-table.js';
import { checkPartials } from './labels.js';
import { checkLength } from './limits.js';
import { checkLookalikes } from './lookalikes.js';
import { looksLikeMatrix, readMatrix } from './matrix.js';
import { MATRIX_MARKET, readMatrixMarket } from './matrix-market.js';
import { type Format, formatOfFile, functionOptions, READ_OPTIONS, type ReadOptions } from './options.js';
import { looksLikeSets, readSets } from './sets.js';
import { parseTable } from './table.js';

/** The characters at the start of a text that tell its format. A licence may stand before the first statement. */
const TELLING_CHARACTERS = 2 ** 14;
const ENSEMBLE = /^\W*#\s*problem\s*:\W*ensemble\b/im;

/** Reads any JSON file, such as a solution. */
export async function readJson(file: string): Promise<unknown> {
  const text = await readText(file);
  return inFile(file, () => parseJsonWithTable(text, 'program'));
}

/** Reads an instance from a file, or from standard input for `-`. */
export async function readInstance(file: string, options: ReadOptions = {}): Promise<Instance> {
  return parseInstance(await readText(file), options, file);
}

/** The format is `from`, or that of the file's extension, or else told by how the text begins. */
export async function parseInstance(text: string, options: ReadOptions = {}, file?: string): Promise<Instance> {
  // Anything may be saved as .txt.
  const named = file === undefined || /\.txt$/i.test(file) ? undefined : formatOfFile(file);
  const format = options.from ?? named ?? formatOfText(text);
  checkOption('from', READ_OPTIONS.from, format);
  if (options.labels !== undefined) checkOption('labels', READ_OPTIONS.labels, options.labels);
  if (format === 'function' || (format === 'json' && isTape(text)))
    return linearizeSource(text, { file, onFiles: options.onFiles, ...functionOptions(options) });
  const parse = async () => {
    if (options.export ?? options.wrt ?? options.size)
      throw new InputError('--export, --wrt and --size apply only to a function');
    if (!/\S/.test(text)) throw new InputError('the file is empty');
    if (text.includes('\0')) throw new InputError('not text in UTF-8: save it with that encoding');
    checkLength(text.length, format);
    return checkedInstance(await parseData(text.replace(/^\ufeff+/, ''), format), options);
  };
  return file === undefined ? parse() : inFile(file, parse);
}

/** Builds the instance, unless it is likely not what its author meant. */
function checkedInstance(
  { data, isOwnJson, labelKey, defaultLabels }: ParsedInstance,
  { labels }: ReadOptions,
): Instance {
  const instance = createInstance(data);
  if (instance.kind !== 'graph') {
    checkLookalikes(data, isOwnJson === true);
    return instance;
  }
  const graph = data as GraphData;
  checkLookalikes(instance, isOwnJson || Boolean(graph.inputs && graph.outputs));
  if (labels === 'none') return createInstance({ ...graph, edges: graph.edges.map(([from, to]) => [from, to]) });
  if (labels !== 'partials' && !isOwnJson && labelKey !== 'partial') checkPartials(graph, defaultLabels);
  return instance;
}

async function parseData(text: string, format: Format): Promise<ParsedInstance> {
  switch (format) {
    case 'json':
    case 'graphology':
      return readJsonInstance(text);
    case 'dot':
      return fromAttributes(readDot(text));
    case 'graphml': {
      const graph = await readGraphml(text);
      return hasBlocks(graph) ? { data: blocksOfAttributes(graph) } : fromAttributes(graph);
    }
    case 'chain':
      return { data: readChain(text) };
    default:
      return readTable(text, format);
  }
}

async function readTable(text: string, format: Format): Promise<ParsedInstance> {
  if (format === 'mtx' || MATRIX_MARKET.test(text)) return { data: readMatrixMarket(text) };
  const isDeclared = /ensemble/i.test(text) && ENSEMBLE.test(text);
  if (format === 'sets' || isDeclared || looksLikeSets(beginningOf(text))) {
    return { data: await readSets(text, isDeclared) };
  }
  const table = await parseTable(text);
  const { problem, name, inputs, columns } = table.declared;
  const isEdgeList = problem || inputs || findHeader(table);
  const isMatrix = format === 'matrix' || (!isEdgeList && (columns || looksLikeMatrix(table)));
  const parsed = isMatrix ? { data: readMatrix(table) } : readEdgeList(table);
  return { ...parsed, data: { ...parsed.data, name: name?.join(' ') } as InstanceData };
}

function formatOfText(text: string): Format {
  const head = beginningOf(text);
  if (/^(\{\s*\}|\{\s*(["']).*?\2\s*:|\{\s*\w+\s*:|\{\s*$|\[\s*[[{\]])/.test(head)) return 'json';
  if (/^<[?!\w]/.test(head)) return 'graphml';
  if (/^(strict\s+)?(di)?graph\b[^\n{]*\s*\{/i.test(head)) return 'dot';
  if (looksLikeChain(head)) return 'chain';
  return /^(export\s+(default|function|const)\b|module\.exports\s*=)/m.test(head) ? 'function' : 'text';
}

/** Without comments. */
function beginningOf(text: string): string {
  return text
    .slice(0, TELLING_CHARACTERS)
    .replace(/\/\*.*?\*\/|^[ \t]*(\/\/|#)[^\r\n]*/gms, '')
    .trimStart();
}
