import type { Pattern } from '../../support/pattern.js';

/** A cover holds all but one vertex of a clique. The vertices that are not taken are put into cliques greedily. */
export function cliqueBound(
  { rows }: Pattern,
  isTaken: Uint8Array = new Uint8Array(rows.length),
  cliqueOf = new Int32Array(rows.length),
): number {
  cliqueOf.fill(-1);
  const size = new Int32Array(rows.length);
  const adjacent = new Int32Array(rows.length);
  let bound = 0;
  for (let vertex = 0; vertex < rows.length; vertex++) {
    if (isTaken[vertex]) continue;
    let best = vertex;
    for (const other of rows[vertex]) {
      const clique = cliqueOf[other];
      if (clique >= 0 && ++adjacent[clique] === size[clique] && size[clique] > size[best]) best = clique;
    }
    for (const other of rows[vertex]) if (cliqueOf[other] >= 0) adjacent[cliqueOf[other]] = 0;
    cliqueOf[vertex] = best;
    if (size[best]++ > 0) bound++;
  }
  return bound;
}
