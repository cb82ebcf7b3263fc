import type { Subpaths } from './subpaths.js';

/** The event that never happens: an intermediate going after a source or sink. */
export const NEVER = 0;
/** So many unit arms with the same end are taken in pairs. More would tighten the bound at quadratic cost. */
const MOST_UNIT_ARMS = 4;

/** The subpaths that end, or start, at a vertex, shortest first. Arm 0 is the vertex alone. */
interface Arms {
  readonly paths: readonly number[];
  /** Each arm without its far end. */
  readonly shorter: readonly number[];
  readonly ends: readonly ArmEnd[];
}

/** The arms that lead to one vertex. */
export interface ArmEnd {
  readonly arms: number[];
  /** Those that are all units. */
  readonly units: number[];
  /** The ways to an edge that is no unit: two arms of units, or any other arm, listed twice. */
  readonly paid: [number, number][];
  /** The arm along the spine, if that leads here. */
  spine?: number;
}

/** The subpaths through one vertex, as a table with a row for each in-arm `a` and a column for each out-arm `b`. */
export class Junction {
  readonly centre: number;
  readonly ins: Arms;
  readonly outs: Arms;
  private readonly paths: Int32Array;
  /** That the centre goes last on each. */
  private readonly events: Int32Array;

  constructor(
    subpaths: Subpaths,
    arms: readonly (readonly number[])[],
    spines: readonly (readonly number[])[],
    numberEvent: (path: number, place: number) => number,
  ) {
    const [ins, outs] = arms.map((paths, side) => armsOf(subpaths, paths, side, spines[side]));
    this.centre = arms[0][0];
    this.ins = ins;
    this.outs = outs;
    this.paths = new Int32Array(ins.paths.length * outs.paths.length);
    this.events = new Int32Array(this.paths.length);
    for (let a = 0, cell = 0; a < ins.paths.length; a++) {
      for (let b = 0; b < outs.paths.length; b++, cell++) {
        this.paths[cell] = b === 0 ? ins.paths[a] : subpaths.extend(this.pathOf(a, outs.shorter[b]), outs.paths[b]);
        this.events[cell] = numberEvent(this.paths[cell], subpaths.length[ins.paths[a]] - 1);
      }
    }
  }

  pathOf(a: number, b: number): number {
    return this.paths[a * this.outs.paths.length + b];
  }

  /** Appends the four events of a split, whose signs are + − − +. Arm 0 stands for no condition on that side. */
  addSplit(terms: number[], a: number, b: number, sign: 1 | -1): void {
    const { events } = this;
    const width = this.outs.paths.length;
    const [near, far, short] = [this.ins.shorter[a] * width, a * width, this.outs.shorter[b]];
    const withNeither = events[near + short];
    const withStart = a === 0 ? NEVER : events[far + short];
    const withEnd = b === 0 ? NEVER : events[near + b];
    const withBoth = a === 0 || b === 0 ? NEVER : events[far + b];
    if (sign > 0) terms.push(withNeither, withStart, withEnd, withBoth);
    else terms.push(withEnd, withBoth, withNeither, withStart);
  }
}

function armsOf(subpaths: Subpaths, paths: readonly number[], side: number, spine: readonly number[]): Arms {
  const { first, last, prefix, suffix, isUnit } = subpaths;
  const [farEnd, withoutEnd] = side === 0 ? [first, suffix] : [last, prefix];
  const numbers = new Map(paths.map((path, arm) => [path, arm]));
  const shorter = paths.map((path) => numbers.get(withoutEnd[path]) ?? 0);
  const ends = new Map<number, ArmEnd>();
  for (let arm = 1, alongSpine = 0; arm < paths.length; arm++) {
    const far = farEnd[paths[arm]];
    const end = ends.get(far) ?? { arms: [], units: [], paid: [] };
    ends.set(far, end);
    end.arms.push(arm);
    if (!isUnit[paths[arm]]) end.paid.push([arm, arm]);
    else {
      if (end.units.length < MOST_UNIT_ARMS) for (const other of end.units) end.paid.push([other, arm]);
      end.units.push(arm);
    }
    if (shorter[arm] === alongSpine && far === spine[farEnd[paths[alongSpine]]]) end.spine = alongSpine = arm;
  }
  return { paths, shorter, ends: [...ends.values()] };
}
