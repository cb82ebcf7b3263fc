import { vertexSpace } from '../../solvers/elimination/vertex/space.js';
import { costIn, type Order, type Task } from '../../solvers/space.js';
import { scoreOf } from '../core/cost.js';
import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt } from '../core/fields.js';
import type { Candidate } from '../core/search.js';
import type { Dag, Naming } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';

/** Prices a vertex order that the user gives by name. */
export function replayOrder(names: unknown, instance: GraphInstance, task: Task, naming: Naming): Candidate<Order> {
  const witness = resolveOrder(names, instance, task.dag, naming);
  return { witness, ...scoreOf(costIn(vertexSpace, task, witness), task.minimize) };
}

/** Vertices with nothing to eliminate may be listed, so that an order from another tool can be replayed as it is. */
function resolveOrder(names: unknown, instance: GraphInstance, dag: Dag, naming: Naming): Order {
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
