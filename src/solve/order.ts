import { OrderCounter } from '../../solvers/elimination/rule/counter.js';
import type { Order } from '../../solvers/space.js';
import type { Cost } from '../core/cost.js';
import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt } from '../core/fields.js';
import { resolveSettings, type Settings } from '../core/options.js';
import { compile, type Dag, type Naming } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';

/** Counts vertex orders of one graph, for a user's own search. It builds no program and verifies nothing. */
export interface OrderEvaluator {
  /** The vertices to eliminate, in a topological order. */
  readonly vertices: readonly string[];
  /** An order lists each of `vertices` once, by its name or by its position in that list. */
  cost(order: ArrayLike<string> | ArrayLike<number>): Cost;
}

export function orderEvaluator(
  instance: GraphInstance,
  options: Partial<Pick<Settings, 'problem'>> = {},
): OrderEvaluator {
  if (instance.kind !== 'graph') throw new InputError('only a graph has vertex orders');
  const { dag, naming } = compile(instance, resolveSettings(options).problem);
  const vertices = Array.from(dag.intermediates, (vertex) => naming.vertices[vertex]);
  const positions = new Map(vertices.map((name, position) => [name, position]));
  const counter = new OrderCounter(dag);
  const numbers = new Int32Array(vertices.length);
  const isTaken = new Uint8Array(vertices.length);
  const cost = (order: ArrayLike<string | number>) => {
    if (order.length !== vertices.length) {
      throw new InputError(`the order has ${order.length} vertices, but there are ${vertices.length} to eliminate`);
    }
    isTaken.fill(0);
    for (let step = 0; step < order.length; step++) {
      const vertex = order[step];
      const position = typeof vertex === 'number' ? vertex : (positions.get(vertex) ?? -1);
      if (isTaken[position] !== 0) throw new InputError(`${quote(vertex)} in the order is unknown or there twice`);
      isTaken[position] = 1;
      numbers[step] = dag.intermediates[position];
    }
    return counter.count(numbers);
  };
  return { vertices: [...vertices], cost };
}

/** Vertices with nothing to eliminate may be listed, so that an order from another tool can be replayed as it is. */
export function resolveOrder(names: unknown, instance: GraphInstance, dag: Dag, naming: Naming): Order {
  const known = new Set(instance.names);
  const pending = new Map(Array.from(dag.intermediates, (vertex) => [naming.vertices[vertex], vertex]));
  const order: number[] = [];
  for (const name of distinctNamesAt(names, 'the order')) {
    if (!known.has(name)) throw new InputError(`unknown vertex ${quote(name)} in the order`);
    const vertex = pending.get(name);
    if (vertex !== undefined) order.push(vertex);
    pending.delete(name);
  }
  const [missing] = pending.keys();
  if (missing !== undefined) throw new InputError(`the order leaves out the vertex ${quote(missing)}`);
  return Int32Array.from(order);
}
