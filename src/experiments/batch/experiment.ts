import { dirname } from 'node:path';
import { InputError, quote } from '../../core/errors.js';
import { fieldsAt, listAt, nameAt, namesAt } from '../../core/fields.js';
import { inFile } from '../../core/files.js';
import { parseJson } from '../../core/json.js';
import { checkOption } from '../../core/options.js';
import { readText } from '../../formats/files.js';
import { BATCH_OPTIONS } from '../options.js';

/** Each field holds a value or a list of them, and stands for every combination. */
export type Grid = Readonly<Record<string, unknown>>;

/** Every instance is run with every setting. An experiment file holds one such part, or a list of them. */
export interface ExperimentPart {
  /** The folder that `files` start from. */
  readonly base: string;
  readonly files: readonly string[];
  readonly families: readonly Grid[];
  readonly settings: readonly Grid[];
}

const FIELDS = ['description', 'files', 'families', 'methods', 'options', 'seeds'];

/** The parts of an experiment file, or nothing if the file is of another kind. */
export async function readExperiment(file: string): Promise<ExperimentPart[] | undefined> {
  if (!/\.json$/i.test(file)) return undefined;
  // A file that cannot be read is taken for an instance, and gets a row that says why.
  const text = await readText(file).catch(() => '');
  if (!/"(files|families|methods|options)"\s*:\s*[[{]/.test(text)) return undefined;
  return inFile(file, () => {
    const parts = [parseJson(text)].flat().map((part) => fieldsAt(part, 'an experiment'));
    const isInstance = parts.some((part) => 'edges' in part || ('sets' in part && 'problem' in part));
    return isInstance ? undefined : parts.map((part) => parsePart(part, dirname(file)));
  });
}

function parsePart(fields: Grid, base: string): ExperimentPart {
  const unknown = Object.keys(fields).find((key) => !FIELDS.includes(key));
  if (unknown !== undefined) throw new InputError(`unknown field ${quote(unknown)}: use ${FIELDS.join(', ')}`);
  const { files = [], families = [], methods, options = {}, seeds } = fields;
  const shared = { ...(methods !== undefined && { method: namesAt(methods, 'methods') }), ...seedsOf(seeds) };
  return {
    base,
    files: namesAt(files, 'files'),
    families: listAt(families, 'families').map((item, index) => {
      const { family, seeds, ...parameters } = fieldsAt(item, `families[${index}]`);
      return { family: nameAt(family, `families[${index}].family`), ...parameters, ...seedsOf(seeds) };
    }),
    settings: [options].flat().map((grid) => ({ ...shared, ...fieldsAt(grid, 'options') })),
  };
}

/** `seeds` is a list, or a count that stands for the seeds from 1. */
export function seedsOf(seeds: unknown): Grid {
  if (seeds === undefined) return {};
  if (Array.isArray(seeds)) return { seed: seeds };
  checkOption('seeds', BATCH_OPTIONS.seeds, seeds);
  return { seed: Array.from({ length: seeds as number }, (_, index) => index + 1) };
}

/** The last field changes fastest. */
export function* combinations(grid: Grid): Generator<Grid> {
  const axes = Object.entries(grid).map(([key, values]) => ({ key, values: [...new Set([values].flat())] }));
  const empty = axes.find(({ values }) => values.length === 0);
  if (empty) throw new InputError(`the list for ${quote(empty.key)} is empty`);
  function* extend(chosen: Grid, depth: number): Generator<Grid> {
    if (depth === axes.length) return yield chosen;
    for (const value of axes[depth].values) yield* extend({ ...chosen, [axes[depth].key]: value }, depth + 1);
  }
  yield* extend({}, 0);
}
