import type { Formulate, ModelTerm } from '../../ilp/model.js';
import type { Pattern } from '../../support/pattern.js';
import type { Cover } from './cover.js';

export function coverModel({ rows }: Pattern): Formulate<Cover> {
  return (model) => {
    model.notes.push('Vertex cover. x_i: the i-th vertex is in the cover.');
    const taken = rows.map((_, vertex): ModelTerm => [1, model.binary(`x_${vertex + 1}`, 1)]);
    rows.forEach((neighbours, vertex) => {
      for (const other of neighbours) if (other > vertex) model.constrain([taken[vertex], taken[other]], '>=', 1);
    });
    return { decode: (values) => [...rows.keys()].filter((vertex) => values[vertex] === 1) };
  };
}
