import { ADD, type Literal, MULTIPLY, ONE } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import { NONE } from '../../support/value-table.js';
import { type Circuit, VACANT } from './circuit.js';

// The laws of a commutative ring as Metropolis moves. Each move opens one operand of a node and computes the node in
// another way. A piece that the circuit already holds is free, and an operand that nothing else uses is saved.

const LEVEL_BITS = 12;
/** Quantiles of the exponential distribution: times the temperature, the rise in cost that a move may bring. */
const EXPONENTIAL = Float64Array.from({ length: 2 ** LEVEL_BITS }, (_, i) => -Math.log((i + 0.5) / 2 ** LEVEL_BITS));

/** Tries one move at each of the nodes from `begin` up to `end`. */
export function sweep(circuit: Circuit, random: Random, temperature: number, begin: number, end: number): void {
  const { operator, left, right } = circuit;
  for (let node = begin; node < end; node++) {
    const outer = operator[node];
    if (outer === VACANT || circuit.size + 2 > circuit.capacity) continue;
    const bits = random.bits();
    let opened = bits & 1 ? left[node] : right[node];
    if (operator[opened >> 1] > MULTIPLY) opened ^= left[node] ^ right[node];
    const inner = operator[opened >> 1];
    if (inner > MULTIPLY) continue;

    const sign = opened & 1;
    const a = (bits & 2 ? left[opened >> 1] : right[opened >> 1]) ^ sign;
    const b = (bits & 2 ? right[opened >> 1] : left[opened >> 1]) ^ (inner === ADD ? sign : 0);
    const c = opened ^ left[node] ^ right[node];
    const allowance = temperature * EXPONENTIAL[bits >>> (32 - LEVEL_BITS)] + saving(circuit, opened);
    if (inner === outer) reassociate(circuit, node, a, b, c, allowance);
    else if (outer === MULTIPLY) distribute(circuit, node, a, b, c, allowance);
    else if (!factor(circuit, node, a, b, c, allowance)) factor(circuit, node, b, a, c, allowance);
  }
}

function saving(circuit: Circuit, operand: Literal): number {
  return circuit.uses[operand >> 1] === 1 ? circuit.priceOf(operand >> 1) : 0;
}

/** (a ∘ b) ∘ c → a ∘ (b ∘ c) */
function reassociate(circuit: Circuit, node: number, a: Literal, b: Literal, c: Literal, allowance: number): void {
  const operator = circuit.operator[node];
  const found = circuit.values.find(operator, b, c);
  if (found === NONE ? circuit.price(operator, b, c) > allowance : circuit.mayLoop(found, node)) return;
  const piece = circuit.obtain(operator, b, c, found);
  circuit.redefine(node, operator, a, piece);
  circuit.release(piece);
}

/** (a + b) · c → a · c + b · c */
function distribute(circuit: Circuit, node: number, a: Literal, b: Literal, c: Literal, allowance: number): void {
  let rise = circuit.price(ADD, 2 * node, c) - circuit.priceOf(node);
  const foundFirst = circuit.values.find(MULTIPLY, a, c);
  if (foundFirst === NONE) rise += circuit.price(MULTIPLY, a, c);
  if (rise > allowance) return;
  const foundSecond = circuit.values.find(MULTIPLY, b, c);
  if (foundSecond === NONE) rise += circuit.price(MULTIPLY, b, c);
  if (rise > allowance || circuit.mayLoop(foundFirst, node) || circuit.mayLoop(foundSecond, node)) return;
  const first = circuit.obtain(MULTIPLY, a, c, foundFirst);
  // Looked up again, because it may equal the first.
  const second = circuit.obtain(MULTIPLY, b, c);
  circuit.redefine(node, ADD, first, second);
  circuit.release(first);
  circuit.release(second);
}

/** a · b + term → a · (b + c), if the term is a · c or a itself. */
function factor(circuit: Circuit, node: number, a: Literal, b: Literal, term: Literal, allowance: number): boolean {
  const c = cofactor(circuit, term, a);
  if (c === NONE) return false;
  const found = circuit.values.find(ADD, b, c);
  let rise = circuit.price(MULTIPLY, 2 * node, a) - circuit.priceOf(node) - saving(circuit, term);
  if (found === NONE) rise += circuit.price(ADD, b, c);
  if (rise > allowance || circuit.mayLoop(found, node)) return false;
  const sum = circuit.obtain(ADD, b, c, found);
  circuit.redefine(node, MULTIPLY, a, sum);
  circuit.release(sum);
  return true;
}

function cofactor({ operator, left, right }: Circuit, term: Literal, divisor: Literal): Literal {
  const node = term >> 1;
  const sign = (term ^ divisor) & 1;
  if (node === divisor >> 1) return ONE ^ sign;
  if (operator[node] !== MULTIPLY) return NONE;
  if (left[node] >> 1 === divisor >> 1) return right[node] ^ (left[node] & 1) ^ sign;
  return right[node] >> 1 === divisor >> 1 ? left[node] ^ (right[node] & 1) ^ sign : NONE;
}
