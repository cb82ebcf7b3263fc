import { type Program, ProgramBuilder } from '../../src/core/program.js';
import type { Dag } from '../../src/instance/dag.js';
import { vertexSpace } from '../elimination/vertex/space.js';
import { type Entries, rowMajor, type Space } from '../space.js';

/** A program whose roots are the entries of the Jacobian. */
export interface Accumulation extends Omit<Entries, 'values'> {
  readonly program: Program;
}

/** All straight-line programs. */
export const programSpace: Space<Accumulation> = {
  fromOrder(task, order) {
    const builder = new ProgramBuilder(task.dag.labels.leaves);
    const { rows, columns, values } = rowMajor(task.dag, vertexSpace.accumulate(task, order, builder));
    return { rows, columns, program: builder.build(values) };
  },
  accumulate: (_task, { rows, columns, program }, tally) => ({ rows, columns, values: tally.run(program) }),
};

export function inRowMajorOrder(dag: Dag, accumulation: Accumulation): Accumulation {
  const { rows, columns, values } = rowMajor(dag, { ...accumulation, values: accumulation.program.roots });
  return { rows, columns, program: { ...accumulation.program, roots: values } };
}
