import { costOf } from '../src/core/cost.js';
import { InputError } from '../src/core/errors.js';
import type { Objective, Problem } from '../src/core/options.js';
import type { Claim, Entry, Statement } from '../src/core/solution.js';
import type { EnsembleWitness, Union } from '../src/core/witness.js';
import type { GraphInstance } from '../src/instance/graph.js';
import { freshNames, numericValue, parseLabel } from '../src/instance/label.js';

// Writing a witness as a program, and reading one out of a program.

/** An element is its own label, unless it would be read as a number or as a negated name. */
export function labelElements(sets: readonly (readonly string[])[]): Map<string, string> {
  const elements = new Set(sets.flat());
  const fresh = freshNames('a', (name) => elements.has(name));
  const isPlain = (name: string) => !name.startsWith('-') && numericValue(name) === undefined;
  return new Map(Array.from(elements, (element) => [element, isPlain(element) ? element : fresh()]));
}

export class ProgramWriter {
  private readonly program: Statement[] = [];
  private readonly fresh: () => string;

  constructor({ graph }: GraphInstance) {
    const labels = new Set(graph.mapEdges((_edge, { label }) => label));
    this.fresh = freshNames('t', (name) => labels.has(name));
  }

  /** Combines the operands from left to right. There must be one at least. */
  fold(operator: '+' | '*', operands: readonly string[]): string {
    return operands.reduce((left, right) => {
      const target = this.fresh();
      this.program.push([target, operator, left, right]);
      return target;
    });
  }

  /** A statement for each union. Returns the operand of each set, as a list that is empty if the set is. */
  unite(operator: '+' | '*', { unions, results }: EnsembleWitness, labels: ReadonlyMap<string, string>): string[][] {
    const operands = new Map(labels);
    const operandOf = (name: string) => operands.get(name) as string;
    for (const [target, ...parts] of unions) operands.set(target, this.fold(operator, parts.map(operandOf)));
    return results.map((result) => (result === null ? [] : [operandOf(result)]));
  }

  claim(problem: Problem, minimize: Objective, jacobian: readonly Entry[]): Claim {
    const { program } = this;
    const additions = program.filter(([, operator]) => operator === '+').length;
    const cost = costOf(program.length - additions, additions);
    return { problem, minimize, within: 'program', cost, program, jacobian };
  }
}

export interface ReadStatement {
  readonly operator: Statement[1];
  readonly parts: readonly [ReadValue, ReadValue];
}

/** A label, or the result of a statement. */
export type ReadValue = string | ReadStatement;

/**
 * The statements that the entries depend on, in order, and the term of each entry. Signs are erased, which changes no
 * entry of a reduced graph, and so are the labels that `keeps` rejects, as if they were the neutral element.
 */
export function readProgram({ graph }: GraphInstance, claim: Claim, keeps: (label: string) => boolean) {
  if (claim.subtraction) throw new InputError('a program with subtraction cannot be mapped back: its terms may cancel');
  if (claim.built === false) throw new InputError('the solution holds no program to map back');
  const bare = (operand: string) => parseLabel(operand).name;
  const needed = new Set(claim.jacobian.map(([, , operand]) => bare(operand)));
  for (const [target, , left, right] of claim.program.toReversed()) {
    if (needed.has(target)) needed.add(bare(left)).add(bare(right));
  }

  const labels = graph.mapEdges((_edge, { label }) => String(label));
  const terms = new Map<string, ReadValue | undefined>(labels.filter(keeps).map((label) => [label, label]));
  for (const [name, edge] of Object.entries(claim.labels ?? {})) terms.set(name, terms.get(labels[edge]));
  const statements: ReadStatement[] = [];
  for (const [target, operator, ...operands] of claim.program) {
    if (!needed.has(target)) continue;
    const [left, right] = operands.map((operand) => terms.get(bare(operand)));
    if (left !== undefined && right !== undefined) {
      statements.push({ operator, parts: [left, right] });
      terms.set(target, statements.at(-1));
    } else terms.set(target, left ?? right);
  }
  const entries = new Map(claim.jacobian.map(([y, x, operand]) => [`${y} ${x}`, terms.get(bare(operand))]));
  return { statements, entryAt: (output: string, input: string) => entries.get(`${output} ${input}`) };
}

export function labelsUnder(term: ReadValue): string[] {
  const terms = [term];
  for (const next of terms) if (typeof next !== 'string') terms.push(...next.parts);
  return terms.filter((next) => typeof next === 'string');
}

/**
 * A union for each statement. They are disjoint, because without subtraction a label that met itself would stay in an
 * entry twice.
 */
export function unionsOf(
  statements: readonly ReadStatement[],
  results: readonly (ReadValue | undefined)[],
  labels: ReadonlyMap<string, string>,
): EnsembleWitness {
  const names = new Map<ReadValue, string>(Array.from(labels, ([element, label]) => [label, element]));
  const nameOf = (term: ReadValue) => names.get(term) as string;
  const fresh = freshNames('u', (name) => labels.has(name));
  const unions = statements.map((statement): Union => {
    names.set(statement, fresh());
    return [nameOf(statement), nameOf(statement.parts[0]), nameOf(statement.parts[1])];
  });
  return {
    problem: 'ensemble',
    size: unions.length,
    unions,
    results: results.map((term) => (term === undefined ? null : nameOf(term))),
  };
}

/** The unions of a program for a graph that has the labelled elements, and for each set the entry that holds it. */
export function readUnions(
  instance: GraphInstance,
  claim: Claim,
  labels: ReadonlyMap<string, string>,
  places: readonly (readonly [output: string, input: string])[],
): EnsembleWitness {
  const isElement = new Set(labels.values());
  const { statements, entryAt } = readProgram(instance, claim, (label) => isElement.has(label));
  const results = places.map((place) => entryAt(...place));
  return unionsOf(statements, results, labels);
}
