import { InputError } from '../core/errors.js';
import type { Random } from '../core/random.js';
import type { BicliqueData, EnsembleData, Pair, VertexCoverData } from '../instance/combinatorial.js';
import { checkSize, numbered } from './family.js';

/** The largest share of a side that a planted biclique takes: a wider one leaves the others no room. */
const WIDEST_PART = 0.6;

type FamilySizes<Key extends string> = Readonly<Record<Key, number>>;

export function randomGraph(
  { vertices, density }: FamilySizes<'vertices' | 'density'>,
  random: Random,
): VertexCoverData {
  checkSize(vertices, (vertices * (vertices - 1)) / 2);
  const names = numbered('v', vertices);
  const edges = names.flatMap((first, index) =>
    names.slice(index + 1).flatMap((second): Pair[] => (random.fraction() < density ? [[first, second]] : [])),
  );
  return { problem: 'vertex-cover', vertices: names, edges };
}

export function randomEnsemble(shape: FamilySizes<'elements' | 'sets' | 'size'>, random: Random): EnsembleData {
  const { elements, sets, size } = shape;
  if (size > elements) throw new InputError(`--size must be at most --elements, which is ${elements}`);
  checkSize(elements + sets, sets * size);
  const sample = () => {
    // Floyd's sampling takes time in the size of the set, however many elements there are.
    const chosen = new Set<number>();
    for (let last = elements - size; last < elements; last++) {
      const element = random.below(last + 1);
      chosen.add(chosen.has(element) ? last : element);
    }
    return [...chosen].sort((a, b) => a - b).map((element) => `e${element + 1}`);
  };
  return { problem: 'ensemble', sets: Array.from({ length: sets }, sample) };
}

/** A set {z, u, v} for each edge uv. The optimum is the number of edges plus the smallest vertex cover. */
export function graphEnsemble({ edges }: VertexCoverData): EnsembleData {
  checkSize(edges.length, 3 * edges.length);
  return { problem: 'ensemble', sets: edges.map((edge) => ['z', ...edge]) };
}

export function allButOne({ elements }: FamilySizes<'elements'>): EnsembleData {
  checkSize(2 * elements, elements * (elements - 1));
  const names = numbered('e', elements);
  return { problem: 'ensemble', sets: names.map((_, index) => names.toSpliced(index, 1)) };
}

export function randomBipartite(
  { rows, columns, density }: FamilySizes<'rows' | 'columns' | 'density'>,
  random: Random,
) {
  return bipartite(rows, columns, () => random.fraction() < density);
}

export function crown({ size }: FamilySizes<'size'>) {
  return bipartite(size, size, (row, column) => row !== column);
}

/** The union of random bicliques that share no edge, so the optimum is at most `parts`. */
export function plantedPartition({ rows, columns, parts }: FamilySizes<'rows' | 'columns' | 'parts'>, random: Random) {
  checkSize(rows + columns, rows * columns);
  const most = Math.min(rows, columns);
  if (parts > most) throw new InputError(`--parts must be at most the smaller of --rows and --columns, here ${most}`);
  const taken = new Uint8Array(rows * columns);
  const [rowOrder, columnOrder] = [rows, columns].map((length) => Array.from({ length }, (_, index) => index));
  // A side takes about this share of the vertices, so that the parts together fill most of the matrix.
  const reach = Math.min(WIDEST_PART, 1 / Math.sqrt(parts));
  for (let part = 0; part < parts; part++) {
    const partRows: number[] = [];
    const partColumns: number[] = [];
    random.shuffle(rowOrder);
    random.shuffle(columnOrder);
    // The sides grow in turn, each vertex joining only if its edges to the other side are still free.
    for (let step = 0; step < Math.max(rows, columns); step++) {
      const [row, column] = [rowOrder[step], columnOrder[step]];
      const wantsRow = step < rows && partRows.length < reach * rows;
      if (wantsRow && partColumns.every((j) => !taken[row * columns + j])) partRows.push(row);
      const wantsColumn = step < columns && partColumns.length < reach * columns;
      if (wantsColumn && partRows.every((i) => !taken[i * columns + column])) partColumns.push(column);
    }
    for (const i of partRows) for (const j of partColumns) taken[i * columns + j] = 1;
  }
  return bipartite(rows, columns, (row, column) => taken[row * columns + column] === 1);
}

function bipartite(
  height: number,
  width: number,
  isEdge: (row: number, column: number) => boolean,
): Required<Omit<BicliqueData, 'name'>> {
  checkSize(height + width, height * width);
  const [rows, columns] = [numbered('a', height), numbered('b', width)];
  const edges = rows.flatMap((row, i) => columns.filter((_, j) => isEdge(i, j)).map((column): Pair => [row, column]));
  return { problem: 'biclique', rows, columns, edges };
}
