import { ADD, isUnit, type Literal, MULTIPLY } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import { combine } from '../../support/modular.js';
import { NONE } from '../../support/value-table.js';
import { type Circuit, VACANT } from './circuit.js';
import { PairTable } from './pairs.js';
import { drawPool } from './pool.js';

// Redefinition: compute a node from up to four values that are there already, however they were derived. It needs no law
// of algebra, so it finds what no short chain of rewrites does, such as the cross product in the derivative of a rotation.
// Resubstitution does the same from two values, and so can afford a far larger pool.

/** The iterations that it takes to enter a pair in the table, to pass over one, to visit a node and to weigh a match. */
const FILL_WORK = 1 / 90;
const SCAN_WORK = 1 / 140;
const NODE_WORK = 25;
const MATCH_WORK = 1;
/** How far below a value its share of the work is traced. Deeper sees larger gains, and takes twice as long a level. */
const SHARE_DEPTH = 6;
/** The values that a node may be made from. A larger pool finds more, and takes time as the square of its size. */
const POOL = 200;
/** The nodes that share a pool. More of them spread the cost of its table, and fit the pool less well. */
const BATCH = 60;
/** The price of a · b ± c · d. A node that saves less is spared the pass over all products. */
const LONGEST = 3;

/** A value that is there, or one operation on two that are. */
type Piece = Literal | { readonly operator: number; readonly left: Literal; readonly right: Literal };

interface Definition {
  readonly operator: number;
  readonly pieces: readonly [Piece, Piece];
}

/** Goes round the nodes of a circuit, a batch at a time. */
export class Redefiner {
  private readonly pairs: PairTable;
  private next = 0;
  private foresight = 0;

  constructor(
    private readonly circuit: Circuit,
    private readonly random: Random,
  ) {
    this.pairs = new PairTable(circuit.values.first, Math.min(POOL, circuit.leaves + circuit.capacity));
  }

  /**
   * Redefines the next batch of nodes, and returns the iterations that it took. A computation that several nodes use dies
   * only when the last has left it. `foresight` is the weight of a node's share in such work beside that of its own work,
   * and a high one makes them leave one by one, at a loss.
   */
  step(temperature: number, foresight: number): number {
    const { circuit, pairs, random } = this;
    const begin = this.next < circuit.leaves || this.next >= circuit.top ? circuit.leaves : this.next;
    this.next = Math.min(circuit.top, begin + (circuit.top <= POOL ? POOL : BATCH));
    this.foresight = foresight;
    pairs.fill(drawPool(circuit, begin, this.next, POOL, random));
    let work = pairs.size * FILL_WORK;
    for (let node = begin; node < this.next; node++) {
      if (circuit.operator[node] !== VACANT && circuit.size + 2 <= circuit.capacity)
        work += this.redefine(node, temperature);
    }
    return work;
  }

  /** Adopts the cheapest other definition that the temperature allows. */
  private redefine(node: number, temperature: number): number {
    const { circuit, pairs, random } = this;
    const [left, right] = [circuit.left[node], circuit.right[node]];
    this.reference(left, -1);
    this.reference(right, -1);
    const present = this.priceOf(node, { operator: circuit.operator[node], pieces: [left, right] });
    const limit = present - temperature * Math.log(random.fraction());
    const found: { definition: Definition; price: number }[] = [];
    let work = NODE_WORK + (limit < LONGEST ? 0 : pairs.products * SCAN_WORK);
    pairs.match(circuit.values.first[2 * node], limit >= LONGEST, (operator, first, second) => {
      if (!this.isUsable(first, node) || !this.isUsable(second, node) || !this.gives(node, operator, first, second))
        return;
      const definition: Definition = { operator, pieces: [this.pieceOf(first), this.pieceOf(second)] };
      if (definition.pieces.some((piece) => piece === left || piece === right)) return;
      const price = this.priceOf(node, definition);
      if (price <= limit) found.push({ definition, price: price + temperature * random.fraction() });
      work += MATCH_WORK;
    });
    this.reference(left, 1);
    this.reference(right, 1);
    found.sort((a, b) => a.price - b.price).some(({ definition }) => this.adopt(node, definition));
    return work;
  }

