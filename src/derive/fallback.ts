// The careful evaluation behind the fast code: plain forward mode over the source's exact operations, with a product in
// which a zero stops an infinity or a NaN. It is rarely run, so it is kept small: a table for an interpreter.
import { ONE } from '../core/program.js';
import type { Fallback } from '../ir/routine.js';
import type { Trace } from '../ir/trace.js';
import { assemble } from './assemble.js';
import type { Specification } from './check.js';
import { carefulGradient } from './gradient.js';
import type { Differentiated, ResultPlan } from './results.js';
import { simplify } from './simplify.js';

/** The fallback that fills the same ports, and what the self-check holds both it and the fast code to. */
export function fallbackFor(
  trace: Trace,
  { columns, constants, weights }: Differentiated,
  { ports, placement, vector = [], isAdjoint = false }: ResultPlan,
): { fallback: Fallback; specification: Specification } {
  const { ir } = trace;
  const seeds = columns.map(({ literal }) => literal);
  const [throws, ...exact] = simplify(ir, [trace.throws, ...trace.values], seeds, { exact: true, atZero: true });
  const values = exact.map((value) => ir.select(throws, ir.constant(Number.NaN), value));
  // A Hessian is the slope of the gradient. So is an adjoint product, along the weights, in which the gradient is linear.
  const gradient =
    weights || isAdjoint ? carefulGradient(ir, seeds, exact, weights ?? vector, weights ? 2 : 1) : undefined;
  const standIns = new Map([...constants, ...(isAdjoint ? vector.map((weight) => [weight, ONE] as const) : [])]);
  const { references, ...table } = assemble(ir, isAdjoint ? vector : seeds, [...values, ...(gradient ?? [])], standIns);

  const lists = [references.slice(0, values.length), references.slice(values.length)];
  const swept = lists[gradient ? 1 : 0];
  const fallback: Fallback = {
    ...table,
    plain: ports.slice(0, -1).map((port, i) => ({ port, references: lists[i] })),
    port: ports[ports.length - 1],
    references: placement ? placement.rows.map((row) => swept[row]) : swept,
    directions: placement?.directions ?? { kind: 'vectors' },
  };
  // A fixed value may lie on a root's zero, where only the smoother formulas give a slope.
  const checked = constants.size > 0 ? exact : trace.values;
  return { fallback, specification: { seeds, values: checked, gradient: weights && gradient, placement, isAdjoint } };
}
