import type { Budget } from '../../src/core/budget.js';
import { lowestBit } from '../support/bits.js';
import { DisjointSets } from '../support/disjoint-sets.js';
import { Bracketings, Shares, SINGLE } from '../support/shares.js';

// The bracketing bound for programs without subtraction. A program may multiply the factors of a term in any order, so
// the pieces of a term are all sets of its factors. Two splits (a, b) and (a′, b) can be one product only if a·b·c and
// a′·b·c are terms of one goal for some c, and the types are the classes that this relation generates.

/** The checker's limit: a term with so many factors has a quarter of a million splits. */
const MAX_DEGREE = 12;
/** More goals give a better bound, for about 100 bytes a split. */
const MAX_SPLITS = 1_500_000;
/** Finding the type of a split takes about so many iterations, and the types may take this share of the budget. */
const ITERATIONS_PER_SPLIT = 0.5;
const TYPING_SHARE = 0.3;

/** A value to compute. The variables of a term ascend. */
export interface PricedGoal {
  readonly terms: readonly { readonly variables: readonly number[] }[];
}

const splitsOf = (degree: number): number => (degree > MAX_DEGREE ? Infinity : (3 ** degree + 1) / 2 - 2 ** degree);
const sizeOf = ({ terms }: PricedGoal): number => terms.reduce((sum, term) => sum + splitsOf(term.variables.length), 0);

/** As many of the goals as the budget allows, the cheapest first. */
export function affordableGoals<Goal extends PricedGoal>(goals: readonly Goal[], budget: Budget): Goal[] {
  let room = Math.min(MAX_SPLITS, (TYPING_SHARE * budget.iterationsLeft) / ITERATIONS_PER_SPLIT);
  return goals
    .toSorted((a, b) => sizeOf(a) - sizeOf(b))
    .filter((goal) => {
      room -= sizeOf(goal);
      return room >= 0;
    });
}

/** The prices, and for each monomial its pieces by bit mask. */
export function priceTerms(goals: readonly PricedGoal[], wanted: number, budget: Budget, patience: number) {
  const { bracketings, pieces } = bracketTerms(goals);
  budget.spend(ITERATIONS_PER_SPLIT * bracketings.splits);
  return { shares: new Shares(bracketings).improve(budget, wanted, patience), pieces };
}

function bracketTerms(goals: readonly PricedGoal[]) {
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
    for (const { variables } of terms) {
      const part = parts.get(variables.join('*')) ?? [];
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
function numberParts(goals: readonly PricedGoal[]): Map<string, number[]> {
  const numbers = new Map<string, number>();
  const parts = new Map<string, number[]>();
  for (const { variables } of goals.flatMap(({ terms }) => terms)) {
    const monomial = variables.join('*');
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
