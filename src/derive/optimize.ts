import type { Settings } from '../core/options.js';
import type { Literal } from '../core/program.js';
import { solveGraph } from '../solve/graph.js';
import type { Controls } from '../solve/runner.js';
import type { Linearization } from './linearize.js';

export interface JacobianEntry {
  readonly row: number;
  readonly column: number;
  readonly value: Literal;
}

/** Adds the Jacobian to the expressions of the function. An entry that is left out is zero. */
export async function optimize(
  { expressions, instance, inputs, outputs, expressionOf }: Linearization,
  settings: Settings,
  controls: Controls,
): Promise<JacobianEntry[]> {
  const { program, jacobian } = await solveGraph(instance, {
    ...controls,
    within: 'vertex',
    method: 'markowitz',
    seed: settings.seed,
  });
  const targets = new Map<string, Literal>();
  const operand = (text: string): Literal =>
    text.startsWith('-') ? operand(text.slice(1)) ^ 1 : (targets.get(text) ?? expressionOf(text));
  for (const [target, operator, left, right] of program) {
    const result =
      operator === '-'
        ? expressions.subtract(operand(left), operand(right))
        : expressions.apply(operator, operand(left), operand(right));
    targets.set(target, result);
  }
  const [rows, columns] = [outputs, inputs].map((names) => new Map(names.map((name, index) => [name, index])));
  return jacobian.map(([output, input, value]) => ({
    row: rows.get(output) as number,
    column: columns.get(input) as number,
    value: operand(value),
  }));
}
