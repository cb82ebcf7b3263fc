import { now } from '../../core/budget.js';
import { InputError } from '../../core/errors.js';
import { type Objective, resolveOptions } from '../../core/options.js';
import { Random } from '../../core/random.js';
import { type BlockData, createBlocks } from '../../instance/blocks.js';
import { createGraph, type GraphData } from '../../instance/graph.js';
import type { Instance } from '../../instance/instance.js';
import { HUNT_OPTIONS } from '../options.js';
import { enumerate, type HuntRange, sample } from './candidates.js';
import { type Shrunk, shrink } from './shrink.js';
import { bracketBoth, type CountBracket, compare, parseSides, type Separation } from './sides.js';
import { instanceOf, isSmaller, type Sketch, sketchOf, withBlocks } from './sketch.js';
import { type WorstCase, WorstCases } from './worst.js';

/** `HUNT_OPTIONS` says what each means. */
export interface HuntSettings extends HuntRange {
  readonly minimize: Objective;
  readonly units: number;
  readonly blocks: boolean;
  readonly enumerate: boolean;
  readonly worst: boolean;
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
  readonly tried: Readonly<Record<Separation, number>>;
  /** The smallest separating graph. It is `minimal` if every step that would shrink it is proven to end that. */
  readonly found?: {
    readonly optima: readonly CountBracket[];
    readonly minimal: boolean;
    readonly graph: GraphData | BlockData;
  };
  /** For each number of edges, the largest ratio met. */
  readonly worst: readonly WorstCase[];
}

/** Counts that differ without a proof are the best lead, so they get so many times the work. */
const SECOND_TRY = 20;

/**
 * Looks for a small graph on which two settings, such as `vertex` and `edge`, have different optima, or on which a
 * method such as `markowitz` loses to another or to the `optimum`.
 */
export async function hunt(first: string, second: string, options: HuntOptions = {}): Promise<Hunt> {
  const sides = parseSides(first, second);
  const isOneWay = sides.every(({ method }) => method);
  const settings = resolveHunt(options);
  const { minimize, iterations, seed, time = Infinity, graphs = Infinity } = settings;
  const deadline = now() + 1000 * time;
  const ending = () => (options.signal?.aborted ? 'interrupted' : now() >= deadline ? 'time' : undefined);
  // Shrinking meets the same graphs again and again.
  const known = new Map<string, readonly CountBracket[]>();
  const optimaOf = async (sketch: Sketch): Promise<readonly CountBracket[]> => {
    const data = instanceOf(sketch, settings.blocks);
    const key = JSON.stringify(data);
    const solveWith = (effort: number) =>
      bracketBoth(
        'sizes' in data ? createBlocks(data) : createGraph(data),
        sides,
        { minimize, seed, iterations },
        effort,
        deadline,
      );
    let optima = known.get(key);
    if (optima) return optima;
    optima = await solveWith(1);
    if (compare(optima) === 'undecided' && optima[0].count !== optima[1].count) optima = await solveWith(SECOND_TRY);
    known.set(key, optima);
    return optima;
  };
  const worst = new WorstCases(settings.blocks);
  const judge = async (sketch: Sketch) => {
    if (ending()) return 'undecided';
    const optima = await optimaOf(sketch);
    const outcome = compare(optima, isOneWay);
    if (outcome === 'separating') worst.note(sketch, optima);
    return outcome;
  };

  const tried = { equal: 0, separating: 0, undecided: 0 };
  let best: (Shrunk & { optima: readonly CountBracket[] }) | undefined;
  let stopped: Hunt['stopped'] | undefined;
  const random = new Random(seed, 1);
  for (const shape of candidates(settings, options.start, worst)) {
    const sketch = settings.blocks ? withBlocks(shape, random) : shape;
    const count = tried.equal + tried.separating + tried.undecided;
    stopped = tried.separating >= settings.finds && !settings.worst ? 'finds' : count >= graphs ? 'graphs' : ending();
    if (stopped) break;
    known.clear();
    const outcome = await judge(sketch);
    tried[outcome]++;
    if (outcome !== 'separating') continue;
    // Past the first finds, only a graph that is the smallest already is worth shrinking.
    if (best && tried.separating > settings.finds && !isSmaller(sketch, best.sketch)) continue;
    const shrunk = await shrink(sketch, judge);
    if (!best || isSmaller(shrunk.sketch, best.sketch)) best = { ...shrunk, optima: await optimaOf(shrunk.sketch) };
  }
  const found = best && { optima: best.optima, minimal: best.minimal, graph: instanceOf(best.sketch, settings.blocks) };
  return {
    format: 1,
    sides: [first, second],
    settings,
    stopped: stopped ?? 'exhausted',
    tried,
    found,
    worst: worst.list,
  };
}

function candidates(settings: HuntSettings, start: Instance | undefined, worst: WorstCases): Iterable<Sketch> {
  if (start) return [sketchOf(start)];
  if (settings.enumerate) return enumerate(settings);
  const random = new Random(settings.seed);
  const samples = sample(settings, settings.units, random);
  return settings.worst ? worst.climb(samples, settings, random) : samples;
}

function resolveHunt(options: HuntOptions): HuntSettings {
  const settings = resolveOptions(HUNT_OPTIONS, options);
  if (options.graphs !== undefined) settings.time = options.time;
  if (options.start?.kind === 'blocks') Object.assign(settings, { blocks: true });
  if (settings.blocks) settings.minimize = 'total';
  if (settings.enumerate && settings.units) throw new InputError('--units applies to a sample, not to --enumerate');
  return settings as unknown as HuntSettings;
}
