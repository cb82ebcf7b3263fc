import { type Algebra, CONSTANT, SCALAR } from '../../solvers/program/anneal/algebra.js';
import { combine, invert, multiply, negate, randomResidue } from '../../solvers/support/modular.js';
import { ADD, type Literal, literalOf, MULTIPLY, nodeOf, ONE } from '../core/program.js';
import type { Random } from '../core/random.js';
import type { Opcode } from '../ir/ir.js';
import { onEveryPath } from './branches.js';
import type { LinearGraph } from './graph.js';
import type { LeafTable } from './leaves.js';

// What the search may know of a function's values. It knows only what cannot cost accuracy.
//
// Equations hold both ways. A product equals its factors, and a quotient the product with a reciprocal. x · (1 / x) is 1
// if the function itself always divides by x; otherwise that could bring NaN to an entry that has no pole. Signs are
// erased at the second point, so no terms come in that cancel.
//
// Aliases hold one way. An alias is a further leaf that has the value of a longer form and is computed as a shorter one.
// So an a - b that the Jacobian needs is taken from the function, but (a - b) · c never becomes a · c - b · c.

type Alias = readonly [leaf: number, operator: number, left: Literal, right: Literal];

export interface Identities {
  readonly algebra: Algebra;
  /** For each leaf and then each alias, the leaf that computes it. */
  readonly actual: Int32Array;
}

interface LeafDefinition {
  readonly operator: Opcode;
  readonly operands: readonly Literal[];
  readonly value?: number;
}

export function findIdentities({ ir, values }: LinearGraph, leaves: LeafTable, random: Random): Identities {
  const definitions = leaves.values.map((x) => ({
    operator: ir.opcode(x),
    operands: ir.operands(x).map(leaves.literalFor),
    value: ir.numberAt(x),
  }));
  const quotients = [...onEveryPath(ir, values)].filter((operation) => ir.opcode(operation) === '/');
  const safeDivisors = new Set(quotients.map((quotient) => leaves.literalFor(ir.operands(quotient)[1])));
  const { products, aliases } = relate(definitions, safeDivisors);
  const actual = Int32Array.from([...definitions.keys(), ...aliases.map(([leaf]) => leaf)]);

  const point = (signs: 0 | 1) => {
    const residues = new Int32Array(actual.length);
    const at = (literal: Literal) => (literal & signs ? negate(residues[nodeOf(literal)]) : residues[nodeOf(literal)]);
    const drawn = new Map<Literal, number>();
    const reciprocal = (divisor: Literal) => {
      if (!drawn.has(divisor))
        drawn.set(divisor, safeDivisors.has(divisor) ? invert(at(divisor)) : randomResidue(random));
      return drawn.get(divisor) as number;
    };
    definitions.forEach(({ operator, operands: [a, b], value }, leaf) => {
      if (operator === '*' || operator === '/')
        residues[leaf] = multiply(at(a), operator === '*' ? at(b) : reciprocal(b));
      else residues[leaf] = exactResidue(value) ?? randomResidue(random);
    });
    residues.set(
      aliases.map(([, operator, left, right]) => combine(operator, at(left), at(right))),
      definitions.length,
    );
    return residues;
  };
  const tier = Uint8Array.from(actual, (leaf) => (definitions[leaf].operator === 'constant' ? CONSTANT : SCALAR));
  return { actual, algebra: { first: point(1), second: point(0), cancels: false, acyclic: false, tier, products } };
}

function relate(definitions: readonly LeafDefinition[], safeDivisors: ReadonlySet<Literal>) {
  const reciprocals = new Map<Literal, Literal>();
  const signs = new Map<number, Literal>();
  definitions.forEach(({ operator, operands: [a, b] }, leaf) => {
    if (operator === '/' && a === ONE) reciprocals.set(b, literalOf(leaf));
    if (operator === 'sign') signs.set(a, literalOf(leaf));
  });

  const products: Algebra['products'][number][] = [];
  const aliases: Alias[] = [];
  const alias = (short: Literal, left: Literal, right: Literal | undefined) => {
    if (right !== undefined) aliases.push([nodeOf(short), MULTIPLY, left ^ (short & 1), right]);
  };
  definitions.forEach(({ operator, operands: [a, b] }, leaf) => {
    const self = literalOf(leaf);
    if (operator === '+') aliases.push([leaf, ADD, a, b]);
    if (operator === '*') products.push([leaf, a, b]);
    if (operator === '/' && a !== ONE && reciprocals.has(b)) products.push([leaf, a, reciprocals.get(b) as Literal]);
    if (operator === '/' && !safeDivisors.has(b)) alias(a, b, self);
    if (operator === 'abs') alias(self, a, signs.get(a));
    if (operator === 'abs') alias(a, self, signs.get(a));
    if (operator === 'sqrt') alias(a, self, self);
    if (operator === 'sqrt') alias(self, a, reciprocals.get(self));
  });
  return { products, aliases };
}

/**
 * Short binary fractions are exact, so that 0.5 · 2 is 1. Other constants are variables, lest two agree modulo the prime.
 * So is 0, which would make all its multiples alike.
 */
function exactResidue(constant = Number.NaN): number | undefined {
  const scaled = constant * 256;
  return Number.isInteger(scaled) && scaled > 0 && scaled < 2 ** 16 ? multiply(scaled, invert(256)) : undefined;
}
