// In (p + t) - (q + t), forward mode finds that the slope in t is exactly 0. Accumulated in another order, the two paths
// from t would first be scaled and added to other terms, whose digits they would take along when they cancel. So paths
// of constant labels that cancel are taken out of the graph before any search sees it.
import type { Literal } from '../core/program.js';
import type { Ir } from '../ir/ir.js';

/** A longer form is not followed further, so that a long sum takes linear time. */
const MOST_TERMS = 16;

/** Follows the vertices that are constant combinations of earlier ones. */
export class LinearForms {
  private readonly forms = new Map<number, Map<number, number>>();

  constructor(private readonly ir: Ir) {}

  /** Takes the labels of a vertex's in-edges by their source, and returns them, or shortcuts past a cancellation. */
  withoutCancellation(vertex: number, labels: ReadonlyMap<number, Literal>): ReadonlyMap<number, Literal> {
    const form = new Map<number, number>();
    for (const [from, label] of labels) {
      const factor = this.ir.numberAt(label);
      if (factor === undefined) return labels;
      for (const [term, coefficient] of this.forms.get(from) ?? [[from, 1]]) {
        const product = factor * coefficient;
        if (product === 0 || !Number.isFinite(product)) return labels;
        form.set(term, (form.get(term) ?? 0) + product);
      }
    }
    const terms = [...form].filter(([, coefficient]) => coefficient !== 0);
    if (terms.length <= MOST_TERMS) this.forms.set(vertex, new Map(terms));
    if (terms.length === form.size) return labels;
    return new Map(terms.map(([term, coefficient]) => [term, this.ir.constant(coefficient)]));
  }
}
