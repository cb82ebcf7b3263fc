import type { GraphInstance } from '../core/graph.js';
import { resolveSettings, type Settings } from '../core/options.js';
import type { Controls } from '../solve/runner.js';
import { linearize } from './linearize.js';
import { optimize } from './optimize.js';
import { type SourceOptions, unroll } from './source/unroll.js';

export interface LinearizeOptions extends SourceOptions {
  /** The active arguments, or parts of them such as `p[0]`. By default all are active. */
  readonly wrt?: readonly string[];
}

export interface DeriveOptions extends LinearizeOptions, Partial<Settings>, Controls {}

/** The graph of the function that a JavaScript or TypeScript module exports by default. */
export async function linearizeSource(source: string, options: LinearizeOptions = {}): Promise<GraphInstance> {
  return linearize(await unroll(source, options), options.wrt).instance;
}

export async function derive(source: string, options: DeriveOptions = {}) {
  const settings = resolveSettings(options);
  const linearization = linearize(await unroll(source, options), options.wrt);
  const { expressions, values } = linearization;
  const entries = await optimize(linearization, settings, options);
  const total = expressions.operations([...values, ...entries.map(({ value }) => value)]).length;
  return { cost: { total, function: expressions.operations(values).length } };
}
