import type { Budget } from '../../../src/core/budget.js';
import type { Objective } from '../../../src/core/options.js';
import type { ProofLine } from '../../../src/core/proof.js';
import { Random } from '../../../src/core/random.js';
import { affordableGoals, priceTerms } from '../../entries/prices.js';
import { doublingsTo } from '../../entries/terms.js';
import type { Evidence } from '../../support/cases.js';
import { add, multiply, RowSpace, subtract } from '../../support/modular.js';
import type { WrittenGoal } from './written.js';

// The bounds that the checker knows for a set of goals. Their arguments stand beside its rules.

/** The iterations that each piece of work takes. */
const WORK = { term: 0.02, row: 2, entry: 0.001 };
/** Points have small coordinates, which keeps a certificate short and is seldom unlucky. */
const COORDINATES = 1000;
const NOTHING: Evidence = { bound: 0, lines: () => [] };

/** Goals with their cheap bounds. Prices are tried only if `patience`, in rounds without progress, is given. */
export function goalEvidence(
  goals: readonly WrittenGoal[],
  count: Objective,
  wanted: number,
  budget: Budget,
  patience?: number,
): Evidence {
  const variables = [...new Set(goals.flatMap(({ terms }) => terms.flatMap((term) => term.variables)))];
  const whole = count === 'total' ? Math.max(goals.length, variables.length - goals.length) : 0;
  if (whole >= wanted) return { ...NOTHING, bound: whole };
  const additions = count === 'multiplications' ? 0 : exponentRank(goals, variables, budget);
  let products = { ...NOTHING, bound: count === 'additions' ? 0 : plainProducts(goals, budget) };
  const attempts = [
    () => (patience ? pricedEvidence(goals, wanted - additions, budget, patience) : NOTHING),
    () => hessianEvidence(goals, variables, products.bound, budget),
  ];
  for (const attempt of attempts) {
    if (count === 'additions' || products.bound + additions >= wanted) break;
    const found = attempt();
    if (found.bound > products.bound) products = found;
  }
  return { ...products, bound: Math.max(whole, products.bound + additions) };
}

function pricedEvidence(goals: readonly WrittenGoal[], wanted: number, budget: Budget, patience: number): Evidence {
  const priced = affordableGoals(goals, budget);
  const { shares, pieces } = priceTerms(priced, wanted, budget, patience);
  const lines = (): ProofLine[] => {
    const { scale, costs } = shares.witness();
    return [
      ['scale', scale],
      ...priced.map(({ text }): ProofLine => ['goal', text]),
      ...Array.from(pieces, ([monomial, own]): ProofLine => ['term', monomial, own.map((piece) => costs[piece])]),
    ];
  };
  return { bound: shares.bound, lines };
}

function plainProducts(goals: readonly WrittenGoal[], budget: Budget): number {
  const terms = goals.flatMap((goal) => goal.terms).filter(({ variables }) => variables.length > 1);
  const places = new Map<string, number>();
  for (const { monomial } of terms) if (!places.has(monomial)) places.set(monomial, places.size);
  const rows = goals.map((goal) => (row: Int32Array) => {
    for (const { monomial, sign } of goal.terms) if (places.has(monomial)) change(row, places.get(monomial), sign);
  });
  const degree = terms.reduce((most, { variables }) => Math.max(most, variables.length), 0);
  return Math.max(doublingsTo(degree), rankOf(rows, places.size, budget));
}

function exponentRank(goals: readonly WrittenGoal[], variables: readonly number[], budget: Budget): number {
  const places = new Map(variables.map((variable, place) => [variable, place]));
  const rows = goals.flatMap(({ terms: [first, ...others] }) =>
    others.map((term) => (row: Int32Array) => {
      for (const variable of term.variables) change(row, places.get(variable), 1);
      for (const variable of first.variables) change(row, places.get(variable), -1);
    }),
  );
  return rankOf(rows, variables.length, budget);
}

/** It needs two variables for each product that it shows, so it is tried only if it could beat the `known` bound. */
function hessianEvidence(goals: readonly WrittenGoal[], variables: number[], known: number, budget: Budget): Evidence {
  if (variables.length <= 2 * known) return NOTHING;
  const random = new Random(1);
  const draw = () => 1 + random.below(COORDINATES);
  const point = Array.from({ length: 1 + variables.reduce((a, b) => Math.max(a, b)) }, draw);
  const weights = goals.map(draw);
  const places = new Map(variables.map((variable, place) => [variable, place]));
  const rows = variables.map((x) => (row: Int32Array) => {
    goals.forEach(({ terms }, goal) => {
      budget.spend(WORK.term * terms.length);
      for (const { sign, variables: factors } of terms) {
        factors.forEach((first, i) => {
          for (let j = 0; first === x && j < factors.length; j++) {
            if (j === i) continue;
            const value = factors.reduce((v, z, k) => (k === i || k === j ? v : multiply(v, point[z])), weights[goal]);
            change(row, places.get(factors[j]), sign * value);
          }
        });
      }
    });
  });
  const lines = (): ProofLine[] => [
    ['hessian', point],
    ...goals.map(({ text }, i): ProofLine => ['weight', text, weights[i]]),
  ];
  return { bound: Math.ceil(rankOf(rows, variables.length, budget) / 2), lines };
}

function change(row: Int32Array, place = 0, by = 0): void {
  row[place] = by < 0 ? subtract(row[place], -by) : add(row[place], by);
}

/** The rank of the rows that the budget allows, each given as a function that fills it in. */
function rankOf(rows: readonly ((row: Int32Array) => void)[], width: number, budget: Budget): number {
  const space = new RowSpace();
  for (const fill of rows) {
    if (space.rank === width || !budget.spend(WORK.row + WORK.entry * (space.rank + 1) * width)) break;
    const row = new Int32Array(width);
    fill(row);
    space.add(row);
  }
  return space.rank;
}
