import { ADD, isUnit, type Literal, MULTIPLY } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import { invertAll, multiply, subtract } from '../../support/modular.js';
import { NONE } from '../../support/value-table.js';
import { type Circuit, VACANT } from './circuit.js';

// Resubstitution, as in logic synthesis: compute a node from any two values that are there already, however they were
// derived. For each candidate operand the fingerprints tell the other one, so a node takes one pass over the candidates.

/** Tries `count` nodes in a row from a random place, each against the `window` nodes around them. */
export function resubstitute(circuit: Circuit, random: Random, count: number, window: number): void {
  const { leaves, top, operator, values } = circuit;
  const begin = leaves + random.below(Math.max(1, top - leaves - count + 1));
  const low = Math.max(0, Math.min(begin - (window >> 1), top - window));
  const residues = Int32Array.from({ length: Math.min(window, top) }, (_, i) => values.first[2 * (low + i)]);
  const inverses = invertAll(residues);

  for (let node = begin; node < Math.min(top, begin + count); node++) {
    if (operator[node] === VACANT) continue;
    const value = values.first[2 * node];
    for (let step = 0, i = random.below(residues.length); step < residues.length; step++, i++) {
      if (i === residues.length) i = 0;
      const operand = 2 * (low + i);
      if (operator[low + i] === VACANT) continue;
      if (
        adopt(circuit, node, MULTIPLY, operand, values.guess(multiply(value, inverses[i]))) ||
        adopt(circuit, node, ADD, operand, values.guess(subtract(value, residues[i]))) ||
        adopt(circuit, node, ADD, operand ^ 1, values.guess(subtract(value, values.first[operand ^ 1])))
      ) {
        break;
      }
    }
  }
}

function adopt(circuit: Circuit, node: number, operator: number, left: Literal, right: Literal): boolean {
  if (right === NONE || (operator === MULTIPLY && (isUnit(left) || isUnit(right)))) return false;
  const isNew = left >> 1 !== circuit.left[node] >> 1 && left >> 1 !== circuit.right[node] >> 1;
  if (!isNew || circuit.values.find(operator, left, right) !== 2 * node) return false;
  if (circuit.mayLoop(left, node) || circuit.mayLoop(right, node)) return false;
  circuit.redefine(node, operator, left, right);
  return true;
}
