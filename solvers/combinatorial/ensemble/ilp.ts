import { Budget } from '../../../src/core/budget.js';
import { type Formulate, ModelOverflow, type ModelTerm } from '../../ilp/model.js';
import type { Pattern } from '../../support/pattern.js';
import { dropFreeSets } from './kernel.js';
import { Prices } from './prices.js';
import { splitGraph, unionsOf } from './splits.js';
import type { Unions } from './unions.js';

const MAX_SPLITS = 200_000;
const MAX_ITERATIONS = 500_000;

/**
 * Each set sends a unit of flow down its splits, through subsets that are built. A flow for each set makes the
 * relaxation as strong as the bound of `Prices` can get; with one variable for each split it would be far weaker.
 */
export function ensembleModel(instance: Pattern): Formulate<Unions> {
  return (model) => {
    const { pattern, lift } = dropFreeSets(instance);
    const graph = splitGraph(pattern, MAX_SPLITS, new Budget({ iterations: MAX_ITERATIONS }));
    if (!graph) throw new ModelOverflow();
    const { roots, subset, slots, firstExtra, start, left, right } = graph;
    model.notes.push('Ensemble Computation. x_i: subset i is built. y_j: a set uses split j of one of its subsets.');
    model.offset = roots.length;
    const built = slots.slice(firstExtra).map((_, index) => model.binary(`x_${index}`, 1));
    const inflow = subset.map((): ModelTerm[] => []);
    const used = Array.from(left, (_, split) => {
      const variable = model.continuous(`y_${split}`);
      for (const part of [left[split], right[split]]) inflow[part].push([-1, variable]);
      return variable;
    });
    subset.forEach((id, slot) => {
      const outflow = used.slice(start[slot], start[slot + 1]).map((variable): ModelTerm => [1, variable]);
      if (id >= firstExtra) {
        model.constrain([...outflow, ...inflow[slot]], '=', 0);
        model.constrain([...outflow, [-1, built[id - firstExtra]]], '<=', 0);
      } else if (outflow.length > 0) model.constrain(outflow, '=', 1);
    });
    return {
      decode(values) {
        const prices = new Prices(graph);
        for (const [index, variable] of built.entries()) prices.fix(firstExtra + index, 1 - values[variable]);
        prices.shop();
        return lift(unionsOf(graph, prices.choice));
      },
    };
  };
}
