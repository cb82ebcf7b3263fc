import { type DerivativeTask, divisors } from '../../solvers/program/anneal/derivative.js';
import type { Accumulation } from '../../solvers/program/space.js';
import { now } from '../core/budget.js';
import type { Settings } from '../core/options.js';
import { ADD, type Literal, literalOf, nodeOf, type Program } from '../core/program.js';
import { Random } from '../core/random.js';
import { compile } from '../instance/dag.js';
import { findMethod } from '../solve/methods.js';
import { type Controls, run } from '../solve/runner.js';
import type { Expressions } from './expressions.js';
import { findIdentities } from './identities.js';
import { chooseLeaves } from './leaves.js';
import type { Linearization } from './linearize.js';

export interface JacobianEntry {
  readonly row: number;
  readonly column: number;
  readonly value: Literal;
}

/** Adds the Jacobian to the expressions of the function. An entry that is left out is zero. */
export async function optimize(
  { expressions, values, instance, inputs, outputs, expressionOf }: Linearization,
  settings: Settings,
  controls: Controls,
): Promise<JacobianEntry[]> {
  const deadline = now() + 1000 * settings.time;
  const { dag, naming } = compile(instance, 'oja');
  const labels = express(expressions, dag.labels, naming.leaves.map(expressionOf));
  const leaves = chooseLeaves(expressions, values, labels);
  const identities = findIdentities(expressions, values, leaves, new Random(settings.seed));
  const { actual } = identities;
  const meanings = Array.from(actual, (leaf) => literalOf(leaves.nodes[leaf]));
  const task: DerivativeTask = {
    ...settings,
    ...identities,
    dag: { ...dag, labels: leaves.labels(actual.length - leaves.nodes.length) },
    minimize: 'total',
    leafCost: Uint8Array.from(actual, (leaf) => leaves.cost[leaf]),
    constants: Float64Array.from(meanings, (meaning) => expressions.numberAt(meaning) ?? Number.NaN),
    given: leaves.given,
  };
  const method = findMethod('anneal', ['function']);
  const { best } = await run<Accumulation>(
    { method, task, size: dag.from.length, lowerBound: leaves.given, deadline },
    settings,
    controls,
  );

  const { rows, columns, program } = best.witness;
  const [rowOf, columnOf] = [outputs, inputs].map((names) => new Map(names.map((name, index) => [name, index])));
  return express(expressions, program, meanings, divisors(program, task.leafCost)).map((value, entry) => ({
    row: rowOf.get(naming.vertices[rows[entry]]) as number,
    column: columnOf.get(naming.vertices[columns[entry]]) as number,
    value,
  }));
}

/** Writes a program as expressions and returns its roots. A product with a reciprocal marked in `divides` divides. */
function express(e: Expressions, program: Program, leaves: readonly Literal[], divides?: Uint8Array): Literal[] {
  const results = [...leaves];
  const read = (literal: Literal) => results[nodeOf(literal)] ^ (literal & 1);
  const divisorIn = (reciprocal: Literal) => e.at(read(reciprocal)).operands[1] ^ (reciprocal & 1);
  program.operator.forEach((operator, i) => {
    const [left, right] = [program.left[i], program.right[i]];
    if (operator === ADD) results.push(e.add(read(left), read(right)));
    else if (divides?.[nodeOf(right)]) results.push(e.divide(read(left), divisorIn(right)));
    else if (divides?.[nodeOf(left)]) results.push(e.divide(read(right), divisorIn(left)));
    else results.push(e.multiply(read(left), read(right)));
  });
  return Array.from(program.roots, read);
}
