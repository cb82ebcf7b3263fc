import { InputError, quote } from '../core/errors.js';
import { checkOption, OPTIONS } from '../core/options.js';
import { Random } from '../core/random.js';
import { createInstance, type Instance, type InstanceData } from '../instance/instance.js';
import { FAMILIES, type FamilyName } from './families.js';
import type { Family, ParameterValue } from './family.js';

/** The parameters of a family, and `seed`. Those left out have their defaults. */
export type GenerateOptions = Readonly<Record<string, ParameterValue | undefined>>;

/** A member of a family, checked but not yet built. Its name holds the arguments of `oja generate` that make it again. */
export function memberOf(name: string, options: GenerateOptions): { name: string; build(): InstanceData } {
  if (!Object.hasOwn(FAMILIES, name)) {
    throw new InputError(`unknown family ${quote(name)}: use one of ${Object.keys(FAMILIES).join(', ')}`);
  }
  const { parameters, build }: Family = FAMILIES[name as FamilyName];
  const specs: Family['parameters'] = { ...parameters, seed: OPTIONS.seed };
  const values = Object.fromEntries(Object.entries(specs).map(([key, spec]) => [key, spec.default]));
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(specs, key)) {
      throw new InputError(`the family ${name} has no parameter ${quote(key)}, only ${Object.keys(specs).join(', ')}`);
    }
    checkOption(key, specs[key], value);
    values[key] = value;
  }
  const changed = Object.entries(values).filter(([key, value]) => value !== specs[key].default);
  const title = [name, ...changed.map(([key, value]) => `--${key} ${value}`)].join(' ');
  return { name: title, build: () => ({ name: title, ...build(values, new Random(values.seed as number)) }) };
}

/** A member of a family, as JSON data. */
export function generateData(family: string, options: GenerateOptions = {}): InstanceData {
  return memberOf(family, options).build();
}

export function generate(family: string, options: GenerateOptions = {}): Instance {
  return createInstance(generateData(family, options));
}
