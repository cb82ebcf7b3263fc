// A loop that stays a loop carries its own derivative along: for each variable and each operand that can reach it, one
// more variable holds the slope. A turn multiplies those slopes by the Jacobian of the body. That product is itself the
// Jacobian of a graph, so the search finds a short program for it once, and the loop repeats it.
import { type Literal, nodeOf, ONE } from '../core/program.js';
import { neededVariables } from '../ir/copy.js';
import type { Ir } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';
import { type LinearGraph, type MatrixEntry, pruned } from './graph.js';

export interface BodyRules {
  linearize(body: Ir, seeds: readonly Literal[], values: readonly Literal[]): LinearGraph;
  accumulate(graph: LinearGraph): MatrixEntry[];
}

/** Extends a loop, and returns the slopes of some of its results by the nodes of its active operands. */
export function chain(
  ir: Ir,
  loop: Literal,
  results: readonly Literal[],
  isActive: (operand: Literal) => boolean,
  rules: BodyRules,
): Map<Literal, Map<number, Literal>> {
  const region = ir.region(loop);
  const { body, variables } = region;
  [body.exact, body.absorbs] = [false, ir.absorbs];
  const operands = ir.operands(loop);
  const active = [...operands.keys()].filter((i) => isActive(operands[i]));
  const inputs = active.map((i) => region.inputs[i]);
  const indexes = neededVariables(
    region,
    results.map((result) => ir.index(result)),
  ).filter((index) => body.type(variables[index].current) === 'number');
  const state = indexes.map((index) => variables[index]);
  const graph = rules.linearize(
    body,
    [...state.map(({ current }) => current), ...inputs],
    state.map(({ next }) => next),
  );

  const reach = reachingInputs(
    graph,
    state.map(({ initial }) => inputs.indexOf(initial & ~1)),
  );
  const slopes = reach.map((columns) => new Map([...columns].map((column) => [column, body.argument()])));
  // The new inputs, one for each column, come before all vertices of the body.
  const shift = (vertex: number) => vertex + inputs.length;
  const edges = [
    ...inputs.map((input, from) => ({ from, to: shift(nodeOf(input)), label: ONE })),
    ...slopes.flatMap((row, i) => [...row].map(([from, label]) => ({ from, to: shift(graph.inputs[i]), label }))),
    ...graph.edges.map(({ from, to, label }) => ({ from: shift(from), to: shift(to), label })),
  ].sort((a, b) => a.to - b.to);
  const product = pruned({
    ir: body,
    values: graph.values,
    inputs: [...inputs.keys()],
    outputs: graph.outputs.map(shift),
    edges,
  });
  const nexts = new Map(rules.accumulate(product).map(({ row, column, value }) => [`${row} ${column}`, value]));

  const labels = state.map(({ initial }, row) => {
    const added = [...slopes[row]].map(([column, current]): [number, Literal] => {
      const start = (initial & ~1) === inputs[column] ? ONE ^ (initial & 1) : ZERO;
      const index = variables.push({ current, initial: start, next: nexts.get(`${row} ${column}`) ?? ZERO }) - 1;
      return [nodeOf(operands[active[column]]), ir.result(loop, index)];
    });
    return new Map(added);
  });
  return new Map(results.map((result) => [result, labels[indexes.indexOf(ir.index(result))] ?? new Map()]));
}

/** The inputs that reach each variable after any number of turns. `starts` has the one that each begins as, or -1. */
function reachingInputs({ inputs, outputs, edges }: LinearGraph, starts: readonly number[]): Set<number>[] {
  const reach = new Map(
    inputs.map((vertex, i) => [vertex, new Set([starts[i] ?? i - starts.length].filter((input) => input >= 0))]),
  );
  let hasGrown = true;
  const spread = (from: number, to: number) => {
    const set = reach.get(to) ?? (reach.set(to, new Set()).get(to) as Set<number>);
    for (const input of reach.get(from) ?? []) if (!set.has(input) && set.add(input)) hasGrown = true;
  };
  while (hasGrown) {
    hasGrown = false;
    for (const { from, to } of edges) spread(from, to);
    for (const [i, output] of outputs.entries()) spread(output, inputs[i]);
  }
  return starts.map((_, i) => reach.get(inputs[i]) as Set<number>);
}
