import { InputError } from '../src/core/errors.js';
import type { Claim } from '../src/core/solution.js';
import type { BicliqueWitness, EnsembleWitness } from '../src/core/witness.js';
import { type BicliqueInstance, createEnsemble, type EnsembleInstance } from '../src/instance/combinatorial.js';
import type { GraphInstance } from '../src/instance/graph.js';
import { alpha, beta, bicliqueToSoja1, readProducts, sumOfProducts } from './biclique-soja1.js';
import type { Mapping } from './mapping.js';
import { labelElements, labelsUnder, ProgramWriter, type ReadStatement, unionsOf } from './programs.js';

// Once the multiplications of a bilinear form are fixed, their left operands are an ensemble over the α and their right
// operands one over the β.

/** What counts in the source is the additions. The instance holds the sets of both sides, which share nothing. */
interface Operands extends Mapping<Claim, EnsembleWitness> {
  readonly source: GraphInstance;
  readonly sides: Readonly<Record<'rows' | 'columns', EnsembleInstance>>;
}

export function operandEnsembles(source: BicliqueInstance, { bicliques }: BicliqueWitness): Operands {
  const count = bicliques.length;
  const graph = bicliqueToSoja1(source, 'scalar').instance;
  const left = bicliques.map(({ rows }) => rows.map(alpha));
  const right = bicliques.map(({ columns }) => columns.map(beta));
  const sets = [...left, ...right];
  const labels = labelElements(sets);
  return {
    source: graph,
    sides: { rows: createEnsemble({ sets: left }), columns: createEnsemble({ sets: right }) },
    instance: createEnsemble({ sets }),
    // The other additions sum up the products.
    offset: Math.min(0, 1 - count),
    back(witness) {
      const writer = new ProgramWriter(graph);
      const sums = writer.unite('+', witness, labels);
      return sumOfProducts(
        writer,
        left.map((_, index) => [...sums[index], ...sums[count + index]]),
      );
    },
    forward(claim) {
      const { statements, products } = readProducts(graph, claim);
      const keyOf = (set: readonly string[]) => JSON.stringify(set.toSorted());
      const operands = new Map(products.flat().map((term) => [keyOf(labelsUnder(term)), term]));
      const results = sets.map((set) => operands.get(keyOf(set)));
      if (products.length !== count || results.includes(undefined)) {
        throw new InputError('the program has other multiplications than the partition');
      }
      return unionsOf(linearOnly(statements), results, labels);
    },
  };
}

function linearOnly(statements: readonly ReadStatement[]): ReadStatement[] {
  const linear = new Set<ReadStatement>();
  for (const statement of statements) {
    const { operator, parts } = statement;
    if (operator !== '*' && parts.every((part) => typeof part === 'string' || linear.has(part))) linear.add(statement);
  }
  return [...linear];
}
