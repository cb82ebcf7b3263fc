import { InputError, quote } from '../core/errors.js';
import { type Literal, literalOf, nodeOf, ONE } from '../core/program.js';
import { createGraph, type EdgeData, type GraphInstance } from '../instance/graph.js';
import { freshNames, type Label, numericValue, parseLabel } from '../instance/label.js';
import { guardBranches } from './branches.js';
import { type Expressions, isZero, ZERO } from './expressions.js';
import { LinearForms } from './linear-forms.js';
import { partials } from './partials.js';
import type { Scalar, Trace } from './trace.js';

/** A vertex has the number of its node in the expressions. */
export interface Edge {
  readonly from: number;
  readonly to: number;
  readonly label: Literal;
}

/** A function and its graph, whose labels are expressions. Equal partials have one name, and constants are numbers. */
export interface Linearization {
  /** The operations that the values need are the source's own. The partials have been added to them. */
  readonly expressions: Expressions;
  readonly values: readonly Literal[];
  /** The active arguments. */
  readonly columns: readonly Scalar[];
  /** It has an output for each value and an input for each column, in their order, and no parallel edges. */
  readonly instance: GraphInstance;
  /** The names of those vertices. */
  readonly outputs: readonly string[];
  readonly inputs: readonly string[];
  expressionOf(label: Label): Literal;
}

/** `wrt` names the active arguments, or parts of them such as `p[0]`. By default all are active. */
export function linearize(trace: Trace, wrt?: readonly string[]): Linearization {
  const { expressions, values } = trace;
  const columns = wrt ? chooseColumns(trace, wrt) : trace.scalars;
  const seeds = columns.map(({ literal }) => literal);
  const { edges, results } = guardBranches(expressions, differentiate(expressions, seeds, values), seeds, values);

  const inputs = columns.map(({ name }) => name);
  const vertices = new Map(seeds.map((seed, column) => [nodeOf(seed), inputs[column]]));
  const taken = new Set(inputs);
  const [freshOutput, freshVertex] = ['y', 'v'].map((stem) => freshNames(stem, (name) => taken.has(name)));
  const vertexOf = (node: number) => vertices.get(node) ?? (vertices.set(node, freshVertex()).get(node) as string);

  // A value that is negated, repeated or an argument needs a vertex of its own.
  const active = new Set([...vertices.keys(), ...edges.map(({ to }) => to)]);
  const copies: EdgeData[] = [];
  const outputs = results.map((value) => {
    const [node, output] = [nodeOf(value), freshOutput()];
    if (!(value & 1 || vertices.has(node))) vertices.set(node, output);
    else if (active.has(node)) copies.push([vertexOf(node), output, value & 1 ? -1 : 1]);
    return output;
  });

  const { labelOf, expressionOf } = nameLabels(expressions);
  const named = edges.map(({ from, to, label }): EdgeData => [vertexOf(from), vertexOf(to), labelOf(label)]);
  const instance = createGraph({ name: trace.name, inputs, outputs, vertices: outputs, edges: [...named, ...copies] });
  return { expressions, values, columns, instance, outputs, inputs, expressionOf };
}

function chooseColumns({ scalars, parameters }: Trace, wrt: readonly string[]): Scalar[] {
  const columns = wrt.flatMap((wanted) => {
    const isPart = (name: string) => name.startsWith(wanted) && /^($|[.[])/.test(name.slice(wanted.length));
    const found = scalars.filter(({ name, aliases }) => isPart(name) || aliases.includes(wanted));
    if (found.length > 0) return found;
    throw new InputError(`--wrt: ${quote(wanted)} is not among the arguments ${quote(parameters.map((p) => p.name))}`);
  });
  // The columns keep the order of the arguments, however they were listed.
  const chosen = new Set(columns);
  return scalars.filter((scalar) => chosen.has(scalar));
}

/** The edges on the paths from the seeds to the values, in ascending order of their targets. */
function differentiate(e: Expressions, seeds: readonly Literal[], values: readonly Literal[]): Edge[] {
  const active = new Set(seeds.map(nodeOf));
  const isActive = (operand: Literal) => active.has(nodeOf(operand));
  const edges: Edge[] = [];
  const linear = new LinearForms(e);
  for (const to of e.operations(values)) {
    if (!e.nodes[to].operands.some(isActive)) continue;
    const labels = new Map<number, Literal>();
    for (const [operand, derivative] of partials(e, literalOf(to), isActive)) {
      const from = nodeOf(operand);
      if (active.has(from)) labels.set(from, e.add(labels.get(from) ?? ZERO, derivative ^ (operand & 1)));
    }
    for (const [from, label] of linear.withoutCancellation(to, labels)) {
      if (isZero(label)) continue;
      edges.push({ from, to, label });
      active.add(to);
    }
  }
  const useful = new Set(values.map(nodeOf));
  for (const { from, to } of edges.toReversed()) if (useful.has(to)) useful.add(from);
  return edges.filter(({ to }) => useful.has(to));
}

function nameLabels(expressions: Expressions) {
  const names = new Map<number, string>();
  const literals = new Map<string, Literal>([['1', ONE]]);
  const labelOf = (literal: Literal): Label => {
    const value = expressions.numberAt(literal);
    if (Number.isFinite(value)) return value as number;
    const name = names.get(nodeOf(literal)) ?? `d${names.size + 1}`;
    names.set(nodeOf(literal), name);
    literals.set(name, literal & ~1);
    return literal & 1 ? `-${name}` : name;
  };
  const expressionOf = (label: Label): Literal => {
    const { name, negative } = parseLabel(label);
    return (literals.get(name) ?? expressions.constant(numericValue(name) as number)) ^ Number(negative);
  };
  return { labelOf, expressionOf };
}
