import { kernelOf } from '../../solvers/elimination/vertex/exact/kernel.js';
import { orderModel } from '../../solvers/elimination/vertex/exact/order-model.js';
import { writeLp } from '../../solvers/ilp/lp-file.js';
import { type Formulate, formulateWithin } from '../../solvers/ilp/model.js';
import { Budget } from '../core/budget.js';
import { InputError } from '../core/errors.js';
import { resolveSettings, type Settings } from '../core/options.js';
import { compile } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Instance } from '../instance/instance.js';
import { combinatorialModel } from './combinatorial.js';

export type ExportOptions = Partial<Pick<Settings, 'problem' | 'minimize'>>;

/** In variables plus terms. Outside solvers are given more than the built-in engines. */
const CAPACITY = 1_000_000;

/**
 * The integer program of `--method ilp` as an LP file: for a graph, that of vertex elimination. Its optimum is the
 * minimized count.
 */
export function exportModel(instance: Instance, options: ExportOptions = {}): string {
  const settings = resolveSettings(options);
  if (instance.kind === 'blocks') throw new InputError('a block graph has no integer program to export');
  const formulate = instance.kind === 'graph' ? graphModel(instance, settings) : combinatorialModel(instance);
  const formulation = formulateWithin(CAPACITY, formulate);
  if (formulation) return writeLp(formulation.model);
  throw new InputError(`the model is too large: the limit is ${CAPACITY.toLocaleString('en-US')} variables and terms`);
}

function graphModel(instance: GraphInstance, { problem, minimize }: Settings): Formulate<unknown> {
  const { dag, naming } = compile(instance, problem);
  const kernel = kernelOf({ dag, minimize }, new Budget());
  const nameOf = (vertex: number) => JSON.stringify(naming.vertices[vertex]);
  return (model) => {
    const formulation = orderModel(kernel)(model);
    model.notes.push(
      `Vertex elimination with --problem ${problem} --minimize ${minimize}.`,
      'To read off the order, take the vertices marked "first" as listed, and the others by ascending position.',
    );
    for (const vertex of kernel.first) model.notes.push(`first: ${nameOf(vertex)}`);
    for (const vertex of kernel.parts.flatMap(({ vertices }) => vertices)) {
      model.notes.push(`at_${vertex}: the position of ${nameOf(vertex)}`);
    }
    return formulation;
  };
}
