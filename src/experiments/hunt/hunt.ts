import { now } from '../../core/budget.js';
import { InputError } from '../../core/errors.js';
import { checkOption, type Objective, type OptionSpec } from '../../core/options.js';
import { Random } from '../../core/random.js';
import type { GraphData } from '../../instance/graph.js';
import type { Instance } from '../../instance/instance.js';
import { HUNT_OPTIONS } from '../options.js';
import { enumerate, type Range, sample } from './candidates.js';
import { type Shrunk, shrink } from './shrink.js';
import { type Bracket, bracketBoth, compare, type Outcome, parseSide } from './sides.js';
import { dataOf, isSmaller, type Sketch, sketchOf } from './sketch.js';

/** `HUNT_OPTIONS` says what each means. */
export interface HuntSettings extends Range {
  readonly minimize: Objective;
  readonly units: number;
  readonly enumerate: boolean;
  readonly graphs?: number;
  readonly finds: number;
  readonly time?: number;
  readonly iterations: number;
  readonly seed: number;
}

export interface HuntOptions extends Partial<HuntSettings> {
  /** A graph to try and to shrink, in place of the range. */
  readonly start?: Instance;
  /** Ends the hunt with what it has. */
  readonly signal?: AbortSignal;
}

export interface Hunt {
  readonly format: 1;
  readonly sides: readonly [string, string];
  readonly settings: HuntSettings;
  /** `exhausted`: every graph in the range was tried. */
  readonly stopped: 'exhausted' | 'finds' | 'graphs' | 'time' | 'interrupted';
  /** The graphs tried. One is undecided if the bounds reached neither separate the sides nor prove them equal. */
  readonly tried: Readonly<Record<Outcome, number>>;
  /** The smallest separating graph. It is `minimal` if every step that would shrink it is proven to end that. */
  readonly found?: { readonly optima: readonly Bracket[]; readonly minimal: boolean; readonly graph: GraphData };
}

/** Counts that differ without a proof are the best lead, so they get so many times the work. */
const SECOND_TRY = 20;

/** Looks for a small graph on which two settings, such as `vertex` and `edge`, have different optima. */
export async function hunt(first: string, second: string, options: HuntOptions = {}): Promise<Hunt> {
  const sides = [first, second].map(parseSide);
  const settings = resolveHunt(options);
  const { minimize, iterations, seed, time = Infinity, graphs = Infinity } = settings;
  const deadline = now() + 1000 * time;
  const ending = () => (options.signal?.aborted ? 'interrupted' : now() >= deadline ? 'time' : undefined);
  // Shrinking meets the same graphs again and again.
  const known = new Map<string, readonly Bracket[]>();
  const optimaOf = async (sketch: Sketch): Promise<readonly Bracket[]> => {
    const data = dataOf(sketch);
    const key = data.edges.join();
    const solveWith = (effort: number) =>
      bracketBoth(data, sides, { minimize, seed, iterations: effort * iterations }, deadline);
    let optima = known.get(key);
    if (optima) return optima;
    optima = await solveWith(1);
    if (compare(optima) === 'undecided' && optima[0].count !== optima[1].count) optima = await solveWith(SECOND_TRY);
    known.set(key, optima);
    return optima;
  };
  const judge = async (sketch: Sketch) => (ending() ? 'undecided' : compare(await optimaOf(sketch)));

  const tried = { equal: 0, separating: 0, undecided: 0 };
  let best: (Shrunk & { optima: readonly Bracket[] }) | undefined;
  let stopped: Hunt['stopped'] | undefined;
  for (const sketch of candidates(settings, options.start)) {
    const count = tried.equal + tried.separating + tried.undecided;
    stopped = tried.separating >= settings.finds ? 'finds' : count >= graphs ? 'graphs' : ending();
    if (stopped) break;
    known.clear();
    const outcome = await judge(sketch);
    tried[outcome]++;
    if (outcome !== 'separating') continue;
    const shrunk = await shrink(sketch, judge);
    if (!best || isSmaller(shrunk.sketch, best.sketch)) best = { ...shrunk, optima: await optimaOf(shrunk.sketch) };
  }
  const found = best && { optima: best.optima, minimal: best.minimal, graph: dataOf(best.sketch) };
  return { format: 1, sides: [first, second], settings, stopped: stopped ?? 'exhausted', tried, found };
}

function candidates(settings: HuntSettings, start: Instance | undefined): Iterable<Sketch> {
  if (start) return [sketchOf(start)];
  return settings.enumerate ? enumerate(settings) : sample(settings, settings.units, new Random(settings.seed));
}

function resolveHunt(options: HuntOptions): HuntSettings {
  const settings: Record<string, unknown> = {};
  for (const [key, spec] of Object.entries<OptionSpec>(HUNT_OPTIONS)) {
    const value = options[key as keyof HuntSettings];
    if (value !== undefined) checkOption(key, spec, value);
    settings[key] = value ?? spec.default;
  }
  if (options.graphs !== undefined) settings.time = options.time;
  if (settings.enumerate && settings.units) throw new InputError('--units applies to a sample, not to --enumerate');
  return settings as unknown as HuntSettings;
}
