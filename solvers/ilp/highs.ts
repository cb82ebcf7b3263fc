import type { CallbackData, Highs, ModelData } from 'highs';
import type { Driver, Listener } from './engine.js';
import type { Model } from './model.js';

/** A simplex iteration takes a microsecond for so many terms of the model, and a call back stands for some work too. */
const TERMS_PER_MICROSECOND = 60;
const MICROSECONDS_PER_CALL = 100;
const MICROSECONDS_PER_PIVOT = 20;
/** Only the clock can interrupt the first linear program, so an iteration budget has to cover it in advance. */
const ROOT_TERMS_SQUARED_PER_MICROSECOND = 2000;

let loading: Promise<Highs> | undefined;

/** HiGHS (Huangfu and Hall, 2018), compiled to WebAssembly: branch and cut, with warm starts and dual bounds. */
export const highsDriver: Driver = {
  capacity: 200_000,
  async run(model, listener, start) {
    // The package's types describe CommonJS, where the loader lies one level deeper.
    loading ??= import('highs').then((module) => (module.default as unknown as typeof module.default.default)());
    const highs = await loading;
    if (!listener.spend(model.size ** 2 / ROOT_TERMS_SQUARED_PER_MICROSECOND)) return;
    // HiGHS could fill the gaps of a start itself, but it would report the bounds of that narrower problem as its own.
    const completed = start && branchAndCut(highs, model, { ...listener, bounded() {} }, { fixed: start });
    if (listener.spend(0)) branchAndCut(highs, model, listener, { start: completed });
  },
};

interface Setup {
  /** Values that some variables must take. */
  readonly fixed?: ArrayLike<number>;
  /** A whole solution. */
  readonly start?: Float64Array;
}

/** One run of HiGHS. Returns its best solution, if it has one. */
function branchAndCut(highs: Highs, model: Model, listener: Listener, { fixed = [], start }: Setup) {
  const { callbackType, modelStatus, solutionStatus } = highs.constants;
  let booked = 0;
  const goesOn = ({ mip_total_lp_iterations, mip_dual_bound = -Infinity }: CallbackData) => {
    const pivots = Math.max(0, Number(mip_total_lp_iterations ?? 0) - booked);
    booked += pivots;
    listener.bounded(mip_dual_bound);
    return listener.spend(
      MICROSECONDS_PER_CALL + pivots * (MICROSECONDS_PER_PIVOT + model.size / TERMS_PER_MICROSECOND),
    );
  };
  return highs.withModel(dataOf(model, fixed), (solver) => {
    solver.options.set({ output_flag: false, mip_rel_gap: 0, time_limit: Math.min(listener.secondsLeft, 1e9) });
    if (start) solver.setSolution({ colValue: start });
    const outcome = solver.run({
      [callbackType.mipImprovingSolution]: ({ data }) => void (data.mip_solution && listener.found(data.mip_solution)),
      [callbackType.mipInterrupt]: (event) => void (goesOn(event.data) || event.interrupt()),
    }).modelStatus;
    if (solver.info.get('primal_solution_status') !== solutionStatus.feasible) return undefined;
    const solution = solver.getSolution().colValue;
    listener.found(solution);
    if (outcome === modelStatus.optimal) listener.bounded(solver.getObjectiveValue());
    return solution;
  });
}

function dataOf({ variables, rows, offset }: Model, fixed: ArrayLike<number>): ModelData {
  const terms = rows.flatMap((row) => row.terms);
  const starts = [0];
  for (const row of rows) starts.push(starts[starts.length - 1] + row.terms.length);
  const shape = { numCols: variables.length, numRows: rows.length };
  return {
    ...shape,
    offset,
    colCost: variables.map(({ cost }) => cost),
    colLower: variables.map((_, i) => fixed[i] ?? 0),
    colUpper: variables.map(({ upper }, i) => fixed[i] ?? upper),
    integrality: variables.map(({ integer }) => (integer ? 1 : 0)),
    rowLower: rows.map(({ relation, bound }) => (relation === '<=' ? -Infinity : bound)),
    rowUpper: rows.map(({ relation, bound }) => (relation === '>=' ? Infinity : bound)),
    matrix: { format: 'csr', ...shape, starts, indices: terms.map((t) => t[1]), values: terms.map((t) => t[0]) },
  };
}
