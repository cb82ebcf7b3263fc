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
  /** The work that goes into redefinition for each unit that goes into rewriting, and its foresight at the start. */
  readonly redefinition?: { readonly effort: number; readonly foresight: number };
}

export const COLD = 0.06;

// Each schedule is told how many sweeps are `affordable`. More sweeps and more heat reach further from the start, and
// leave time for fewer tries.

/** `share` of the affordable sweeps at most. The kind of operation that is not minimized costs `minorPrice`. */
const QUENCH = { sweeps: 30, share: 0.05, first: 0.15, minorPrice: 0.3 };
/** From `fewest` sweeps at `hottest` to `spread` times as many, each tenfold cooler by `perDecade`, and `jitter` less. */
const REHEAT = { fewest: 100, spread: 8, hottest: 0.45, perDecade: 0.08, jitter: 0.15 };
/** With fewer sweeps than these a melted program would not set again, so it is only warmed. */
const SWEEPS_TO_SET = 300;
const WARM = 0.3;
const WALK = { sweeps: 150, coolest: 0.25, range: 0.07 };
const SETTLING = { sweeps: 60, first: 0.2 };
/** What a donor has drawn a program into takes longer to sort out than what a walk has. */
const RELINKED = { stretch: 4, first: 0.28 };
/** Below `fewest` sweeps a round does not repay its checks. */
const POLISH = { sweeps: 500, fewest: 20, effort: 2, foresight: 4 };
/** The operation that is not minimized keeps some price. Without one, programs grow unchecked. */
const MINOR_PRICE = { least: 0.1, range: 0.5 };

/** Mostly downhill. It takes the easy gains of a fresh elimination. */
export function quench(minimize: Objective, affordable: number): CoolingSchedule {
  const sweeps = Math.min(QUENCH.sweeps, QUENCH.share * affordable);
  return { sweeps, first: QUENCH.first, last: COLD, prices: pricesOf(minimize, QUENCH.minorPrice) };
}

/** Above the melting point for a moment: the shorter, the hotter. */
export function reheating(minimize: Objective, affordable: number, random: Random): CoolingSchedule {
  const { fewest, spread, hottest, perDecade, jitter } = REHEAT;
  const sweeps = Math.min(affordable, fewest * spread ** random.fraction());
  const limit = affordable < SWEEPS_TO_SET ? WARM : hottest - perDecade * Math.log10(sweeps / fewest);
  const first = limit * (1 - jitter * random.fraction());
  return { sweeps, first, last: COLD, prices: blurredPrices(minimize, random) };
}

/** Just below the melting point, where rare changes of shape happen. */
export function walk(minimize: Objective, affordable: number, random: Random): CoolingSchedule {
  const first = WALK.coolest + WALK.range * random.fraction();
  return { sweeps: Math.min(WALK.sweeps, affordable), first, last: first, prices: blurredPrices(minimize, random) };
}

/** Cools a copy of a walker, to see what it has found. */
export function settling({ sweeps, prices }: CoolingSchedule): CoolingSchedule {
  return { sweeps: Math.min(SETTLING.sweeps, sweeps), first: SETTLING.first, last: COLD, prices };
}

/** Cools a program that has been drawn towards a donor. */
export function afterRelinking(cooling: CoolingSchedule): CoolingSchedule {
  return { ...cooling, sweeps: RELINKED.stretch * cooling.sweeps, first: RELINKED.first };
}

/** For a program that is good already, with most of the work in redefinition. Nothing, if too little is affordable. */
export function polishing(affordable: number, random: Random): CoolingSchedule | undefined {
  const { effort } = POLISH;
  // One share more than the schedule takes is left for resubstitution and the crossover.
  const sweeps = Math.min(POLISH.sweeps, affordable / (2 + effort));
  if (sweeps < POLISH.fewest) return undefined;
  const redefinition = { effort, foresight: POLISH.foresight * random.fraction() };
  const first = sweeps < SWEEPS_TO_SET ? SETTLING.first : WARM;
  return { sweeps, first, last: COLD, prices: pricesOf('total', 1), redefinition };
}

function blurredPrices(minimize: Objective, random: Random): StatementPrices {
  return pricesOf(minimize, MINOR_PRICE.least + MINOR_PRICE.range * random.fraction());
}
