import type { Verdict } from './solution.js';

// Solutions of Ensemble Computation, biclique partition and vertex cover, in the names of their instances.

/** An operand is an element, which stands for its singleton, or an earlier target. */
export type Union = readonly [target: string, left: string, right: string];

export interface EnsembleWitness {
  readonly problem: 'ensemble';
  readonly size: number;
  readonly unions: readonly Union[];
  /** For each set of the instance the operand that equals it, or null if it is empty. */
  readonly results: readonly (string | null)[];
}

export interface BicliqueWitness {
  readonly problem: 'biclique';
  readonly size: number;
  readonly bicliques: readonly { readonly rows: readonly string[]; readonly columns: readonly string[] }[];
}

export interface CoverWitness {
  readonly problem: 'vertex-cover';
  readonly size: number;
  readonly cover: readonly string[];
}

export type Witness = EnsembleWitness | BicliqueWitness | CoverWitness;
export type CombinatorialSolution<Kind extends Witness = Witness> = { readonly format: 1 } & Kind & Verdict;
