import { InputError, quote } from '../core/errors.js';
import type { BicliqueData } from '../instance/combinatorial.js';
import type { EdgeData, GraphData } from '../instance/graph.js';
import { checkSize, layerNames, numbered } from './family.js';

/** The five-point stencil on a torus, applied `steps` times. Neighbours that coincide give one edge. */
export function stencil({ rows, columns, steps }: Record<'rows' | 'columns' | 'steps', number>): GraphData {
  const cells = rows * columns;
  checkSize(cells * (steps + 1), cells * steps * (Math.min(rows, 3) + Math.min(columns, 3) - 1));
  const at = (row: number, column: number) => ((row + rows) % rows) * columns + ((column + columns) % columns);
  return layered(new Array<number>(steps + 1).fill(cells), (cell) => {
    const [i, j] = [Math.floor(cell / columns), cell % columns];
    return [...new Set([cell, at(i - 1, j), at(i + 1, j), at(i, j - 1), at(i, j + 1)])];
  });
}

/** Dense layers, whose Jacobian is a chain of matrix products. */
export function matrixChain(widths: readonly number[]): GraphData {
  const sum = (terms: readonly number[]) => terms.reduce((total, term) => total + term, 0);
  checkSize(sum(widths), sum(widths.slice(1).map((width, layer) => width * widths[layer])));
  return layered(widths, (_vertex, layer) => Array.from({ length: widths[layer - 1] }, (_, index) => index));
}

export function parseWidths(text: string): number[] {
  if (!/^ *[1-9]\d* *(, *[1-9]\d* *)+$/.test(text)) {
    throw new InputError(`--widths must be two or more whole numbers such as 10,30,5, not ${quote(text)}`);
  }
  return text.split(',').map(Number);
}

/** A path whose edges take `labels` names in turn, or each its own if that is 0. */
export function path({ length, labels }: Record<'length' | 'labels', number>): GraphData {
  checkSize(length + 1, length);
  const names = ['x1', ...numbered('v', length - 1), 'y1'];
  const edges = names.slice(1).map((head, i): EdgeData => [names[i], head, `a${(labels > 0 ? i % labels : i) + 1}`]);
  return { inputs: ['x1'], outputs: ['y1'], edges };
}

/** The sum of αᵢβⱼ over the edges (i, j) of a bipartite graph, as the one entry of a Jacobian. */
export function bilinearForm({ rows, columns, edges }: Required<Omit<BicliqueData, 'name'>>): GraphData {
  checkSize(rows.length + columns.length + 2, rows.length + columns.length + edges.length);
  return {
    inputs: ['x'],
    outputs: ['y'],
    edges: [
      ...rows.map((row, i): EdgeData => ['x', row, `alpha${i + 1}`]),
      ...edges.map(([row, column]): EdgeData => [row, column, 1]),
      ...columns.map((column, j): EdgeData => [column, 'y', `beta${j + 1}`]),
    ],
  };
}

/** Layers in which every edge has its own label. `operands` are indexes into the layer before. */
function layered(widths: readonly number[], operands: (vertex: number, layer: number) => number[]): GraphData {
  const names = layerNames(widths);
  const edges: EdgeData[] = [];
  for (let layer = 1; layer < names.length; layer++) {
    names[layer].forEach((head, vertex) => {
      for (const tail of operands(vertex, layer)) edges.push([names[layer - 1][tail], head, `a${edges.length + 1}`]);
    });
  }
  return { inputs: names[0], outputs: names[names.length - 1], edges };
}
