import { expect, test } from 'vitest';
import { repartition } from '../../../solvers/program/search/repartition.js';
import { programSpace } from '../../../solvers/program/space.js';
import { submit } from '../../../solvers/space.js';
import { Budget } from '../../../src/core/budget.js';
import { programCost } from '../../../src/core/program.js';
import { Search } from '../../../src/core/search.js';
import { createGraph, generate, graphData, reduce, verify } from '../../../src/index.js';
import { compile } from '../../../src/instance/dag.js';
import { seeds, taskOf } from '../../support/graphs.js';
import { solveNow } from '../../support/patterns.js';
import { writeProgram } from '../../support/programs.js';

test('a planted bilinear form gets as few products as its matrix has bicliques', async () => {
  for (const seed of seeds(3)) {
    const matrix = generate('planted', { seed, rows: 50, columns: 50, parts: 20 });
    const data = graphData(reduce('biclique-soja1', matrix).instance);
    const task = taskOf(data, { minimize: 'multiplications' });
    const search = new Search(new Budget({ iterations: 1_000_000 }));
    submit(programSpace, task, search, programSpace.fromOrder(task, task.dag.intermediates));
    await repartition(task, search);

    const { program } = search.incumbent.best.witness;
    const { statements, roots } = writeProgram(program, compile(createGraph(data), 'oja').naming);
    const cost = programCost(program);
    verify(createGraph(data), { cost, program: statements, jacobian: [['y', 'x', roots[0]]] });
    expect(cost.multiplications).toBe((await solveNow(matrix)).size);
  }
});
