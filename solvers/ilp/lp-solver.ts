import type { Driver } from './engine.js';

/** A pivot rewrites the dense tableau, so many cells in a microsecond. */
const CELLS_PER_MICROSECOND = 1500;
const MICROSECONDS_PER_PIVOT = 5;

class OutOfBudget extends Error {}

/**
 * javascript-lp-solver: branch and bound on a dense tableau. It has called worse solutions optimal, so it never
 * reports a bound. It reads its own time limit only between nodes, so it is stopped from within a pivot instead.
 */
export const lpSolverDriver: Driver = {
  capacity: 8000,
  async run({ variables, rows }, listener) {
    const module = await import('javascript-lp-solver');
    // The package's types describe CommonJS, where the solver lies one level deeper.
    const solver = new (module.default as unknown as typeof module.default.default).Model();
    const columns = variables.map(({ name, cost, integer, upper }) => {
      const column = solver.addVariable(cost, name, integer);
      if (upper < Infinity) solver.smallerThan(upper).addTerm(1, column);
      return column;
    });
    for (const { terms, relation, bound } of rows) {
      const row = solver[({ '<=': 'smallerThan', '>=': 'greaterThan', '=': 'equal' } as const)[relation]](bound);
      for (const [coefficient, variable] of terms) row.addTerm(coefficient, columns[variable]);
    }
    solver.usePresolve = false;
    solver.keep_solutions = true;

    const { tableau } = solver;
    const pivot = tableau.pivot.bind(tableau);
    const report = (values: Record<string, number | undefined>) =>
      listener.found(variables.map(({ name }) => values[name] ?? 0));
    tableau.pivot = (row, column) => {
      solver.solutions?.splice(0).forEach(report);
      if (!listener.spend(MICROSECONDS_PER_PIVOT + (tableau.width * tableau.height) / CELLS_PER_MICROSECOND))
        throw new OutOfBudget();
      pivot(row, column);
    };
    try {
      report(solver.solve().generateSolutionSet());
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
    }
  },
};
