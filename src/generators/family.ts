import { checkLimit, LIMITS } from '../core/limits.js';
import type { OptionSpec } from '../core/options.js';
import type { Random } from '../core/random.js';
import type { InstanceData } from '../instance/instance.js';

export type ParameterValue = number | string;
export type FamilyParameter = OptionSpec & { readonly default: ParameterValue };

/** A family of instances. The command, experiment files and the docs all take its parameters from here. */
export interface Family {
  readonly summary: string;
  readonly parameters: Readonly<Record<string, FamilyParameter>>;
  /** Gets a checked value for every parameter. */
  build(values: Readonly<Record<string, ParameterValue>>, random: Random): InstanceData;
}

type ParameterValues<Parameters> = {
  readonly [Key in keyof Parameters]: Parameters[Key] extends { type: 'number' } ? number : string;
};

/** Ties the types of the parameters to those that `build` takes. */
export function family<Parameters extends Record<string, FamilyParameter>>(
  summary: string,
  parameters: Parameters,
  build: (values: ParameterValues<Parameters>, random: Random) => InstanceData,
): Family {
  return { summary, parameters, build: build as Family['build'] };
}

export function count(describe: string, usual: number, min = 1) {
  return { type: 'number', min, max: LIMITS.vertices, default: usual, describe } as const;
}

export function share(describe: string, usual: number) {
  return { type: 'number', min: 0, max: 1, fractional: true, default: usual, describe } as const;
}

/** Refuses an instance before it is built. Where edges are drawn at random, `edges` counts the candidates. */
export function checkSize(vertices: number, edges: number): void {
  checkLimit(vertices, LIMITS.vertices, 'vertices');
  checkLimit(edges, LIMITS.edges, 'edges');
}

export function numbered(stem: string, length: number): string[] {
  return Array.from({ length }, (_, index) => stem + (index + 1));
}

/** The names in a layered graph: `x1` among the inputs, `v2_1` in the second layer after them, `y1` in the last. */
export function layerNames(widths: readonly number[]): string[][] {
  const stem = (layer: number) => (layer === 0 ? 'x' : layer === widths.length - 1 ? 'y' : `v${layer}_`);
  return widths.map((width, layer) => numbered(stem(layer), width));
}
