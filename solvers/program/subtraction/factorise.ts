import type { Budget } from '../../../src/core/budget.js';
import { groupBy } from '../../support/groups.js';
import { type RankOneTerm, SIDES } from './bilinear.js';
import { addMultiple, type Form, identify, scaled } from './form.js';

/**
 * Rank factorisation. Terms that agree on one side are a matrix, which takes no more products than its rank. There is no
 * division, so the rows are reduced by Euclid's algorithm, as for Hermite's normal form.
 */

/** Elimination is given up when a coefficient passes this. The product of two stays exact. */
const MAX_COEFFICIENT = 2 ** 24;
/** The iterations to look at a row, and to change one of its coefficients. */
const WORK = { row: 1 / 20, coefficient: 1 / 16 };

export function factorise(start: readonly RankOneTerm[], budget: Budget): readonly RankOneTerm[] {
  let terms = start;
  for (let before = Infinity; terms.length < before; ) {
    before = terms.length;
    for (const shared of SIDES) {
      terms = groupBy(terms, (term) => identify(term[shared]).name).flatMap((group) => {
        budget.spend(group.length);
        return reduce(reduce(group, shared, (shared + 1) % 3, budget), shared, (shared + 2) % 3, budget);
      });
    }
  }
  return terms;
}

interface FactorRow {
  readonly form: Form;
  readonly partner: Form;
}

/** Makes the forms on one side independent. Returns the terms themselves if they are already. */
function reduce(terms: RankOneTerm[], shared: number, side: number, budget: Budget): RankOneTerm[] {
  if (terms.length < 2) return terms;
  const other = 3 - shared - side;
  const common = scaled(identify(terms[0][shared]).sign, terms[0][shared]);
  const pivots: FactorRow[] = [];
  let rows = terms.map((term) => ({
    form: new Map(term[side]),
    partner: scaled(identify(term[shared]).sign, term[other]),
  }));
  while (rows.length > 0) {
    const pivot = clearColumn(rows, budget);
    if (!pivot) return terms;
    if (pivot.partner.size > 0) pivots.push(pivot);
    rows = rows.filter((row) => row !== pivot && row.form.size > 0);
  }
  if (pivots.length === terms.length) return terms;
  return pivots.map(({ form, partner }) => {
    const on = (which: number) => (which === shared ? common : which === side ? form : partner);
    return [on(0), on(1), on(2)];
  });
}

/** Leaves a variable of the shortest row in one row alone, and returns that row. The sum of the terms is kept. */
function clearColumn(rows: readonly FactorRow[], budget: Budget): FactorRow | undefined {
  const shortest = rows.reduce((best, row) => (row.form.size < best.form.size ? row : best));
  const [variable] = [...shortest.form].reduce((best, entry) =>
    Math.abs(entry[1]) < Math.abs(best[1]) ? entry : best,
  );
  const entry = (row: FactorRow) => row.form.get(variable) ?? 0;
  if (!budget.spend(rows.length * WORK.row)) return undefined;
  for (let holders = rows.filter(entry); ; holders = holders.filter(entry)) {
    holders.sort((a, b) => Math.abs(entry(a)) - Math.abs(entry(b)) || a.form.size - b.form.size);
    const [pivot, ...others] = holders;
    if (others.length === 0) return pivot;
    for (const row of others) {
      const quotient = Math.round(entry(row) / entry(pivot));
      addMultiple(row.form, -quotient, pivot.form);
      addMultiple(pivot.partner, quotient, row.partner);
      const work = (row.form.size + pivot.form.size + pivot.partner.size) * WORK.coefficient;
      if (!budget.spend(work) || isHuge(row.form) || isHuge(pivot.partner)) return undefined;
    }
  }
}

function isHuge(form: Form): boolean {
  for (const coefficient of form.values()) if (Math.abs(coefficient) > MAX_COEFFICIENT) return true;
  return false;
}
