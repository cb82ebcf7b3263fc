import type { Budget } from '../../../src/core/budget.js';
import type { ProofLine } from '../../../src/core/proof.js';
import { lowestBit } from '../../support/bits.js';
import type { Evidence } from '../../support/cases.js';
import { DisjointSets } from '../../support/disjoint-sets.js';
import { Bracketings, Shares, SINGLE } from '../../support/shares.js';
import type { WrittenGoal } from './written.js';

// The bracketing bound for programs without subtraction. A program may multiply the factors of a term in any order, so
// the pieces of a term are all sets of its factors. Two splits (a, b) and (a′, b) can be one product only if a·b·c and
// a′·b·c are terms of one goal for some c, and the types are the classes that this relation generates.

const MAX_DEGREE = 12;
const MAX_SPLITS = 1_500_000;
/** Finding the type of a split takes about so many iterations, and the types may take this share of the budget. */
const ITERATIONS_PER_SPLIT = 0.5;
const TYPING_SHARE = 0.3;

const splitsOf = (degree: number): number => (3 ** degree + 1) / 2 - 2 ** degree;

/** Prices as many of the goals as the budget allows, the cheapest first. */
export function priceTerms(goals: readonly WrittenGoal[], wanted: number, budget: Budget, patience: number): Evidence {
  const sizeOf = ({ terms }: WrittenGoal) =>
    terms.reduce((sum, { variables: { length } }) => sum + (length > MAX_DEGREE ? Infinity : splitsOf(length)), 0);
  let room = Math.min(MAX_SPLITS, (TYPING_SHARE * budget.iterationsLeft) / ITERATIONS_PER_SPLIT);
  const priced = goals
    .toSorted((a, b) => sizeOf(a) - sizeOf(b))
    .filter((goal) => {
      room -= sizeOf(goal);
      return room >= 0 && sizeOf(goal) > 0;
    });
  const { bracketings, pieces } = bracketTerms(priced);
  budget.spend(ITERATIONS_PER_SPLIT * bracketings.splits);
  const shares = new Shares(bracketings).improve(budget, wanted, patience);
  const lines = (): ProofLine[] => {
    const { scale, costs } = shares.witness();
    return [
      ['scale', scale],
      ...priced.map(({ text }): ProofLine => ['goal', text]),
      ...Array.from(pieces, ([monomial, own]): ProofLine => ['term', monomial, own.map((piece) => costs[piece])]),
    ];
  };
  return { bound: shares.bound, lines };
}

function bracketTerms(goals: readonly WrittenGoal[]) {
  const parts = numberParts(goals);
  const count = [...parts.values()].reduce((sum, { length }) => sum + splitsOf(Math.log2(length)), 0);
  const bracketings = new Bracketings(count);
  const width = 1 + [...parts.values()].reduce((most, own) => own.reduce((a, b) => Math.max(a, b), most), 0);
  const kinds = new Map<number, number>();
  const kindOf = (a: number, b: number) => {
    const key = a < b ? a * width + b : b * width + a;
    return kinds.get(key) ?? kinds.set(key, kinds.size + 1).size;
  };

  const pieces = new Map<string, number[]>();
  for (const [monomial, part] of parts) {
    const piece = part.map(() => SINGLE);
    for (let whole = 3; whole < part.length; whole++) {
      const rest = whole & (whole - 1);
      if (rest === 0) continue;
      for (let a = rest; a > 0; a = (a - 1) & rest)
        bracketings.addSplit(piece[a], piece[whole - a], kindOf(part[a], part[whole - a]));
      piece[whole] = bracketings.addPiece();
    }
    bracketings.terms.push(piece[part.length - 1]);
    pieces.set(monomial, piece);
  }

  const types = new DisjointSets(kinds.size + 1);
  for (const { terms } of goals) {
    const seenWith = new Map<number, number>();
    for (const { monomial } of terms) {
      const part = parts.get(monomial) ?? [];
      for (let whole = 3; whole < part.length; whole++) {
        for (let a = (whole - 1) & whole; a > 0; a = (a - 1) & whole) {
          const b = part[whole - a];
          const context = b * width + part[part.length - 1 - whole];
          const other = seenWith.get(context);
          if (other === undefined) seenWith.set(context, part[a]);
          else types.unite(kindOf(part[a], b), kindOf(other, b));
        }
      }
    }
  }
  bracketings.type.set(bracketings.type.map((kind) => types.find(kind)));
  return { bracketings, pieces };
}

/** For each term with a product in it, a number for the monomial of each set of its factors. */
function numberParts(goals: readonly WrittenGoal[]): Map<string, number[]> {
  const numbers = new Map<string, number>();
  const parts = new Map<string, number[]>();
  for (const { monomial, variables } of goals.flatMap(({ terms }) => terms)) {
    if (variables.length < 2 || parts.has(monomial)) continue;
    const part = [0];
    for (let mask = 1; mask < 2 ** variables.length; mask++) {
      const key = `${variables[lowestBit(mask)]} ${part[mask & (mask - 1)]}`;
      part.push(numbers.get(key) ?? numbers.set(key, numbers.size + 1).size);
    }
    parts.set(monomial, part);
  }
  return parts;
}
