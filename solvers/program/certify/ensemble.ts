import type { Certifier } from '../../../src/core/proof.js';
import { proveEnsemble } from '../../combinatorial/ensemble/index.js';
import { splitsOf } from '../../combinatorial/ensemble/kernel.js';
import { certifyParts, type NamedPattern } from '../../support/parts.js';
import { blocksOf, transpose } from '../../support/pattern.js';
import { splitGoals } from './index.js';
import { writtenTerms } from './written.js';

/** A set is the product of its elements, so the proofs for programs serve. Each block is taken on its easier side. */
export const certifyEnsemble: Certifier<NamedPattern> = ({ names, memory, ...whole }, budget, target) =>
  certifyParts(
    { bound: 0, lines: [] },
    blocksOf({ ...whole, rows: whole.rows.map((set) => (set.length > 1 ? set : [])) }),
    proveEnsemble,
    ({ pattern, rows, columns }, own, wanted) => {
      const turned = transpose(pattern);
      const turns = splitsOf(turned) < splitsOf(pattern);
      const offset = turns ? columns.length - rows.length : 0;
      const products = (turns ? turned : pattern).rows.map((set) =>
        writtenTerms([{ sign: 1, variables: set.map((element) => element + 1) }]),
      );
      const { bound, lines } = splitGoals(products, 'total', own, wanted - offset, memory);
      const elements = columns.map((column) => names[1][column]);
      return { bound: offset + bound, lines: [['part', rows, elements, turns], ...lines] };
    },
    budget,
    target,
  );
