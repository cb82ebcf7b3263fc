// J·v and Jᵀ·w without J, after Lyons and Utke, On the Practical Exploitation of Scarcity: part of the graph is
// accumulated once, and each vector is then swept through the edges that remain.

import { resolveSettings } from '../core/options.js';
import type { Literal } from '../core/program.js';
import { type Label, parseLabel } from '../instance/label.js';
import { type ScarcityOptions, type ScarcitySolution, scarcity } from '../scarcity/index.js';
import { type Expressions, FALSE, TRUE, ZERO } from './expressions.js';
import type { Linearization } from './linearize.js';
import type { Products, Sweep } from './routine.js';

/** A quotient's error grows as its divisor strays from 1. Between this and its reciprocal, a divisor is safe. */
const SMALLEST_DIVISOR = 1e-4;

export async function products(
  linearization: Linearization,
  mode: Products['mode'],
  { division, ...options }: ScarcityOptions,
): Promise<Products> {
  const { expressions, instance, inputs, outputs } = linearization;
  const seeds = (mode === 'tangent' ? inputs : outputs).map(() => expressions.argument());
  const seconds = resolveSettings(options).time;
  const time = division && seconds < Infinity ? seconds / 2 : options.time;
  const search = async (divides: boolean) => {
    const solution = await scarcity(instance, { ...options, time, division: divides });
    const { operand, divisors } = preaccumulate(linearization, solution);
    return { divisors, sweep: sweepThrough(linearization, mode, solution, operand, seeds) };
  };
  const { sweep } = await search(false);
  if (!division) return { mode, sweep };
  const divided = await search(true);
  const safe = divided.divisors.reduce((all, divisor) => expressions.and(all, isSafe(expressions, divisor)), TRUE);
  if (safe === TRUE || safe === FALSE) return { mode, sweep: safe === TRUE ? divided.sweep : sweep };
  return { mode, sweep, shortcut: { safe, sweep: divided.sweep } };
}

function preaccumulate({ expressions, expressionOf }: Linearization, { program }: ScarcitySolution) {
  const targets = new Map<string, Literal>();
  const operand = (label: Label): Literal => {
    const { name, negative } = parseLabel(label);
    return (targets.get(name) ?? expressionOf(name)) ^ Number(negative);
  };
  const divisors = new Set<Literal>();
  for (const [target, operator, left, right] of program) {
    const [a, b] = [operand(left), operand(right)];
    targets.set(target, operator === '-' ? expressions.subtract(a, b) : expressions.apply(operator, a, b));
    if (operator === '/') divisors.add(b & ~1);
  }
  return { operand, divisors: [...divisors] };
}

/** The edges of a remainder are in topological order, and the adjoint is the tangent of the reversed graph. */
function sweepThrough(
  { expressions, inputs, outputs }: Linearization,
  mode: Products['mode'],
  { remainder }: ScarcitySolution,
  operand: (label: Label) => Literal,
  seeds: readonly Literal[],
): Sweep {
  const [sources, sinks] = mode === 'tangent' ? [inputs, outputs] : [outputs, inputs];
  const edges =
    mode === 'tangent'
      ? remainder.edges
      : remainder.edges.map(([from, to, label]) => [to, from, label] as const).reverse();
  const sums = new Map(sources.map((vertex, index) => [vertex, seeds[index]]));
  const at = (vertex: string) => sums.get(vertex) ?? ZERO;
  for (const [from, to, label] of edges)
    sums.set(to, expressions.add(at(to), expressions.multiply(operand(label as Label), at(from))));
  return { seeds, results: sinks.map(at) };
}

function isSafe(e: Expressions, divisor: Literal): Literal {
  const size = e.apply('abs', divisor);
  return e.and(e.apply('<', e.constant(SMALLEST_DIVISOR), size), e.apply('<', size, e.constant(1 / SMALLEST_DIVISOR)));
}
