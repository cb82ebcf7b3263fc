import { ADD, type Literal, type Program } from '../../../src/core/program.js';
import { DisjointSets } from '../../support/disjoint-sets.js';
import { type Circuit, VACANT } from './circuit.js';

// Partition crossover, after Whitley, Hains and Howe's operator for tours. The values that two programs both compute cut
// their differences into regions, and each region can be taken from either. A reheated program is better than its parent
// in a few places and worse in others, so this keeps gains that a comparison of the totals would throw away.

const OWN = 1;
const DONATED = 2;
const COMMON = OWN | DONATED;

/**
 * Takes every region in which the donor is no dearer and has no `barred` statement. The circuit must have room for both
 * programs.
 */
export function crossover(circuit: Circuit, donor: Program, barred?: Uint8Array): void {
  const { leaves } = circuit;
  const origin = new Uint8Array(circuit.top + donor.operator.length);
  const region = new DisjointSets(origin.length);
  /** What taking the donor's side saves: for each node at first, then for each region. */
  const gain = new Float64Array(origin.length);
  for (let node = leaves; node < circuit.top; node++) {
    if (circuit.operator[node] === VACANT) continue;
    origin[node] = OWN;
    gain[node] = circuit.priceOf(node);
  }

  circuit.borrow(donor, (literals) => {
    const resultOf = (statement: number) => literals[2 * (leaves + statement)];
    const statements: number[] = [];
    for (let i = 0; i < donor.operator.length; i++) {
      const node = resultOf(i) >> 1;
      if (node < leaves || origin[node] & DONATED) continue;
      origin[node] |= DONATED;
      gain[node] -= circuit.price(donor.operator[i], literals[donor.left[i]], literals[donor.right[i]]);
      if (barred?.[i]) gain[node] = -Infinity;
      statements.push(i);
    }

    const tie = (node: number, operand: Literal) => {
      if (origin[operand >> 1] !== OWN && origin[operand >> 1] !== DONATED) return;
      const joining = region.find(node);
      if (region.unite(joining, operand >> 1)) gain[region.find(joining)] += gain[joining];
    };
    for (let node = leaves; node < circuit.top; node++) {
      if (!(origin[node] & OWN)) continue;
      tie(node, circuit.left[node]);
      tie(node, circuit.right[node]);
    }
    for (const i of statements) {
      tie(resultOf(i) >> 1, literals[donor.left[i]]);
      tie(resultOf(i) >> 1, literals[donor.right[i]]);
    }

    for (const i of statements) {
      const node = resultOf(i) >> 1;
      if (origin[node] !== COMMON || gain[region.find(node)] < 0) continue;
      const sign = resultOf(i) & 1;
      const left = literals[donor.left[i]] ^ sign;
      const right = literals[donor.right[i]] ^ (donor.operator[i] === ADD ? sign : 0);
      const isSame = left === circuit.left[node] && right === circuit.right[node];
      if (isSame || circuit.mayLoop(left, node) || circuit.mayLoop(right, node)) continue;
      circuit.redefine(node, donor.operator[i], left, right);
    }
  });
}
