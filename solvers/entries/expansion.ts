import type { Budget } from '../../src/core/budget.js';
import { nodeOf } from '../../src/core/program.js';
import type { ProofLine } from '../../src/core/proof.js';
import { Random } from '../../src/core/random.js';
import { ascending } from '../support/pattern.js';
import { isPrivate, type SourceCone, type Survey } from './network.js';

// The entries written out term by term. Without subtraction a program only regroups these terms, so each has a
// derivation: start at the entry, and go on to one operand of each sum and to both operands of each product. The terms
// of a value are interchangeable: put another in the place of the one that a derivation takes, and the result is again
// a term of the entry. The bounds in fooling.ts and deviations.ts rest on nothing else.

/** The bounds compare all pairs of terms of an entry. Entries past these limits are left out, which only weakens them. */
const MOST_PATHS = 600;
const MOST_FACTORS = 100;
const MOST_PAIRS = 1_000_000;
/** The iterations to count the paths along an edge, to extend a term by one, and what each variable adds to that. */
const WORK = { edge: 0.2, term: 1, variable: 0.1 };

export interface HashedTerm {
  /** Ascending, with repeats. */
  readonly variables: readonly number[];
  readonly negative: number;
  /** A hash in 32 bits. That of a product or quotient is the sum or difference, with the top bit for the sign. */
  readonly hash: number;
}

/** Each term is listed once, however many paths give it. */
export interface ExpandedEntry {
  readonly input: number;
  readonly output: number;
  readonly terms: readonly HashedTerm[];
}

/** The entries that are short enough, as far as the budget goes, column by column. */
export function expandEntries(network: Survey, budget: Budget): ExpandedEntry[] {
  const random = new Random(1);
  const hashes = Int32Array.from({ length: network.leaves }, (_, leaf) => leaf && random.bits());
  const entries = network.cones.flatMap((cone) => expandCone(cone, network, hashes, budget));
  let pairs = 0;
  return entries
    .sort((a, b) => a.terms.length - b.terms.length)
    .filter(({ terms }) => {
      pairs += terms.length ** 2;
      return pairs <= MOST_PAIRS;
    })
    .sort((a, b) => a.input - b.input);
}

function expandCone(cone: SourceCone, network: Survey, hashes: Int32Array, budget: Budget): ExpandedEntry[] {
  const { from, to, label } = network;
  if (!budget.spend(WORK.edge * cone.edges.length)) return [];
  const paths = new Map([[cone.source, 1]]);
  for (const edge of cone.edges) paths.set(to[edge], (paths.get(to[edge]) ?? 0) + (paths.get(from[edge]) as number));
  const outputs = cone.targets.filter((target) => (paths.get(target) as number) <= MOST_PATHS);
  const sums = new Map(outputs.map((output) => [output, new Map<string, HashedTerm>()]));
  for (const edge of cone.edges.toReversed()) if (sums.has(to[edge])) sums.set(from[edge], new Map());

  sums.get(cone.source)?.set('', { variables: [], negative: 0, hash: 0 });
  for (const edge of cone.edges) {
    const [leaf, sum] = [nodeOf(label[edge]), sums.get(to[edge])];
    if (!sum) continue;
    // A variable that is on one edge only can take the edge's sign into itself, and in a certificate it does.
    const sign = isPrivate(network, leaf) ? 0 : label[edge] & 1;
    for (const term of sums.get(from[edge])?.values() ?? []) {
      const variables = leaf === 0 ? term.variables : [...term.variables, leaf].sort(ascending);
      const [negative, hash] = [term.negative ^ sign, (term.hash + hashes[leaf] + (sign << 31)) | 0];
      sum.set(`${negative} ${variables}`, { variables, negative, hash });
      if (!budget.spend(WORK.term + WORK.variable * variables.length) || variables.length > MOST_FACTORS) return [];
    }
  }
  return outputs.map((output) => ({ input: cone.source, output, terms: [...(sums.get(output)?.values() ?? [])] }));
}

/** A local search for a bound. Its steps depend on no budget, so that a later run can find the same bound again. */
export interface BoundSearch {
  /** It never falls. */
  readonly bound: number;
  /** Returns the iterations that it took. */
  step(): number;
  /** What the checker needs besides the entries. */
  witness(): ProofLine[];
}

/** The terms of all entries, numbered in a row. */
export class TermList {
  readonly terms: readonly HashedTerm[];
  readonly entryOf: Int32Array;
  /** The terms of entry `e` are those from `start[e]` up to `start[e + 1]`. */
  readonly start: Int32Array;
  /** For each variable, the terms that have it. */
  readonly holders: number[][];

  constructor(
    readonly entries: readonly ExpandedEntry[],
    leaves: number,
    /** The variables that 0 was put for, to make the entries short enough. */
    readonly zeros: readonly number[],
  ) {
    this.terms = entries.flatMap(({ terms }) => terms);
    this.entryOf = Int32Array.from(entries.flatMap(({ terms }, entry) => terms.map(() => entry)));
    this.start = new Int32Array(entries.length + 1);
    for (const [entry, { terms }] of entries.entries()) this.start[entry + 1] = this.start[entry] + terms.length;
    this.holders = Array.from({ length: leaves }, () => []);
    for (const [term, { variables }] of this.terms.entries())
      for (const variable of new Set(variables)) this.holders[variable].push(term);
  }

  /** The variables that some term has. */
  variables(): number[] {
    return [...this.holders.keys()].filter((variable) => this.holders[variable].length > 0);
  }

  /** A term as a certificate has it: its entry, its sign and its variables. */
  spell(term: number): number[] {
    return [this.entryOf[term], this.terms[term].negative ? -1 : 1, ...this.terms[term].variables];
  }
}