  private isUsable(pair: Literal, target: number): boolean {
    const { operator } = this.circuit;
    const left = this.pairs.left[pair >> 1] >> 1;
    const right = this.pairs.right[pair >> 1] >> 1;
    return left !== target && right !== target && operator[left] !== VACANT && operator[right] !== VACANT;
  }

  /** Checks both residues, as the nodes of the pool may have been replaced since it was drawn. */
  private gives(node: number, operator: number, first: Literal, second: Literal): boolean {
    const { values } = this.circuit;
    const holdsAt = (residues: Int32Array) =>
      residues[2 * node] === combine(operator, this.residueOf(first, residues), this.residueOf(second, residues));
    return holdsAt(values.second) && holdsAt(values.first);
  }

  private residueOf(pair: Literal, residues: Int32Array): number {
    return combine(this.pairs.operatorOf(pair >> 1), residues[this.leftOf(pair)], residues[this.rightOf(pair)]);
  }

  private leftOf(pair: Literal): Literal {
    return this.pairs.left[pair >> 1] ^ (pair & 1);
  }

  private rightOf(pair: Literal): Literal {
    return this.pairs.right[pair >> 1] ^ (this.pairs.operatorOf(pair >> 1) === ADD ? pair & 1 : 0);
  }

  private pieceOf(pair: Literal): Piece {
    const piece = { operator: this.pairs.operatorOf(pair >> 1), left: this.leftOf(pair), right: this.rightOf(pair) };
    const known = this.circuit.values.find(piece.operator, piece.left, piece.right);
    return known === NONE ? piece : known;
  }

  /** What a definition adds to a circuit in which the node holds nothing. */
  private priceOf(node: number, { operator, pieces }: Definition): number {
    const { circuit, foresight } = this;
    const operands = operandsOf(pieces);
    if (operands.some((operand) => operand >> 1 === node)) return Infinity;
    let own = circuit.price(operator, 2 * node, 2 * node);
    for (const piece of pieces)
      if (typeof piece !== 'number') own += circuit.price(piece.operator, piece.left, piece.right);
    let shared = own;
    for (const operand of operands) own += this.reference(operand, 1);
    for (const operand of operands) shared += this.shareOf(operand >> 1, SHARE_DEPTH);
    for (const operand of operands) this.reference(operand, -1);
    return (own + foresight * shared) / (1 + foresight);
  }

  /** Each use of a node bears an equal share of its price and of its operands' shares (area flow). */
  private shareOf(node: number, depth: number): number {
    const { circuit } = this;
    if (node < circuit.leaves || depth === 0) return 0;
    const below = this.shareOf(circuit.left[node] >> 1, depth - 1) + this.shareOf(circuit.right[node] >> 1, depth - 1);
    return (circuit.priceOf(node) + below) / circuit.uses[node];
  }

  /** Adds or takes a use, and returns the price of all that comes to life or dies by it. Nothing is removed. */
  private reference(literal: Literal, change: 1 | -1): number {
    const { circuit } = this;
    const { uses, left, right } = circuit;
    let price = 0;
    for (const pending = [literal >> 1]; pending.length > 0; ) {
      const node = pending.pop() as number;
      uses[node] += change;
      if (uses[node] !== Math.max(0, change)) continue;
      price += circuit.priceOf(node);
      pending.push(left[node] >> 1, right[node] >> 1);
    }
    return price;
  }

  private adopt(node: number, definition: Definition): boolean {
    const { circuit } = this;
    const { operator, pieces } = definition;
    if (operator === MULTIPLY && pieces.some((piece) => typeof piece === 'number' && isUnit(piece))) return false;
    if (operandsOf(pieces).some((operand) => circuit.mayLoop(operand, node, Infinity))) return false;
    const [first, second] = pieces.map((piece) =>
      typeof piece === 'number' ? circuit.hold(piece) : circuit.obtain(piece.operator, piece.left, piece.right),
    );
    circuit.redefine(node, operator, first, second);
    circuit.release(first);
    circuit.release(second);
    return true;
  }
}

const operandsOf = (pieces: readonly Piece[]): Literal[] =>
  pieces.flatMap((piece) => (typeof piece === 'number' ? piece : [piece.left, piece.right]));
