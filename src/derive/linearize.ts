import { type Literal, nodeOf, ONE } from '../core/program.js';
import { type Ir, isOperator, isZero } from '../ir/ir.js';
import { partialsOf, secondPartialsOf } from '../ir/partials.js';
import { type Curvature, type LabelledEdge, type LinearGraph, pruned } from './graph.js';
import { LinearForms } from './linear-forms.js';
import { type BodyRules, chain } from './loops.js';

/**
 * The graph of the values over the seeds, with the second partials too if `order` is 2. The partials are added to `ir`.
 * `accumulate` finds the Jacobian of the body of a loop.
 */
export function linearize(
  ir: Ir,
  seeds: readonly Literal[],
  values: readonly Literal[],
  accumulate: BodyRules['accumulate'],
  order: 1 | 2 = 1,
): LinearGraph {
  const rules: BodyRules = { accumulate, linearize: (body, from, to) => linearize(body, from, to, accumulate) };
  const active = new Set(seeds.map(nodeOf));
  const isActive = (operand: Literal) => active.has(nodeOf(operand));
  const operations = ir.live(values);
  const edges: LabelledEdge[] = [];
  const curvatures: Curvature[] = [];
  const linear = new LinearForms(ir);
  const connect = (to: number, labels: ReadonlyMap<number, Literal>) => {
    for (const [from, label] of linear.withoutCancellation(to, labels)) {
      if (isZero(label)) continue;
      edges.push({ from, to, label });
      active.add(to);
    }
  };

  const ofResults = new Map<Literal, Map<number, Literal>>();
  for (const operation of operations) {
    const [to, opcode] = [nodeOf(operation), ir.opcode(operation)];
    if (ofResults.has(operation)) connect(to, ofResults.get(operation) as Map<number, Literal>);
    if (!ir.operands(operation).some(isActive)) continue;
    if (isOperator(opcode)) {
      connect(to, partialsOf(ir, operation, isActive));
      if (order === 1) continue;
      for (const [from, other, label] of secondPartialsOf(ir, operation, isActive))
        curvatures.push({ from, other, to, label });
    } else if (opcode === 'loop') {
      const results = operations.filter((x) => ir.opcode(x) === 'result' && ir.operands(x)[0] === operation);
      for (const [result, labels] of chain(ir, operation, results, isActive, rules)) ofResults.set(result, labels);
      if (order === 1) continue;
      // The slopes are results of the same loop, so the second partials are the same step again.
      const slopes = results.flatMap((result) =>
        [...(ofResults.get(result) ?? [])].map(([from, slope]) => ({ result, from, slope })),
      );
      const second = chain(
        ir,
        operation,
        slopes.map(({ slope }) => slope),
        isActive,
        rules,
      );
      for (const { result, from, slope } of slopes) {
        for (const [other, label] of second.get(slope) ?? [])
          if (other <= from) curvatures.push({ from, other, to: nodeOf(result), label });
      }
    }
  }

  // A value that is negated, repeated, constant or an argument needs a vertex of its own.
  const taken = new Set(seeds.map(nodeOf));
  const outputs = values.map((value, row) => {
    const node = nodeOf(value);
    if (!(value & 1) && active.has(node) && !taken.has(node) && taken.add(node)) return node;
    if (active.has(node)) edges.push({ from: node, to: ir.size + row, label: ONE ^ (value & 1) });
    return ir.size + row;
  });
  return pruned({ ir, values, inputs: seeds.map(nodeOf), outputs, edges, curvatures });
}
