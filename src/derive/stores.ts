// A processor stores one number a cycle, or one vector. Where neighbouring results are zeros or lanes of vectors, it pays
// to shuffle them together and store them at once. Dynamic programming finds the cheapest cover of each port.
import type { Literal } from '../core/program.js';
import { type Ir, isZero, LANES } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';
import type { Port, Store } from '../ir/routine.js';

/** In issue slots. A transposition shares its first shuffles among several vectors. */
const PRICE = { store: 1.25, extraction: 0.75, blend: 0.5, permutation: 1.5, transposition: 2 };
/** A longer run of zeros is left to a loop. */
const LONGEST_ZEROS = 48;

export function packStores(ir: Ir, stores: readonly Store[], ports: readonly Port[]): Store[] {
  return ports.flatMap((port) => {
    if (port.rows === 'vectors') return [];
    const own = stores.filter((store) => store.port === port).sort((a, b) => a.position - b.position);
    const stretches = [{ begin: 0, values: [] as Literal[] }];
    for (const { position, value } of [...own, { position: (port.rows ?? 1) * port.length, value: undefined }]) {
      const { begin, values } = stretches[stretches.length - 1];
      const gap = position - begin - values.length;
      if (gap > LONGEST_ZEROS) stretches.push({ begin: position, values: [] });
      else values.push(...new Array(gap).fill(ZERO));
      if (value !== undefined) stretches[stretches.length - 1].values.push(value);
    }
    return stretches.flatMap(({ begin, values }) =>
      cover(ir, values).map(([offset, value]) => ({ port, position: begin + offset, value })),
    );
  });
}

function cover(ir: Ir, values: readonly Literal[]): [offset: number, value: Literal][] {
  const best = new Float64Array(values.length + 1);
  const plans: (Gathering | undefined)[] = [];
  for (let i = values.length - 1; i >= 0; i--) {
    const isInner = ir.opcode(values[i]) === 'lane' && ir.index(values[i]) > 0;
    best[i] = best[i + 1] + PRICE.store + (isInner ? PRICE.extraction : 0);
    const plan = i + LANES <= values.length ? gather(ir, values.slice(i, i + LANES)) : undefined;
    if (!plan || best[i + LANES] + PRICE.store + plan.price > best[i]) continue;
    best[i] = best[i + LANES] + PRICE.store + plan.price;
    plans[i] = plan;
  }
  const chosen: [number, Literal][] = [];
  for (let i = 0; i < values.length; i += plans[i] ? LANES : 1) chosen.push([i, plans[i]?.build() ?? values[i]]);
  return chosen;
}

interface Gathering {
  readonly price: number;
  build(): Literal;
}

/** A cheap way to a vector of these numbers, if there is one. */
function gather(ir: Ir, values: readonly Literal[]): Gathering | undefined {
  const isConstant = (value: Literal) => ir.numberAt(value) !== undefined;
  const constants = values.map((value) => (isConstant(value) && !isZero(value) ? value : ZERO));
  const variables = values.filter((value) => !isConstant(value));
  if (variables.length === 0) return { price: 0, build: () => ir.pack(constants) };
  if (variables.some((value) => ir.opcode(value) !== 'lane')) {
    // One number and constants cost a blend; more cost a shuffle each, which is little less than a store.
    const price =
      variables.length +
      variables.filter((value) => ir.opcode(value) === 'lane' || value & 1).length * PRICE.extraction;
    return { price, build: () => ir.pack(values.map((value, i) => (isConstant(value) ? constants[i] : value))) };
  }

  const sources = values.map((value) => (isConstant(value) ? ir.pack(constants) : ir.operands(value)[0] ^ (value & 1)));
  const lanes = values.map((value, i) => (isConstant(value) ? i : ir.index(value)));
  const [first, second = first, third] = new Set(sources);
  if (third === undefined) {
    const isInPlace = lanes.every((lane, i) => lane === i);
    if (isInPlace && first === second) return { price: 0, build: () => first };
    const price =
      (isInPlace ? 0 : PRICE.permutation) + (first === second ? 0 : isInPlace ? PRICE.blend : PRICE.permutation);
    return {
      price,
      build: () =>
        ir.shuffle(
          first,
          second,
          lanes.map((lane, i) => (sources[i] === first ? lane : LANES + lane)),
        ),
    };
  }
  const lane = ir.index(variables[0]);
  if (variables.some((value) => ir.index(value) !== lane)) return undefined;
  const build = () => {
    const [a, b, c, d] = values.map((value, i) =>
      isConstant(value) ? ir.pack(values.map(() => constants[i])) : sources[i],
    );
    const [pairs, halves] = [
      [0, 4, 2, 6].map((pick) => pick + (lane & 1)),
      [0, 1, 4, 5].map((pick) => pick + (lane & 2)),
    ];
    return ir.shuffle(ir.shuffle(a, b, pairs), ir.shuffle(c, d, pairs), halves);
  };
  return { price: PRICE.transposition, build };
}
