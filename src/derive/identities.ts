import { type Algebra, CONSTANT, SCALAR } from '../../solvers/program/algebra.js';
import { add, invert, multiply, negate, randomResidue } from '../../solvers/support/modular.js';
import { type Literal, nodeOf, ONE } from '../core/program.js';
import type { Random } from '../core/random.js';
import type { Expressions } from './expressions.js';
import type { Leaves } from './leaves.js';

// What the search may know of a function's values. It knows only what cannot cost accuracy:
// - A product equals its factors, and a quotient the product with a reciprocal.
// - x · (1 / x) is 1 if the function itself always divides by x. Otherwise it could bring NaN to an entry without a pole.
// - A sum is a variable of its own, so (a - b) · c never becomes a · c - b · c. Each sum has an alias with the value of
//   its terms, which lets an a - b that the Jacobian needs be taken from the function, but never the other way round.
// - Signs are erased at the second point, so no terms are brought in that cancel.

export interface Identities {
  readonly algebra: Algebra;
  /** With every sum open, for checking. */
  readonly control: Algebra;
  /** For each leaf and then each alias, the leaf that computes it. */
  readonly actual: Int32Array;
}

export function findIdentities(e: Expressions, values: readonly Literal[], leaves: Leaves, random: Random): Identities {
  const { nodes, literalFor } = leaves;
  const operandsOf = (leaf: number) => e.nodes[nodes[leaf]].operands.map(literalFor);
  const having = (operator: string) => [...nodes.keys()].filter((leaf) => e.nodes[nodes[leaf]].operator === operator);
  const sums = having('+');
  const actual = Int32Array.from([...nodes.keys(), ...sums]);
  const safeDivisors = divisorsOnEveryPath(e, values);

  const point = ({ signed, open }: { signed: boolean; open: boolean }) => {
    const residues = new Int32Array(actual.length);
    const at = (literal: Literal) =>
      signed && literal & 1 ? negate(residues[nodeOf(literal)]) : residues[nodeOf(literal)];
    const [reciprocal, mantissa] = [variables(random), variables(random)];
    nodes.forEach((node, leaf) => {
      const { operator, operands, value } = e.nodes[node];
      const [a, b] = operandsOf(leaf).map(at);
      if (value !== undefined) residues[leaf] = residueOf(value, mantissa);
      else if (operator === '*') residues[leaf] = multiply(a, b);
      else if (operator === '+' && open) residues[leaf] = add(a, b);
      else if (operator !== '/') residues[leaf] = randomResidue(random);
      else residues[leaf] = multiply(a, safeDivisors.has(operands[1]) ? invert(b) : reciprocal(operands[1]));
    });
    residues.set(
      sums.map((sum) => operandsOf(sum).map(at).reduce(add)),
      nodes.length,
    );
    return residues;
  };

  const quotients = having('/').map((leaf) => [leaf, ...operandsOf(leaf)]);
  const reciprocals = new Map(quotients.filter(([, a]) => a === ONE).map(([leaf, , b]) => [b, 2 * leaf]));
  const products = [
    ...having('*').map((leaf) => [leaf, ...operandsOf(leaf)]),
    ...quotients
      .filter(([, a, b]) => a !== ONE && reciprocals.has(b))
      .map(([leaf, a, b]) => [leaf, a, reciprocals.get(b)]),
  ] as [number, Literal, Literal][];
  const tier = Uint8Array.from(actual, (leaf) => (e.nodes[nodes[leaf]].operator === 'constant' ? CONSTANT : SCALAR));
  const algebraOf = (open: boolean): Algebra => ({
    first: point({ signed: true, open }),
    second: point({ signed: open, open }),
    cancels: open,
    acyclic: false,
    tier,
    products,
  });
  return { algebra: algebraOf(false), control: algebraOf(true), actual };
}

/** A random residue for each key. */
function variables(random: Random): (key: number) => number {
  const drawn = new Map<number, number>();
  return (key) => drawn.get(key) ?? (drawn.set(key, randomResidue(random)).get(key) as number);
}

/** Short binary fractions are exact, so that 0.5 · 2 is 1. Others are variables, lest two agree modulo the prime. */
function residueOf(constant: number, variable: (key: number) => number): number {
  const scaled = constant * 256;
  if (Number.isInteger(scaled) && scaled < 2 ** 16) return multiply(scaled, invert(256));
  return variable(constant);
}

function divisorsOnEveryPath(e: Expressions, values: readonly Literal[]): Set<Literal> {
  const isReached = new Set(values.map(nodeOf));
  const divisors = new Set<Literal>();
  for (const node of e.operations(values).reverse()) {
    const { operator, operands } = e.nodes[node];
    if (!isReached.has(node) || operator === 'select' || operator === 'min' || operator === 'max') continue;
    for (const operand of operands) isReached.add(nodeOf(operand));
    if (operator === '/') divisors.add(operands[1]);
  }
  return divisors;
}
