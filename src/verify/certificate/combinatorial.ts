import {
  bicliqueData,
  type CombinatorialInstance,
  ensembleData,
  type Pair,
  vertexCoverData,
} from '../../instance/combinatorial.js';
import { type Alternative, checkCases } from './cases.js';
import { chosen } from './polynomials.js';
import { checkMonotone } from './programs.js';
import type { ProofReader } from './reader.js';
import { Span } from './span.js';

// Each of these problems is cut into parts whose costs add up. A part lists its members by name, and its proof knows
// them by their places in that list.

/** The bicliques at a cell grow exponentially with the ones in its row and in its column. */
const MAX_SPLIT_ONES = 16;

/** For each row, the columns in which it has a one. */
type OnesByRow = readonly (readonly number[])[];

export function checkParts(instance: CombinatorialInstance, proof: ProofReader): number {
  if (instance.kind === 'ensemble') return checkEnsemble(ensembleData(instance).sets, proof);
  if (instance.kind === 'biclique') return checkBicliques(bicliqueData(instance).edges, proof);
  return checkCover(vertexCoverData(instance).edges, proof);
}

/**
 * A set is the product of its elements, and disjoint unions are a program for those. Parts with no element in common
 * share no union.
 *
 * A part may be turned. Read backwards, u unions that make m sets of n elements are u + m − n unions for the transpose.
 */
function checkEnsemble(sets: readonly (readonly string[])[], proof: ProofReader): number {
  const taken = new Set<unknown>();
  let bound = 0;
  for (const [listed, elements, turned] of proof.each('part')) {
    const places = claim(elements, taken, proof);
    const own = proof.integers(listed, 0, sets.length - 1).map((set) => sets[set]);
    proof.require(
      own.flat().every((element) => places.has(element)),
      'a set has an element outside its part',
    );
    const rows = own.map((set) => placesIn(places, set));
    const columns = Array.from(places.values(), (): number[] => []);
    for (const [set, row] of rows.entries()) for (const place of row) columns[place].push(set);
    const products = (turned ? columns : rows).map((line) => [[1, ...line.map((place) => place + 1)]]);
    bound += checkMonotone(products, 'total', proof);
    if (turned) bound += columns.filter((column) => column.length > 0).length - rows.length;
  }
  return bound;
}

/** A cover of the graph covers each of some disjoint sets of vertices. */
function checkCover(edges: readonly Pair[], proof: ProofReader): number {
  const neighbours = adjacency([...edges, ...edges.map(([a, b]): Pair => [b, a])]);
  const taken = new Set<unknown>();
  let bound = 0;
  for (const [vertices] of proof.each('part')) {
    const places = claim(vertices, taken, proof);
    const rows = [...places.keys()].map((name) => new Set(placesIn(places, neighbours.get(name))));
    const without = (left: ReadonlySet<number>, gone: number[]) => new Set([...left].filter((v) => !gone.includes(v)));
    const rules = {
      key: (left: ReadonlySet<number>) => [...left].join(),
      // A cover holds all vertices of a clique but one.
      evidence(left: ReadonlySet<number>) {
        const cliques = (proof.accept('cliques') ?? []).map((clique) => proof.integers(clique));
        const members = cliques.flat();
        proof.require(members.every((v) => left.has(v)) && new Set(members).size === members.length, 'cliques overlap');
        proof.require(
          cliques.every((clique) => clique.every((v, i) => clique.slice(0, i).every((w) => rows[v].has(w)))),
          'this is no clique',
        );
        return members.length - cliques.length;
      },
      // It holds a vertex or else all its neighbours. And it holds an end of an edge, besides a cover of the rest.
      alternatives(left: ReadonlySet<number>, on: unknown[]): Alternative<ReadonlySet<number>>[] {
        const [vertex, other] = proof.integers(on);
        proof.require(left.has(vertex), 'there is no such vertex');
        const around = [...rows[vertex]].filter((v) => left.has(v));
        if (other !== undefined) return around.includes(other) ? [['', 1, without(left, [vertex, other])]] : [];
        return [
          ['in', 1, without(left, [vertex])],
          ['out', around.length, without(left, [vertex, ...around])],
        ];
      },
    };
    bound += checkCases(rules, new Set(rows.keys()), proof);
  }
  return bound;
}

