// A sweep is the same sums and products whatever its vector is, so several of the caller's vectors can go through it
// together, one in each lane.
import type { Literal } from '../core/program.js';
import { Copier } from '../ir/copy.js';
import type { Ir } from '../ir/ir.js';
import { dependents, type GroupedSweep, type Store, type WideBody } from '../ir/routine.js';
import { packStores } from './stores.js';
import { watchList } from './watch.js';

/** The body with its sweep in lanes as well. `vector` has the arguments that stand for one of the caller's vectors. */
export function withGroupedSweep(ir: Ir, body: WideBody, vector: readonly Literal[]): WideBody {
  const [sweep, shortcut] = body.sweeps;
  if (shortcut || sweep.stores.length === 0 || vector.length === 0) return body;
  return { ...body, grouped: groupedSweep(ir, sweep.stores, vector, body.model.lanes) };
}

function groupedSweep(ir: Ir, stores: readonly Store[], vector: readonly Literal[], lanes: number): GroupedSweep {
  const rows = Array.from({ length: lanes }, () => vector.map(() => ir.argument()));
  const columns = vector.map((_, i) => ir.pack(rows.map((row) => row[i])));
  const copier = new Copier(ir, ir);
  for (const [i, argument] of vector.entries()) copier.bind(argument, columns[i]);
  const roots = stores.map(({ value }) => value);
  const operations = ir.live(roots);
  const seeded = dependents(ir, operations, vector);
  const products = copier.copy(
    roots,
    operations.filter((operation) => seeded.has(operation)),
  );

  // The rows of the products follow each other, as if they were one long row.
  const { port } = stores[0];
  const joined = { name: port.name, length: lanes * port.length };
  const spread = rows.flatMap((_, lane) =>
    products.map((product, i) => ({
      port: joined,
      position: lane * port.length + stores[i].position,
      value: ir.type(product) === 'vector' ? ir.lane(product, lane) : product,
    })),
  );
  const packed = packStores(ir, spread, [joined], lanes).map((store) => ({ ...store, port }));
  const watched = watchList(
    ir,
    packed.map(({ value }) => value),
    [],
    [],
  );
  return { vectors: rows.flat(), stores: packed, watched };
}
