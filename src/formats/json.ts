import { InputError, quote } from '../core/errors.js';
import { defer, deferredField } from '../core/rows.js';
import type { InstanceData } from '../instance/instance.js';
import { fromAttributes, type ParsedInstance, undirected } from './attributes.js';
import { readGraphology } from './graphology.js';
import { parseJsonWithTable } from './json-table.js';
import { readNodeLink } from './node-link.js';

const FIELDS = new Map<unknown, readonly string[]>([
  [undefined, ['inputs', 'outputs', 'vertices', 'edges']],
  ['blocks', ['sizes', 'edges']],
  ['ensemble', ['sets']],
  ['biclique', ['rows', 'columns', 'edges']],
  ['vertex-cover', ['vertices', 'edges']],
]);
const NOTE = /^([_$/#].*|comments?|notes?|description|title|source|authors?|licen[cs]e|version|tags|meta(data)?)$/;

/** An instance in the project's own JSON, or in graphology's or NetworkX's, which have `nodes`. */
export function readJsonInstance(text: string): ParsedInstance {
  const value = parseJsonWithTable(text, 'edges');
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return { data: value as InstanceData };
  const isNodeLink = ['directed', 'multigraph', 'links'].some((key) => key in value);
  if ('nodes' in value) return fromAttributes(isNodeLink ? readNodeLink(value) : readGraphology(value));

  const fields = new Map<string, unknown>();
  const edges = deferredField(value, 'edges');
  for (const written of Object.keys(value)) {
    const key = written.trim().toLowerCase();
    if (fields.has(key)) throw new InputError(`the field ${quote(key)} is there twice`);
    fields.set(key, edges && key === 'edges' ? [] : Reflect.get(value, written));
  }
  checkFields(fields);
  const data = Object.fromEntries(fields);
  if (edges) defer(data, 'edges', edges);
  return { data: data as unknown as InstanceData, isOwnJson: true };
}

/** An unknown field is passed over only where it cannot be a misspelling that changes the answer. */
function checkFields(fields: ReadonlyMap<string, unknown>): void {
  const problem = fields.get('problem');
  const own = FIELDS.get(problem);
  if (!own) return;
  if (problem === undefined && fields.has('sets')) throw new InputError('"sets" needs "problem": "ensemble" beside it');
  if (problem === undefined && fields.has('sizes') && !fields.has('inputs'))
    throw new InputError('"sizes" needs "problem": "blocks" beside it');
  if (problem === undefined && fields.get('directed') === false) throw undirected('"directed" is false');
  const known = ['problem', 'name', ...own];
  const isSpelledOut = problem !== undefined || (fields.has('inputs') && fields.has('outputs'));
  for (const [key, value] of fields) {
    if (known.includes(key) || NOTE.test(key) || typeof value === 'boolean') continue;
    if (Array.isArray(value) || !isSpelledOut) {
      throw new InputError(`unknown field ${quote(key)}: use ${known.join(', ')}, or start a note's name with "_"`);
    }
  }
}
