// Calls of one function that do not depend on each other are done in the lanes of one vector. The calls are taken in
// rounds. Each round fills as many vectors as it can; a partly filled one waits for company while other calls are more urgent.
import type { Literal } from '../core/program.js';
import { Copier } from '../ir/copy.js';
import { priceOf, VECTOR_TIME } from '../ir/cost.js';
import type { Ir, Opcode } from '../ir/ir.js';
import { VECTOR_PRICES } from '../ir/processor.js';

/** The price of moving one operand into a lane and its result out again. */
const LANE_PRICE = 3;

/** What shares a lane: one call, or the sine and cosine of one angle. */
interface Errand {
  readonly kind: Opcode;
  readonly calls: Literal[];
}

/** Rewrites the roots with the calls of the given kinds in vectors, where that pays. */
export function packCalls(ir: Ir, roots: readonly Literal[], kinds: readonly Opcode[], lanes: number): Literal[] {
  const operations = ir.live(roots);
  // The vector code leaves whole powers to the library.
  const isWholePower = (x: Literal) => ir.opcode(x) === 'pow' && Number.isInteger(ir.numberAt(ir.operands(x)[1]));
  const isPackable = (x: Literal) => kinds.includes(ir.opcode(x)) && ir.type(x) === 'number' && !isWholePower(x);
  const users = new Map(operations.map((operation): [Literal, Literal[]] => [operation, []]));
  const missing = new Map(
    operations.map((operation) => [
      operation,
      ir.operands(operation).filter((x) => users.get(x & ~1)?.push(operation)).length,
    ]),
  );
  /** The most calls on a path from each operation to a root. */
  const height = new Map<Literal, number>();
  for (const x of operations.toReversed()) {
    height.set(
      x,
      Number(isPackable(x)) +
        (users.get(x) ?? []).reduce((most, user) => Math.max(most, height.get(user) as number), 0),
    );
  }
  const urgency = ({ calls }: Errand) => Math.max(...calls.map((call) => height.get(call) as number));

  const formOf = ({ kind, calls }: Errand) => `${kind} ${ir.operands(calls[0]).length}`;

  const order: Literal[] = [];
  const packs = new Map<Literal, Errand[]>();
  const waiting = new Map<string, Errand>();
  let ready = operations.filter((operation) => missing.get(operation) === 0);
  const finish = (operation: Literal) => {
    order.push(operation);
    for (const user of users.get(operation) ?? [])
      if (missing.set(user, (missing.get(user) as number) - 1).get(user) === 0) ready.push(user);
  };
  while (order.length < operations.length) {
    for (const operation of ready) {
      if (!isPackable(operation)) {
        finish(operation);
        continue;
      }
      const kind = ir.opcode(operation) === 'cos' ? 'sin' : ir.opcode(operation);
      const key = `${kind} ${ir.operands(operation)}`;
      waiting.set(key, { kind, calls: [...(waiting.get(key)?.calls ?? []), operation] });
    }
    ready = [];
    const queue = [...waiting].sort(([, a], [, b]) => urgency(b) - urgency(a));
    for (const form of new Set(queue.map(([, errand]) => formOf(errand)))) {
      const own = queue.filter(([, errand]) => formOf(errand) === form);
      for (let first = 0; first < own.length; first += lanes) {
        const chosen = own.slice(first, first + lanes);
        const pack = chosen.map(([, errand]) => errand);
        if (pack.length < lanes && urgency(pack[0]) < urgency(queue[0][1])) break;
        for (const [key] of chosen) waiting.delete(key);
        for (const call of pack.flatMap(({ calls }) => calls)) {
          if (pays(ir, pack)) packs.set(call, pack);
          finish(call);
        }
      }
    }
  }

  const copier = new Copier(ir, ir, (operator, operands, original, { source }) => {
    const pack = source === ir && packs.get(original);
    if (!pack) return undefined;
    const members = Array.from({ length: lanes }, (_, lane) => ir.operands((pack[lane] ?? pack[0]).calls[0]));
    const vectors = operands.map((_, i) => ir.pack(members.map((member) => copier.at(member[i]))));
    return ir.lane(
      ir.apply(operator, ...vectors),
      pack.findIndex(({ calls }) => calls.includes(original)),
    );
  });
  return copier.copy(roots, order);
}

function pays(ir: Ir, pack: readonly Errand[]): boolean {
  const calls = pack.flatMap((errand) => errand.calls);
  const together = (VECTOR_PRICES[pack[0].kind] as number) * (pack[0].kind === 'sin' ? 2 : 1);
  return (
    calls.length > 1 &&
    together + LANE_PRICE * pack.length < calls.reduce((sum, call) => sum + priceOf(ir, call, VECTOR_TIME), 0)
  );
}
