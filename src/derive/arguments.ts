// What `wrt`, `fix` and `at` say of the arguments.
import { InputError, quote } from '../core/errors.js';
import type { Literal } from '../core/program.js';
import { FALSE, TRUE } from '../ir/operators.js';
import type { Scalar, Trace } from '../ir/trace.js';

/** One value for an argument or for all its parts, or a list with a value for each part. */
export type Assigned = number | string | boolean | readonly Assigned[];
export type ArgumentValues = Readonly<Record<string, Assigned>>;

function scalarsNamed({ scalars, parameters }: Trace, wanted: string, option: string): Scalar[] {
  const isPart = (name: string) => name.startsWith(wanted) && /^($|[.[])/.test(name.slice(wanted.length));
  const found = scalars.filter(({ name, aliases }) => isPart(name) || aliases.includes(wanted));
  if (found.length > 0) return found;
  throw new InputError(
    `--${option}: ${quote(wanted)} is not among the arguments ${quote(parameters.map((p) => p.name))}`,
  );
}

/** The columns keep the order of the arguments, however they were listed. */
export function chooseColumns(trace: Trace, wrt?: readonly string[]): Scalar[] {
  const listed = wrt?.flatMap((wanted) => {
    const found = scalarsNamed(trace, wanted, 'wrt');
    if (found.every(({ isFlag }) => isFlag)) throw new InputError(`--wrt: ${quote(wanted)} is a flag, not a number`);
    return found;
  });
  const chosen = new Set(listed ?? trace.scalars);
  return trace.scalars.filter((scalar) => chosen.has(scalar) && !scalar.isFlag);
}

/** The value that an option gives to each scalar that it names. */
export function assignedValues(
  trace: Trace,
  given: ArgumentValues,
  option: string,
): Map<Scalar, number | string | boolean> {
  const pairs = Object.entries(given).flatMap(([name, assigned]) => {
    const scalars = scalarsNamed(trace, name, option);
    const items = ([assigned] as unknown[]).flat(Infinity) as (number | string | boolean)[];
    if (Array.isArray(assigned) && items.length !== scalars.length)
      throw new InputError(`--${option}: ${name} holds ${scalars.length} numbers, but ${items.length} are given`);
    return scalars.map((scalar, i) => {
      const item = items[i] ?? items[0];
      const isKeyword =
        typeof item !== 'number' &&
        (scalar.isFlag || scalar.truth !== undefined || scalar.cases?.some(({ keyword }) => keyword === item));
      if (!isKeyword && (typeof item !== 'number' || Number.isNaN(item)))
        throw new InputError(`--${option}: ${scalar.name} must be a number, not ${quote(item)}`);
      return [scalar, item] as const;
    });
  });
  return new Map(pairs);
}

/** The constant for each argument of the code that the fixed scalars settle. */
export function fixedArguments(
  { ir, optionals = [] }: Trace,
  fixed: ReadonlyMap<Scalar, number | string | boolean>,
): Map<Literal, Literal> {
  const constants = new Map<Literal, Literal>();
  for (const [{ literal, cases = [], truth, parameter, path }, value] of fixed) {
    constants.set(literal, ir.constant(Number(value)));
    for (const { keyword, flag } of cases) constants.set(flag, keyword === value ? TRUE : FALSE);
    if (truth !== undefined) constants.set(truth, value ? TRUE : FALSE);
    const holders = optionals.filter(
      (holder) => holder.parameter === parameter && holder.path.every((key, i) => key === path[i]),
    );
    for (const { flag } of holders) constants.set(flag, FALSE);
  }
  return constants;
}

/** The signature without the parameters that are fixed as a whole. */
export function withoutFixed(
  { parameters, scalars, optionals = [] }: Trace,
  fixed: ReadonlyMap<Scalar, unknown>,
): Pick<Trace, 'parameters' | 'scalars' | 'optionals'> {
  const gone = new Set([...fixed.keys()].map(({ parameter }) => parameter));
  for (const scalar of scalars) if (!fixed.has(scalar)) gone.delete(scalar.parameter);
  const kept = [...parameters.keys()].filter((index) => !gone.has(index));
  const numberOf = new Map(kept.map((index, number) => [index, number]));
  const renumber = <Part extends { parameter: number }>(parts: readonly Part[]) =>
    parts
      .filter(({ parameter }) => !gone.has(parameter))
      .map((part) => ({ ...part, parameter: numberOf.get(part.parameter) as number }));
  return {
    parameters: kept.map((index) => parameters[index]),
    scalars: renumber(scalars),
    optionals: renumber(optionals),
  };
}

/** Reads `d=0`, `p=1,2,3`, `F=[[1,0],[0,1]]`, `type=call`, and several of those with commas between them. */
export function parseArgumentValues(texts: readonly string[], option: string): ArgumentValues {
  const item = (text: string): Assigned => {
    if (text === 'true' || text === 'false') return text === 'true';
    return text === '' || Number.isNaN(Number(text)) ? text.replace(/^(["'])(.*)\1$/, '$2') : Number(text);
  };
  const pairs = texts
    .flatMap((text) => text.split(/,(?=[^,=]+=)/))
    .map((text) => {
      const [, name, value] = /^([^=]+)=(.+)$/.exec(text.trim()) ?? [];
      if (!name) throw new InputError(`--${option} must look like T=300 or p=0,0,1, not ${quote(text)}`);
      const items = value
        .replace(/[[\]]/g, '')
        .split(',')
        .map((part) => item(part.trim()));
      return [name.trim(), items.length > 1 || value.includes('[') ? items : items[0]];
    });
  return Object.fromEntries(pairs);
}
