import { type Cost, scoreOf } from '../src/core/cost.js';
import type { Settings } from '../src/core/options.js';
import { Tally } from '../src/core/program.js';
import type { Search } from '../src/core/search.js';
import type { Sequence } from '../src/core/solution.js';
import { incidence } from '../src/core/topology.js';
import type { Dag, Naming } from '../src/instance/dag.js';

/** What a Jacobian solver is asked. */
export interface Task extends Pick<Settings, 'minimize' | 'subtraction' | 'refill' | 'memory' | 'engine'> {
  readonly dag: Dag;
}

/** The intermediates of a `Dag` in the order of their elimination. */
export type Order = Int32Array;

/** The entry for output `rows[i]` and input `columns[i]` is the literal `values[i]`. */
export interface Entries {
  readonly rows: Int32Array;
  readonly columns: Int32Array;
  readonly values: Int32Array;
}

/** A set of accumulations to search in. A witness is plain data that picks one of them. */
export interface Space<Witness> {
  /** Every space holds the vertex orders, at no more than their cost. */
  fromOrder(task: Task, order: Order): Witness;
  /** Performs the witness on a tally, which counts or builds it. */
  accumulate(task: Task, witness: Witness, tally: Tally): Entries;
  sequence?(witness: Witness, naming: Naming): Sequence;
}

export function costIn<Witness>(space: Space<Witness>, task: Task, witness: Witness): Cost {
  const tally = new Tally();
  space.accumulate(task, witness, tally);
  return tally.cost;
}

/** Prices a witness and offers it. */
export function submit<Witness>(space: Space<Witness>, task: Task, search: Search<Witness>, witness: Witness): boolean {
  return search.incumbent.offer(witness, scoreOf(costIn(space, task, witness), task.minimize));
}

/** The entries in the order in which the instance lists its outputs, and within a row its inputs. */
export function rowMajor(dag: Dag, entries: Entries): Entries {
  const position = new Int32Array(dag.size);
  const sortBy = (order: Int32Array, vertices: Int32Array, listed: Int32Array) => {
    for (const [index, vertex] of listed.entries()) position[vertex] = index;
    const keys = order.map((entry) => position[vertices[entry]]);
    return incidence(listed.length, keys).edges.map((slot) => order[slot]);
  };
  const { rows, columns, values } = entries;
  const order = sortBy(
    sortBy(
      rows.map((_, entry) => entry),
      columns,
      dag.inputs,
    ),
    rows,
    dag.outputs,
  );
  const permute = (items: Int32Array) => order.map((entry) => items[entry]);
  return { rows: permute(rows), columns: permute(columns), values: permute(values) };
}
