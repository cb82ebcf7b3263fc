import { CheckError, InputError, quote } from '../core/errors.js';
import { countAt, type Fields, fieldsAt, listAt, nameAt, namesAt } from '../core/fields.js';
import type { Union, Witness } from '../core/witness.js';
import type { CombinatorialInstance, Pair } from '../instance/combinatorial.js';
import { checkBound } from './solution.js';

/**
 * Checks a solution of one of the combinatorial problems, whoever made it, and returns its witness. Throws an
 * `InputError` if it has not the form of one, and a `CheckError` for the first fault.
 */
export function verifyWitness(instance: CombinatorialInstance, solution: unknown): Witness {
  const claim = fieldsAt(solution, 'a solution');
  if ((claim.problem ?? instance.kind) !== instance.kind) {
    throw new InputError(`the solution is for the problem ${quote(claim.problem)}, not for ${instance.kind}`);
  }
  const witness = checked(instance, claim);
  const { size } = witness;
  const [claimed, lowerBound] = ['size', 'lowerBound'].map((key) =>
    claim[key] === undefined ? undefined : countAt(claim[key], key),
  );
  if ((claimed ?? size) !== size) throw new CheckError(`miscount: size is ${claimed}, but the witness has ${size}`);
  checkBound(size, { lowerBound, optimal: claim.optimal === true });
  return witness;
}

function checked(instance: CombinatorialInstance, claim: Fields): Witness {
  const { graph } = instance;
  const nameOf = (key: string) => graph.getNodeAttribute(key, 'name');
  const pairs = () => graph.mapEdges((_edge, _attributes, source, target): Pair => [nameOf(source), nameOf(target)]);
  switch (instance.kind) {
    case 'ensemble':
      return checkUnions(
        instance.sets.map((set) => graph.mapNeighbors(set, (_key, { name }) => name)),
        claim,
      );
    case 'biclique':
      return checkBicliques(pairs(), claim);
    case 'vertex-cover':
      return checkCover(graph.mapNodes(nameOf), pairs(), claim);
  }
}

/** An element, which has no parts, or a union. */
interface UnionOperand {
  readonly name: string;
  readonly parts: readonly UnionOperand[];
  isUsed: boolean;
  /** The last walk that came by. */
  walk?: object;
}

function checkUnions(sets: readonly (readonly string[])[], claim: Fields): Witness {
  const operands = new Map<string, UnionOperand>();
  for (const set of sets) {
    for (const name of set) if (!operands.has(name)) operands.set(name, { name, parts: [], isUsed: true });
  }
  const use = (name: string, place: string) => {
    const operand = operands.get(name);
    if (!operand) throw new CheckError(`${place}: ${quote(name)} is neither an element nor an earlier target`);
    operand.isUsed = true;
    return operand;
  };
  const unions = listAt(claim.unions, 'unions').map((union, index): Union => {
    const place = `unions[${index}]`;
    const [target, ...names] = namesAt(union, place);
    if (names.length !== 2) throw new InputError(`${place} must be [target, left, right], not ${quote(union)}`);
    const parts = names.map((name) => use(name, place));
    if (operands.has(target)) throw new CheckError(`${place}: ${quote(target)} is already an element or a target`);
    operands.set(target, { name: target, parts, isUsed: false });
    return [target, names[0], names[1]];
  });

  const results = listAt(claim.results, 'results').map((name, index) =>
    name === null ? null : nameAt(name, `results[${index}]`),
  );
  if (results.length !== sets.length) throw new CheckError(`${results.length} results for ${sets.length} sets`);
  sets.forEach((set, index) => {
    const [place, result, walk] = [`results[${index}]`, results[index], {}];
    const elements = result === null ? [] : elementsUnder(use(result, place), walk);
    if (elements.length !== set.length || !set.every((name) => operands.get(name)?.walk === walk)) {
      throw new CheckError(`${place} holds ${quote(elements)}, but the set is ${quote(set)}`);
    }
  });
  for (const operand of operands.values()) if (!operand.isUsed) elementsUnder(operand, {});
  return { problem: 'ensemble', size: unions.length, unions, results };
}

/** All unions below are disjoint exactly if the walk reaches no operand twice. */
function elementsUnder(root: UnionOperand, walk: object): string[] {
  const elements: string[] = [];
  const reached = [root];
  for (const operand of reached) {
    if (operand.walk === walk) {
      throw new CheckError(`${quote(root.name)} is no disjoint union: it holds ${quote(operand.name)} twice`);
    }
    operand.walk = walk;
    if (operand.parts.length === 0) elements.push(operand.name);
    else reached.push(...operand.parts);
  }
  return elements;
}

function checkBicliques(edges: readonly Pair[], claim: Fields): Witness {
  const isCovered = new Map<string, Map<string, boolean>>();
  for (const [row, column] of edges) isCovered.set(row, (isCovered.get(row) ?? new Map()).set(column, false));
  const bicliques = listAt(claim.bicliques, 'bicliques').map((biclique, index) => {
    const place = `bicliques[${index}]`;
    const [rows, columns] = ['rows', 'columns'].map((side) =>
      namesAt(fieldsAt(biclique, place)[side], `${place}.${side}`),
    );
    if (rows.length === 0 || columns.length === 0) throw new CheckError(`${place} has no edge`);
    for (const row of rows) {
      for (const column of columns) {
        const before = isCovered.get(row)?.get(column);
        if (before === undefined) throw new CheckError(`${place}: ${quote([row, column])} is not an edge`);
        if (before) throw new CheckError(`${place}: the edge ${quote([row, column])} is covered twice`);
        isCovered.get(row)?.set(column, true);
      }
    }
    return { rows, columns };
  });
  const missed = edges.find(([row, column]) => !isCovered.get(row)?.get(column));
  if (missed) throw new CheckError(`the edge ${quote(missed)} is in no biclique`);
  return { problem: 'biclique', size: bicliques.length, bicliques };
}

function checkCover(vertices: readonly string[], edges: readonly Pair[], claim: Fields): Witness {
  const outside = new Set(vertices);
  const cover = namesAt(claim.cover, 'cover');
  const stray = cover.find((vertex) => !outside.delete(vertex));
  if (stray !== undefined) throw new CheckError(`cover: ${quote(stray)} is not a vertex, or is listed twice`);
  const missed = edges.find((ends) => ends.every((vertex) => outside.has(vertex)));
  if (missed) throw new CheckError(`the edge ${quote(missed)} is not covered`);
  return { problem: 'vertex-cover', size: cover.length, cover };
}
