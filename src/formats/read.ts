import { InputError } from '../core/errors.js';
import { inFile } from '../core/files.js';
import { checkOption } from '../core/options.js';
import { linearizeSource } from '../derive/index.js';
import { createInstance, type Instance, type InstanceData } from '../instance/instance.js';
import { readDot } from './dot.js';
import { findHeader, readEdgeList } from './edge-list.js';
import { readText } from './files.js';
import { readGraphml } from './graphml.js';
import { readJsonInstance } from './json.js';
import { parseJson } from './json-reader.js';
import { looksLikeMatrix, readMatrix } from './matrix.js';
import { type Format, formatOfFile, functionOptions, READ_OPTIONS, type ReadOptions } from './options.js';
import { readSets } from './sets.js';
import { parseTable } from './table.js';

/** Reads any JSON file, such as a solution. */
export async function readJson(file: string): Promise<unknown> {
  const text = await readText(file);
  return inFile(file, () => parseJson(text));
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
  if (format === 'function') return linearizeSource(text, { file, ...functionOptions(options) });
  const parse = async () => {
    if (options.wrt ?? options.size) throw new InputError('--wrt and --size apply only to a function');
    if (text.trim() === '') throw new InputError('the file is empty');
    if (text.includes('\0')) throw new InputError('not text in UTF-8: save it with that encoding');
    return createInstance(await parseData(text, format));
  };
  return file === undefined ? parse() : inFile(file, parse);
}

async function parseData(text: string, format: Format): Promise<InstanceData> {
  switch (format) {
    case 'json':
    case 'graphology':
      return readJsonInstance(text);
    case 'dot':
      return readDot(text);
    case 'graphml':
      return readGraphml(text);
    default:
      return readTable(text, format);
  }
}

async function readTable(text: string, format: Format): Promise<InstanceData> {
  const table = await parseTable(text);
  const { problem, name, inputs, columns } = table.declared;
  const title = { name: name?.join(' ') };
  if (format === 'sets' || problem?.[0] === 'ensemble') return { ...readSets(table), ...title };
  const isEdgeList = problem || inputs || findHeader(table.rows) >= 0;
  const isMatrix = format === 'matrix' || (!isEdgeList && (columns || looksLikeMatrix(table)));
  return { ...(isMatrix ? readMatrix(table) : readEdgeList(table)), ...title };
}

function formatOfText(text: string): Format {
  const head = text
    .slice(0, 4096)
    .replace(/\/\*.*?\*\/|^[ \t]*(\/\/|#)[^\n]*/gms, '')
    .trimStart();
  if (/^(\{\s*["'}]|\{\s*\w+\s*:|\{\s*$|\[\s*[[{"\]])/.test(head)) return 'json';
  if (/^<[?!\w]/.test(head)) return 'graphml';
  if (/^(strict\s+)?(di)?graph\b[^\n{]*\s*\{/i.test(head)) return 'dot';
  if (/^export\s+default\b/m.test(head)) return 'function';
  return head.startsWith('{') ? 'sets' : 'text';
}
