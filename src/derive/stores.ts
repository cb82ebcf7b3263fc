// A processor stores one number a cycle, or one vector. Where neighbouring results are zeros or lanes of vectors, it pays
// to shuffle them together and store them at once. Dynamic programming finds the cheapest cover of each port.
import type { Literal } from '../core/program.js';
import { type Ir, isZero } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';
import { type Port, type Store, sizeOfPort } from '../ir/routine.js';

/** In issue slots. A vector of eight mostly lies in two lines of the cache. */
const PRICE = { store: 1.25, storeOfEight: 2, extraction: 0.75, blend: 0.5, permutation: 1.5, stage: 1 };
/** A longer run of zeros is left to a loop. */
const LONGEST_ZEROS = 48;

export function packStores(ir: Ir, stores: readonly Store[], ports: readonly Port[], lanes: number): Store[] {
  return ports.flatMap((port) => {
    if (port.rows === 'vectors') return [];
    const own = stores.filter((store) => store.port === port).sort((a, b) => a.position - b.position);
    const stretches = [{ begin: 0, values: [] as Literal[] }];
    for (const { position, value } of [...own, { position: sizeOfPort(port), value: undefined }]) {
      const { begin, values } = stretches[stretches.length - 1];
      const gap = position - begin - values.length;
      if (gap > LONGEST_ZEROS) stretches.push({ begin: position, values: [] });
      else values.push(...new Array(gap).fill(ZERO));
      if (value !== undefined) stretches[stretches.length - 1].values.push(value);
    }
    return stretches.flatMap(({ begin, values }) =>
      cover(ir, values, lanes).map(([offset, value]) => ({ port, position: begin + offset, value })),
    );
  });
}

/** Each offset has its number or the vector that begins there. The last vector may overlap the one before. */
function cover(ir: Ir, values: readonly Literal[], lanes: number): [offset: number, value: Literal][] {
  const best = new Float64Array(values.length + lanes);
  const plans: (Gathering | undefined)[] = [];
  const beginOf = (offset: number) => Math.min(offset, values.length - lanes);
  for (let i = values.length - 1; i >= 0; i--) {
    const isInner = ir.opcode(values[i]) === 'lane' && ir.index(values[i]) > 0;
    best[i] = best[i + 1] + PRICE.store + (isInner ? PRICE.extraction : 0);
    if (beginOf(i) < 0) continue;
    const plan = gather(ir, values.slice(beginOf(i), beginOf(i) + lanes));
    const price = best[i + lanes] + (lanes > 4 ? PRICE.storeOfEight : PRICE.store) + plan.price;
    if (price <= best[i]) [best[i], plans[i]] = [price, plan];
  }
  const chosen: [number, Literal][] = [];
  for (let i = 0; i < values.length; i += plans[i] ? lanes : 1)
    chosen.push([plans[i] ? beginOf(i) : i, plans[i]?.build() ?? values[i]]);
  return chosen;
}

interface Gathering {
  readonly price: number;
  build(): Literal;
}

/** A vector, and for each lane of the result that it fills, the lane that goes there. */
interface Source {
  readonly picks: Map<number, number>;
  vector(): Literal;
}

/** A cheap way to a vector of these numbers. */
function gather(ir: Ir, values: readonly Literal[]): Gathering {
  const isLane = (value: Literal) => ir.opcode(value) === 'lane';
  const isVariable = (value: Literal) => ir.numberAt(value) === undefined;
  const vectorOf = (value: Literal) => ir.operands(value)[0] ^ (value & 1);
  const plain = values.map((value) => (isLane(value) || isZero(value) ? ZERO : value));
  const sources = new Map<Literal | 'plain', Source>();
  for (const [i, value] of values.entries()) {
    const key = isLane(value) ? vectorOf(value) : 'plain';
    const source = sources.get(key) ?? { picks: new Map(), vector: () => (key === 'plain' ? ir.pack(plain) : key) };
    source.picks.set(i, isLane(value) ? ir.index(value) : i);
    sources.set(key, source);
  }
  // A number costs a shuffle to put in, which is little less than a store.
  const numbers = plain.filter(isVariable);
  const packing = numbers.length + numbers.filter((value) => value & 1).length * PRICE.extraction;
  const merging = merged(ir, [...sources.values()], values.length);
  const [lane, otherLane] = new Set(values.filter(isLane).map((value) => ir.index(value)));
  const transposing = PRICE.stage * Math.log2(values.length);
  if (numbers.length > 0 || otherLane !== undefined || merging.price <= transposing)
    return { ...merging, price: packing + merging.price };
  const rows = () => values.map((value, i) => (isLane(value) ? vectorOf(value) : ir.pack(values.map(() => plain[i]))));
  return { price: transposing, build: () => column(ir, rows(), lane) };
}

/** Shuffles the sources together, one after the other. */
function merged(ir: Ir, sources: readonly Source[], lanes: number): Gathering {
  const isInPlace = ({ picks }: Source) => [...picks].every(([to, from]) => to === from);
  const moved = sources.filter((source) => !isInPlace(source)).length;
  const joins = sources.length - 1;
  // AVX-512 takes any lanes of two vectors at once. Otherwise each is put in its place, and then they are blended.
  const price = lanes > 4 ? Math.max(joins, moved) * PRICE.stage : joins * PRICE.blend + moved * PRICE.permutation;
  const build = () => {
    const all = Array.from({ length: lanes }, (_, lane) => lane);
    const [first, ...rest] = sources;
    let vector = first.vector();
    let own = all.map((lane) => first.picks.get(lane) ?? lane);
    if (joins === 0 && moved > 0) return ir.shuffle(vector, vector, own);
    for (const { picks, vector: other } of rest) {
      vector = ir.shuffle(
        vector,
        other(),
        all.map((lane) => (picks.has(lane) ? lanes + (picks.get(lane) as number) : own[lane])),
      );
      own = all;
    }
    return vector;
  };
  return { price, build };
}

/** One lane of each row, by the stages of a transposition. The other columns of the same rows share most of them. */
function column(ir: Ir, rows: readonly Literal[], lane: number): Literal {
  let vectors = rows;
  for (let bit = 1; bit < rows.length; bit *= 2) {
    const picks = rows.map((_, i) => (i & bit ? rows.length : 0) + ((i & ~bit) | (lane & bit)));
    vectors = vectors.flatMap((vector, i, all) => (i % 2 ? ir.shuffle(all[i - 1], vector, picks) : []));
  }
  return vectors[0];
}