/** A part is a submatrix. A biclique that met two parts would put ones in the rows of each and columns of the other. */
function checkBicliques(edges: readonly Pair[], proof: ProofReader): number {
  const ones = adjacency(edges);
  const [partOfRow, partOfColumn] = [new Map<unknown, number>(), new Map<unknown, number>()];
  const [takenRows, takenColumns] = [new Set<unknown>(), new Set<unknown>()];
  let bound = 0;
  let part = 0;
  for (const [rowNames, columnNames] of proof.each('part')) {
    const [rows, columns] = [claim(rowNames, takenRows, proof), claim(columnNames, takenColumns, proof)];
    for (const name of rows.keys()) partOfRow.set(name, part);
    for (const name of columns.keys()) partOfColumn.set(name, part);
    part++;
    const rules = {
      key: (matrix: OnesByRow) => matrix.join(';'),
      floor: rankOf,
      evidence: () => 0,
      alternatives: (matrix: OnesByRow, on: unknown[]) => bicliquesAt(matrix, on, proof),
    };
    bound += checkCases(
      rules,
      [...rows.keys()].map((name) => placesIn(columns, ones.get(name))),
      proof,
    );
  }
  const crossings = new Set<string>();
  for (const [row, column] of edges) {
    const [from, to] = [partOfRow.get(row), partOfColumn.get(column)];
    if (from === undefined || to === undefined || from === to) continue;
    proof.require(!crossings.has(`${to} ${from}`), 'a biclique may meet two parts');
    crossings.add(`${from} ${to}`);
  }
  return bound;
}

/** A biclique is a matrix of rank one, and the matrix is their sum. */
function rankOf(matrix: OnesByRow): number {
  const span = new Span();
  for (const row of matrix) span.add(row.map((column) => [column, 1]));
  return span.rank;
}

/**
 * Deleting a row or a column never makes a partition larger. And some biclique holds a given cell. If that has a single
 * row, delete the row, and likewise a column. Any other is named by its other rows and columns.
 */
function bicliquesAt(matrix: OnesByRow, on: unknown[], proof: ProofReader): Alternative<OnesByRow>[] {
  const withoutRow = (row: unknown) => matrix.map((ones, i) => (i === row ? [] : ones));
  const withoutColumn = (column: unknown) => matrix.map((ones) => ones.filter((it) => it !== column));
  if (on[0] === 'row' || on[0] === 'column') return [['', 0, (on[0] === 'row' ? withoutRow : withoutColumn)(on[1])]];
  const [row, column] = proof.integers(on);
  proof.require(matrix[row]?.includes(column), 'this cell holds no one');
  const others = [...matrix.keys()].filter((other) => other !== row && matrix[other].includes(column));
  proof.require(Math.max(others.length, matrix[row].length) <= MAX_SPLIT_ONES, 'too many bicliques hold this cell');
  const alternatives = subsetsOf(others).flatMap((rows) => {
    const common = matrix[row].filter((it) => it !== column && rows.every((other) => matrix[other].includes(it)));
    return subsetsOf(common).map((columns): Alternative<OnesByRow> => {
      const cleared = (ones: readonly number[]) => ones.filter((it) => it !== column && !columns.includes(it));
      return [`${rows};${columns}`, 1, matrix.map((ones, i) => (i === row || rows.includes(i) ? cleared(ones) : ones))];
    });
  });
  // The cell alone is a single row and a single column, so either serves for it.
  if (matrix[row].length > 1) alternatives.push(['row', 1, withoutRow(row)]);
  if (others.length > 0 || matrix[row].length === 1) alternatives.push(['column', 1, withoutColumn(column)]);
  return alternatives;
}

/** All but the empty one. */
const subsetsOf = (items: readonly number[]): number[][] =>
  Array.from({ length: 2 ** items.length - 1 }, (_, mask) => chosen(items, mask + 1));

/** The place of each name of a part. No name may be in two. */
function claim(names: unknown, taken: Set<unknown>, proof: ProofReader): Map<unknown, number> {
  const list = proof.list(names);
  for (const name of list) proof.require(!taken.has(name) && taken.add(name), 'parts overlap');
  return new Map(list.map((name, place) => [name, place]));
}

function placesIn(places: ReadonlyMap<unknown, number>, names: readonly string[] = []): number[] {
  return names.flatMap((name) => places.get(name) ?? []).sort((a, b) => a - b);
}

function adjacency(pairs: readonly Pair[]): Map<unknown, string[]> {
  const lists = new Map<unknown, string[]>(pairs.map(([first]) => [first, []]));
  for (const [first, second] of pairs) lists.get(first)?.push(second);
  return lists;
}
