import { expect, test } from 'vitest';
import { fingerprints, freeAlgebra } from '../../../solvers/program/anneal/algebra.js';
import { regroup } from '../../../solvers/program/search/regroup.js';
import { programSpace } from '../../../solvers/program/space.js';
import { Budget } from '../../../src/core/budget.js';
import { Random } from '../../../src/core/random.js';
import { Search } from '../../../src/core/search.js';
import { seeds, taskOf } from '../../support/graphs.js';

const SHAPES = {
  products: (terms, y) => terms.map((label, i) => [`${y}_${i}`, i + 1 < terms.length ? `${y}_${i + 1}` : y, label]),
  sums: (terms, y) =>
    terms.flatMap((label, i) => [
      ['x', `${y}_${i}`, label],
      [`${y}_${i}`, y, 1],
    ]),
};

test.each(Object.keys(SHAPES))('long %s with signs and repeats get shorter and keep their values', async (shape) => {
  for (const seed of seeds(20)) {
    const random = new Random(seed);
    const term = () => random.pick(['', '-']) + random.pick('abcde');
    const task = taskOf({ edges: seeds(8).flatMap((y) => SHAPES[shape](seeds(7).map(term), `y${y}`)) });
    const plain = programSpace.fromOrder(task, task.dag.intermediates).program;
    const search = new Search(new Budget({ iterations: 10_000 }));
    await regroup(task, search);
    const { program } = search.incumbent.best.witness;
    const algebra = freeAlgebra(plain.leaves, false, random);
    expect(fingerprints(program, algebra)).toEqual(fingerprints(plain, algebra));
    expect(program.operator.length).toBeLessThan(plain.operator.length);
  }
});
