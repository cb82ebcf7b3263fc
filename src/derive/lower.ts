// From results to bodies. For a processor with wide vectors, each candidate has its calls and stores packed into lanes,
// and the one with the least estimated time is kept.
import type { Literal } from '../core/program.js';
import { rewritten } from '../ir/copy.js';
import { type CostModel, SCALAR_TIME } from '../ir/cost.js';
import type { Ir, Opcode } from '../ir/ir.js';
import { VECTOR_PRICES } from '../ir/processor.js';
import { type Body, bodyRoots, type Port, type Store, type WideBody } from '../ir/routine.js';
import { schedule } from '../ir/schedule.js';
import { packCalls } from './calls.js';
import { packStores } from './stores.js';
import { watchList } from './watch.js';

/** Longer code is not worth a second body: it waits for memory whatever its instructions are. */
const LONGEST_WIDE = 25_000;
/** A further body must save so many cycles. One for wider vectors must save a share too, as some processors halve them. */
const LEAST_GAIN = { cycles: 4, share: 0.05 };
/** A few orders are enough to compare bodies. */
const SCHEDULING_WORK = 5000;

const DIVIDING: readonly Opcode[] = ['/', 'sqrt'];
const ALL_CALLS = Object.keys(VECTOR_PRICES) as Opcode[];

/** What is to be stored, before anything is watched or packed. */
export interface Outline {
  /** The lanes of its vectors, or 1 if it has none. */
  readonly width: number;
  /** The function's values. */
  readonly values: readonly Store[];
  /** What a simplification took to be finite. */
  readonly assumed: readonly Literal[];
  readonly entries: readonly Store[];
  /** For each vector. Of two, the first is taken where `shortcut` holds. */
  readonly sweeps?: readonly (readonly Store[])[];
  readonly shortcut?: Literal;
}

const valuesOf = (stores: readonly Store[]) => stores.map(({ value }) => value);

export function scalarBody(ir: Ir, outline: Outline): Body {
  return bodyOf(ir, outline, (roots) => rewritten(ir, roots));
}

/** For each processor in turn the fastest body, unless the last one is about as fast there. */
export function wideBodies(
  ir: Ir,
  outlines: readonly Outline[],
  ports: readonly Port[],
  scalar: Body,
  processors: readonly CostModel[],
): WideBody[] {
  if (processors.length === 0 || ir.live(bodyRoots(scalar)).length > LONGEST_WIDE) return [];
  const timeOf = (body: Body, model: CostModel) =>
    schedule(ir, ir.live(bodyRoots(body)), bodyRoots(body), new Set(ir.live(body.exact)), model, SCHEDULING_WORK).time;
  const zeros = ports.reduce(
    (sum, { rows = 1, length }) => sum + (Number(rows) || 0) * length,
    -scalar.once.stores.length,
  );
  const bodies: WideBody[] = [];
  for (const model of processors) {
    const last = bodies.at(-1);
    // Under the compiler's default flags, the scalar body has no fused operations, and stores two zeros at a time.
    const toBeat = last ? (1 - LEAST_GAIN.share) * timeOf(last, model) : timeOf(scalar, SCALAR_TIME) + zeros / 2;
    let best: { body?: Body; time: number } = { time: toBeat - LEAST_GAIN.cycles };
    for (const outline of outlines.filter(({ width }) => width === 1 || width === model.lanes)) {
      for (const kinds of [ALL_CALLS.filter((kind) => !DIVIDING.includes(kind)), ALL_CALLS]) {
        const body = bodyOf(ir, outline, (roots) => packCalls(ir, roots, kinds, model.lanes), {
          ports,
          lanes: model.lanes,
        });
        const time = timeOf(body, model);
        if (time < best.time) best = { body, time };
      }
    }
    if (best.body) bodies.push({ ...best.body, model });
  }
  return bodies;
}

/** All roots are rewritten together, so that they share their loops. With `packing`, their stores are packed. */
function bodyOf(
  ir: Ir,
  { values, assumed, entries, sweeps = [], shortcut }: Outline,
  rewrite: (roots: Literal[]) => Literal[],
  packing?: { readonly ports: readonly Port[]; readonly lanes: number },
): Body {
  const tested = watchList(ir, [], assumed, valuesOf([values, entries, ...sweeps].flat()));
  const roots = [
    ...valuesOf([values, entries, ...sweeps].flat()),
    ...tested,
    ...(shortcut === undefined ? [] : [shortcut]),
  ];
  ir.exact = true;
  const moved = new Map(rewrite(roots).map((copy, i) => [roots[i], copy]));
  const at = (root: Literal) => moved.get(root) as Literal;
  const finish = (stores: readonly Store[], own?: readonly Port[]) => {
    const copies = stores.map((store) => ({ ...store, value: at(store.value) }));
    return own && packing ? packStores(ir, copies, own, packing.lanes) : copies;
  };
  const own = finish(values, packing?.ports.slice(0, 1));
  const derived = finish(entries, packing?.ports.slice(1));
  const exact = valuesOf(values).map(at);
  const body = {
    exact,
    once: {
      stores: [...own, ...derived],
      watched: watchList(ir, valuesOf(derived), tested.map(at), [...moved.values()]),
    },
    sweeps: sweeps
      .map((stores) => finish(stores))
      .map((stores) => ({ stores, watched: watchList(ir, valuesOf(stores), [], []) })),
    shortcut: shortcut === undefined ? undefined : at(shortcut),
  };
  ir.exact = false;
  return body;
}
