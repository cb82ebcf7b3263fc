// A branch enters the graph as an edge whose label is 0 or 1. That is exact only if all other labels are finite, and on
// the side not taken they need not be. So a label that may be infinite or NaN is replaced by 0 whenever no path of
// taken sides runs through its edge. The labels are then finite, and every regrouping of their products is safe.
// One value may need a root at its pole while another has turned away from it. Such values get a graph each.
import { type Literal, literalOf, nodeOf, ONE } from '../core/program.js';
import { type Expression, type Expressions, FALSE, isZero, TRUE, ZERO } from './expressions.js';
import { GraphUnion } from './graph-union.js';
import type { Edge } from './linearize.js';
import { isCondition } from './operations.js';

/** Short of overflow, these turn finite operands into a finite result. */
const TAME = new Set<Expression['operator']>([
  ...(['argument', '+', '*', 'sin', 'cos', 'atan', 'atan2', 'tanh', 'asinh', 'cbrt', 'hypot'] as const),
  ...(['abs', 'min', 'max', 'sign', 'floor', 'ceil', 'round', 'trunc', 'select'] as const),
]);

/** These can have a finite value where their slope is not finite. */
const STEEP = new Set<Expression['operator']>(['sqrt', 'cbrt', 'pow', 'hypot', 'asin', 'acos', 'acosh', 'atan2']);
/** Telling the values apart takes a pass over the graph for each. Past this many steps they stay together. */
const MOST_STEPS = 1_000_000;

export interface Guarded {
  readonly edges: readonly Edge[];
  /** For each value, the literal of its vertex. */
  readonly results: readonly Literal[];
}

/** The edges come in ascending order of their targets. */
export function guardBranches(e: Expressions, edges: Edge[], inputs: Literal[], values: readonly Literal[]): Guarded {
  const taken = edges.map(({ label }) => whenNonzero(e, label));
  if (taken.every((condition) => condition === TRUE)) return { edges, results: values };
  const finite = finiteNodes(e, values);
  const size = e.nodes.length;

  const varies = new Int32Array(size).fill(FALSE);
  for (const input of inputs) varies[nodeOf(input)] = TRUE;
  for (const [i, { from, to }] of edges.entries()) varies[to] = e.or(varies[to], e.and(varies[from], taken[i]));

  const mattersTo = (group: readonly Literal[]) => {
    const matters = new Int32Array(size).fill(FALSE);
    for (const value of group) matters[nodeOf(value)] = TRUE;
    for (let i = edges.length - 1; i >= 0; i--) {
      const { from, to } = edges[i];
      matters[from] = e.or(matters[from], e.and(matters[to], taken[i]));
    }
    return matters;
  };
  const guardFor = (group: readonly Literal[]) => {
    const matters = mattersTo(group);
    const guard = ({ from, to, label }: Edge) =>
      finite[nodeOf(label)] ? label : e.select(e.and(varies[from], matters[to]), label, ZERO);
    const guarded = edges.filter(({ to }) => matters[to] !== FALSE).map((edge) => ({ ...edge, label: guard(edge) }));
    return guarded.filter(({ label }) => !isZero(label));
  };

  const steep = edges.filter(({ to, label }) => !finite[nodeOf(label)] && STEEP.has(e.nodes[to].operator));
  const groups = values.length * size > MOST_STEPS ? [values] : groupValues(values, steep, mattersTo);
  if (groups.length <= 1) return { edges: guardFor(values), results: values };
  const union = new GraphUnion(inputs);
  const results = new Map(groups.flatMap((group) => union.add(guardFor(group), group)));
  return { edges: union.edges, results: values.map((value) => results.get(value) as Literal) };
}

/** Values stay together if they need each steep edge under the same condition, or not at all. */
function groupValues(
  values: readonly Literal[],
  steep: readonly Edge[],
  mattersTo: (group: readonly Literal[]) => Int32Array,
): Literal[][] {
  const groups: { members: Literal[]; needs: Literal[] }[] = [];
  for (const value of values) {
    const matters = mattersTo([value]);
    const own = steep.map(({ to }) => matters[to]);
    const agrees = (need: Literal, i: number) => need === own[i] || need === FALSE || own[i] === FALSE;
    const group = groups.find(({ needs }) => needs.every(agrees));
    if (!group) groups.push({ members: [value], needs: own });
    else {
      group.members.push(value);
      group.needs = group.needs.map((need, i) => (need === FALSE ? own[i] : need));
    }
  }
  return groups.map(({ members }) => members);
}

/** The condition under which a label is not the 0 of a side not taken. */
function whenNonzero(e: Expressions, label: Literal): Literal {
  const { operator, operands } = e.at(label);
  if (operator !== 'select') return TRUE;
  const [condition, then, otherwise] = operands;
  if (then === ONE && otherwise === ZERO) return condition;
  return then === ZERO && otherwise === ONE ? condition ^ 1 : TRUE;
}

/** Marks what the values need whichever sides are taken, and what follows from that by tame operations. */
function finiteNodes(e: Expressions, values: readonly Literal[]): Uint8Array {
  const finite = new Uint8Array(e.nodes.length);
  for (const value of values) finite[nodeOf(value)] = 1;
  for (let node = finite.length - 1; node >= 0; node--) {
    const { operator, operands } = e.nodes[node];
    if (!finite[node] || operator === 'select' || operator === 'min' || operator === 'max') continue;
    for (const operand of operands) finite[nodeOf(operand)] = 1;
  }
  for (const [node, { operator, operands }] of e.nodes.entries()) {
    const follows = TAME.has(operator) && operands.every((operand) => finite[nodeOf(operand)]);
    if (follows || isCondition(operator) || Number.isFinite(e.numberAt(literalOf(node)))) finite[node] = 1;
  }
  return finite;
}
