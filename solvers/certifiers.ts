import type { Budget } from '../src/core/budget.js';
import type { Objective } from '../src/core/options.js';
import { type Certifier, type ProofSection, provenBy } from '../src/core/proof.js';
import { certifyBlocks } from './blocks/certify.js';
import { certifyBicliques } from './combinatorial/biclique/certify.js';
import { certifyCover } from './combinatorial/vertex-cover/certify.js';
import { certifyEdges, certifyFaces, certifyRoutes } from './elimination/face/certify.js';
import { certifyOrders } from './elimination/vertex/exact/certify.js';
import { certifyByTerms } from './entries/monotone.js';
import { certifySweeps } from './entries/sweeps.js';
import type { Domain } from './method.js';
import { certifyEnsemble } from './program/certify/ensemble.js';
import { certifyEntries, certifyMonotone } from './program/certify/index.js';

/** A certifier, and its share of the budget that those before it have left. */
// biome-ignore lint/suspicious/noExplicitAny: the domain fixes the type of the task
type CertifierRow = readonly [certify: Certifier<any>, share: number];

/** What holds for all programs serves an elimination where the paths are too many or too long to price. */
const LENT: readonly CertifierRow[] = [
  [certifySweeps, 0.1],
  [certifyByTerms, 0.2],
  [certifyEntries, 0.2],
];

const CERTIFIERS: Readonly<Partial<Record<Domain, readonly CertifierRow[]>>> = {
  ensemble: [[certifyEnsemble, 1]],
  biclique: [[certifyBicliques, 1]],
  'vertex-cover': [[certifyCover, 1]],
  blocks: [[certifyBlocks, 1]],
  program: [
    [certifySweeps, 0.2],
    [certifyByTerms, 0.5],
    [certifyEntries, 0.5],
    [certifyMonotone, 1],
  ],
  face: [[certifyRoutes, 0.8], ...LENT, [certifyFaces, 1]],
  edge: [[certifyRoutes, 0.8], ...LENT, [certifyEdges, 1]],
  vertex: [[certifyOrders, 0.8], [certifyRoutes, 0.8], ...LENT],
};

/** Runs the certifiers of a domain until they reach the target, and keeps the sections that the bound rests on. */
export async function writeSections(
  within: Domain,
  task: { readonly minimize?: Objective },
  budget: Budget,
  target: number,
): Promise<ProofSection[]> {
  const { minimize = 'total' } = task;
  let sections: ProofSection[] = [];
  for (const [certify, share] of CERTIFIERS[within] ?? []) {
    if (provenBy(sections, minimize) >= target) break;
    sections.push(...(await certify(task, budget.portion(share), target)));
  }
  const bound = provenBy(sections, minimize);
  for (const section of sections.toSorted((a, b) => b.lines.length - a.lines.length)) {
    const others = sections.filter((other) => other !== section);
    if (provenBy(others, minimize) === bound) sections = others;
  }
  return sections;
}
