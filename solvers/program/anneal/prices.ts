import type { Objective } from '../../../src/core/options.js';

/** The price that breaks ties: too small to outweigh one operation in any program that fits in memory. */
const TIE = 2 ** -24;

/** The price of a statement, at index `2 * tier + operator`. Operations on constants are folded, so they are free. */
export type StatementPrices = Float64Array;

/** Prices for an objective, in which the kind of operation that it does not count costs `minor`. */
export function pricesOf(minimize: Objective, minor: number): StatementPrices {
  const addition = minimize === 'multiplications' ? minor : 1;
  const multiplication = minimize === 'additions' ? minor : 1;
  return Float64Array.of(0, 0, addition, multiplication, addition, multiplication);
}

/** Prices that rank programs as `scoreOf` does. */
export function rankingPrices(minimize: Objective): StatementPrices {
  return minimize === 'total' ? Float64Array.of(0, 0, 1, 1 + TIE, 1, 1 + TIE) : pricesOf(minimize, TIE);
}
