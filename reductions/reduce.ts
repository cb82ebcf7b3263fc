import { InputError, quote } from '../src/core/errors.js';
import { checkOption } from '../src/core/options.js';
import type { Claim } from '../src/core/solution.js';
import type { BicliqueWitness, Witness } from '../src/core/witness.js';
import type { EnsembleInstance } from '../src/instance/combinatorial.js';
import type { Instance } from '../src/instance/instance.js';
import { parseClaim } from '../src/verify/claim.js';
import { verifySolution } from '../src/verify/solution.js';
import { verifyWitness } from '../src/verify/witness.js';
import { bicliqueToSoja1 } from './biclique-soja1.js';
import { REDUCTION_OPTIONS, REDUCTIONS, type ReductionName, type Variant } from './catalogue.js';
import { ensembleToOja } from './ensemble-oja.js';
import { ensembleToSoja1 } from './ensemble-soja1.js';
import type { Mapping } from './mapping.js';
import { operandEnsembles } from './operands.js';
import { vertexCoverToEnsemble } from './vertex-cover-ensemble.js';

export interface ReduceOptions {
  readonly variant?: Variant;
  /** For the variant `derivative`. */
  readonly order?: number;
  /** For `biclique-ensemble`: the multiplications that are fixed. */
  readonly partition?: BicliqueWitness;
}

/** Both directions verify the solution that they take and the one that they give. */
export interface Reduction extends Mapping<Witness | Claim, Witness | Claim> {
  readonly name: ReductionName;
  readonly variant: Variant;
  /** What `forward` takes solutions of. For `biclique-ensemble` that is the graph of the bilinear form. */
  readonly source: Instance;
  /** For `biclique-ensemble`: the two ensembles that make up `instance`. */
  readonly sides?: Readonly<Record<'rows' | 'columns', EnsembleInstance>>;
  /** The K of the reduced decision question. */
  budget(atMost: number): number;
}

export function reduce(name: ReductionName, source: Instance, options: ReduceOptions = {}): Reduction {
  if (!Object.hasOwn(REDUCTIONS, name)) {
    throw new InputError(`unknown reduction ${quote(name)}: use one of ${Object.keys(REDUCTIONS).join(', ')}`);
  }
  const { variants } = REDUCTIONS[name];
  const { variant = variants[0], order, partition } = options;
  checkOption('variant', { ...REDUCTION_OPTIONS.variant, choices: variants }, variant);
  if (order !== undefined) checkOption('order', REDUCTION_OPTIONS.order, order);
  if (order !== undefined && variant !== 'derivative') throw new InputError('--order is for the variant derivative');
  if (partition !== undefined && name !== 'biclique-ensemble')
    throw new InputError('--partition is for biclique-ensemble');

  const mapping = { source, ...construct(name, source, { ...options, variant }) };
  const { instance, offset, forward, back } = mapping;
  return {
    ...mapping,
    name,
    variant,
    budget: (atMost) => atMost + offset,
    forward: (solution) => verified(instance, forward(verified(mapping.source, solution))),
    back: (solution) => verified(mapping.source, back(verified(instance, solution))),
  };
}

function construct(
  name: ReductionName,
  source: Instance,
  { variant, order = REDUCTION_OPTIONS.order.default, partition }: ReduceOptions,
): Mapping<Witness | Claim, Witness | Claim> {
  if (source.kind === 'ensemble') {
    if (name === 'ensemble-oja') return ensembleToOja(source, variant as Variant<typeof name>, order);
    if (name === 'ensemble-soja1') return ensembleToSoja1(source, variant as Variant<typeof name>);
  }
  if (source.kind === 'biclique') {
    if (name === 'biclique-soja1') return bicliqueToSoja1(source, variant as Variant<typeof name>);
    if (name === 'biclique-ensemble')
      return operandEnsembles(source, verifyWitness(source, partition) as BicliqueWitness);
  }
  if (source.kind === 'vertex-cover' && name === 'vertex-cover-ensemble') return vertexCoverToEnsemble(source);
  throw new InputError(`${name} takes an instance of the kind ${REDUCTIONS[name].source}, not ${source.kind}`);
}

function verified(instance: Instance, solution: Witness | Claim): Witness | Claim {
  if (instance.kind === 'blocks') throw new InputError('no reduction takes a block graph');
  if (instance.kind !== 'graph') return verifyWitness(instance, solution);
  const claim = parseClaim(solution);
  verifySolution(instance, claim);
  return claim;
}
