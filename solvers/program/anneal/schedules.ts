import type { Objective } from '../../../src/core/options.js';
import type { Program } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import { pricesOf, type StatementPrices } from './prices.js';

/** Temperatures are in operations. Held much above 0.35, a program melts and grows without bound. */
export interface CoolingSchedule {
  /** How often each node is visited while the temperature goes from the first to the last. */
  readonly sweeps: number;
  readonly first: number;
  readonly last: number;
  readonly prices: StatementPrices;
  /** A program whose values are free meanwhile, which draws the other towards it (path relinking). */
  readonly donor?: Program;
}

export const COLD = 0.06;

/** Mostly downhill. It takes the easy gains of a fresh elimination. */
export function quench(minimize: Objective, affordable: number): CoolingSchedule {
  return { sweeps: Math.min(30, affordable / 20), first: 0.15, last: COLD, prices: pricesOf(minimize, 0.3) };
}

/** Above the melting point for a moment: the shorter, the hotter. Where even that is too long, it stays cool. */
export function reheating(minimize: Objective, affordable: number, random: Random): CoolingSchedule {
  const sweeps = Math.min(affordable, 100 * 8 ** random.fraction());
  const limit = affordable < 300 ? 0.3 : 0.45 - 0.08 * Math.log10(sweeps / 100);
  return { sweeps, first: limit * (1 - 0.15 * random.fraction()), last: COLD, prices: blurredPrices(minimize, random) };
}

/** Just below the melting point, where rare changes of shape happen. */
export function walk(minimize: Objective, affordable: number, random: Random): CoolingSchedule {
  const temperature = 0.25 + 0.07 * random.fraction();
  return {
    sweeps: Math.min(150, affordable),
    first: temperature,
    last: temperature,
    prices: blurredPrices(minimize, random),
  };
}

/** Cools a copy of a walker, to see what it has found. */
export function settling({ sweeps, prices }: CoolingSchedule): CoolingSchedule {
  return { sweeps: Math.min(60, sweeps), first: 0.2, last: COLD, prices };
}

/** The operation that is not minimized keeps some price. Without one, programs grow unchecked. */
function blurredPrices(minimize: Objective, random: Random): StatementPrices {
  return pricesOf(minimize, 0.1 + 0.5 * random.fraction());
}
