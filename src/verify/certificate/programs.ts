import { quote } from '../../core/errors.js';
import type { Objective } from '../../core/options.js';
import { type Alternative, checkCases } from './cases.js';
import { type GoalSet, goalAt, goalsOf, hessianBound, leastCost, pricedBound } from './goals.js';
import type { ProofGraph } from './graph.js';
import {
  cancel,
  columnOf,
  degreeOf,
  liesWithin,
  over,
  productsOf,
  type SignedTerm,
  sumsOf,
  type TermSum,
} from './polynomials.js';
import type { ProofReader } from './reader.js';

/** No entry with more terms or a higher degree is written out, and no goal with more terms is taken apart. */
const MAX_ENTRY_SIZE = 1024;
const MAX_SPLIT_TERMS = 16;

/** The entries that the certificate names. A program for all entries is one for these, also with 0 put for variables. */
export function readEntries(whole: ProofGraph, proof: ProofReader): TermSum[] {
  const zeros = new Set(proof.integers(proof.accept('zeros') ?? [], 1));
  const graph = { ...whole, edges: whole.edges.filter(({ variable }) => !zeros.has(variable)) };
  return [...proof.each('entries')].flatMap(([from, to]) => {
    const [input, outputs] = [proof.integer(from), proof.integers(to)];
    proof.require(graph.inputs.has(input) && outputs.every((it) => graph.outputs.has(it)), 'these are no entries');
    const column = columnOf(graph, input, MAX_ENTRY_SIZE);
    return outputs.map((output) => column[output] ?? proof.fail('an entry is too large to write out'));
  });
}

/** A bound for all programs, whatever cancels. */
export function checkRanks(values: readonly TermSum[], count: Objective, proof: ProofReader): number {
  const goals = goalsOf(values.map(cancel));
  return leastCost(goals, count, hessianBound(goals, proof));
}

/** A bound for programs without subtraction, which are taken apart from the last statement down. */
export function checkMonotone(values: readonly TermSum[], count: Objective, proof: ProofReader): number {
  const rules = {
    key: (goals: GoalSet) => [...goals.keys()].sort().join(' '),
    floor: (goals: GoalSet) => (count === 'total' ? goals.size : 0),
    evidence: (goals: GoalSet) =>
      leastCost(goals, count, Math.max(hessianBound(goals, proof), pricedBound(goals, proof))),
    alternatives(goals: GoalSet, [kind, subject]: unknown[]) {
      if (kind === 'zero' || kind === 'one') return [substitute(goals, proof.integer(subject, 1), kind, count)];
      if (kind === 'last' || kind === 'drop') return lastStatements(goals, subject, kind, count, proof);
      return proof.fail(`${quote(kind)} is no way to split`);
    },
  };
  return checkCases(rules, goalsOf(values), proof);
}

/**
 * A goal that lies within no other is an operand of no statement that the others need. So its own statement can come
 * last, and the rest of the program computes the other goals and its two operands. To `drop` it is to forget those.
 */
function lastStatements(goals: GoalSet, text: unknown, kind: string, count: Objective, proof: ProofReader) {
  const goal = goalAt(goals, text, proof);
  const others = [...goals].filter(([own]) => own !== text);
  proof.require(!others.some(([, other]) => liesWithin(goal, other)), 'another goal may use this');
  const [sum, product] = [Number(count !== 'multiplications'), Number(count !== 'additions')];
  const from = (cost: number, operands: readonly TermSum[]): Alternative<GoalSet> => {
    const added = goalsOf(operands);
    return [[...added.keys()].sort().join(' '), cost, new Map([...others, ...added])];
  };
  if (kind === 'drop') return [from(goal.length === 1 ? product : Math.min(sum, product), [])];
  proof.require(goal.length <= MAX_SPLIT_TERMS, 'the goal has too many terms to split');
  const isUnit = (f: TermSum) => f.length === 1 && degreeOf(f[0]) === 0;
  return [
    ...Array.from(sumsOf(goal), (parts) => from(sum, parts)),
    ...[...productsOf(goal)].filter((factors) => !factors.some(isUnit)).map((factors) => from(product, factors)),
  ];
}

/**
 * Putting a constant for x leaves a program for what becomes of the goals. With 0, a sum is saved if some goal loses
 * some of its terms but not all. With 1, a product is saved unless the first statement to use x is a sum x + g. That
 * would show as two terms c·x and c·t of one goal, where t is x itself or has no x.
 */
function substitute(goals: GoalSet, x: number, kind: string, count: Objective): Alternative<GoalSet> {
  const values = [...goals.values()];
  if (kind === 'zero') {
    const left = values.map((f) => f.filter((term) => !term.includes(x, 1)));
    const saves = left.some((f, i) => f.length > 0 && f.length < values[i].length);
    return ['', Number(saves && count !== 'multiplications'), goalsOf(left)];
  }
  const isSummand = (t: SignedTerm | undefined) => t && (degreeOf(t) === 1 || !t.includes(x, 1));
  const mayBeAdded = (f: TermSum) =>
    f.some((term, i) => {
      const context = over(term, [1, x]);
      return context && f.some((other, j) => i !== j && isSummand(over(other, context)));
    });
  const saves = values.flat().some((term) => term.includes(x, 1)) && !values.some(mayBeAdded);
  const left = values.map((f) => f.map((term) => term.filter((factor, i) => i === 0 || factor !== x)));
  return ['', Number(saves && count !== 'additions'), goalsOf(left)];
}
