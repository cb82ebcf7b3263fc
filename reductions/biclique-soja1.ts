import type { Claim } from '../src/core/solution.js';
import type { BicliqueWitness } from '../src/core/witness.js';
import { type BicliqueInstance, bicliqueData, namesOf } from '../src/instance/combinatorial.js';
import { createGraph, type EdgeData, type GraphInstance } from '../src/instance/graph.js';
import { UNIT } from '../src/instance/label.js';
import type { Variant } from './catalogue.js';
import { withInDegreeTwo } from './in-degree.js';
import type { Mapping } from './mapping.js';
import { labelsUnder, ProgramWriter, readProgram } from './programs.js';

// The bipartite graph, with unit edges, lies between one input and one output. The entry is the bilinear form αᵀRβ.
// Without subtraction each multiplication is a sum of α times a sum of β, and their terms are the edges, each once.

const [ALPHA, BETA] = ['alpha_', 'beta_'];
export const alpha = (row: string): string => ALPHA + row;
export const beta = (column: string): string => BETA + column;

export function bicliqueToSoja1(
  source: BicliqueInstance,
  variant: Variant<'biclique-soja1'>,
): Mapping<BicliqueWitness, Claim> & { readonly instance: GraphInstance } {
  const edges = [
    ...namesOf(source.graph, source.rows).map((row): EdgeData => ['x', `a_${row}`, alpha(row)]),
    ...bicliqueData(source).edges.map(([row, column]): EdgeData => [`a_${row}`, `b_${column}`, 1]),
    ...namesOf(source.graph, source.columns).map((column): EdgeData => [`b_${column}`, 'y', beta(column)]),
  ];
  const ends = { inputs: ['x'], outputs: ['y'], vertices: ['y'] };
  const instance = createGraph({ ...ends, edges: variant === 'binary' ? withInDegreeTwo(edges) : edges });
  return {
    instance,
    offset: 0,
    forward({ bicliques }) {
      const writer = new ProgramWriter(instance);
      const sums = bicliques.map(({ rows, columns }) =>
        [rows.map(alpha), columns.map(beta)].map((side) => writer.fold('+', side)),
      );
      return sumOfProducts(writer, sums);
    },
    back(claim) {
      const bicliques = readProducts(instance, claim).products.map(([rows, columns]) => ({
        rows: labelsUnder(rows).map((label) => label.slice(ALPHA.length)),
        columns: labelsUnder(columns).map((label) => label.slice(BETA.length)),
      }));
      return { problem: 'biclique', size: bicliques.length, bicliques };
    },
  };
}

export function sumOfProducts(writer: ProgramWriter, factors: readonly (readonly string[])[]): Claim {
  const products = factors.map((pair) => writer.fold('*', pair));
  return writer.claim('soja1', 'multiplications', products.length > 0 ? [['y', 'x', writer.fold('+', products)]] : []);
}

/** The statements of a program for the bilinear form, and the factors of its products, the sum of α first. */
export function readProducts(instance: GraphInstance, claim: Claim) {
  const { statements } = readProgram(instance, claim, (label) => label !== UNIT);
  const products = statements
    .filter(({ operator }) => operator === '*')
    .map(({ parts }) => (labelsUnder(parts[0])[0].startsWith(ALPHA) ? parts : parts.toReversed()));
  return { statements, products };
}
