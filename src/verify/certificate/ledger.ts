import type { ProofReader } from './reader.js';

/**
 * Bounds products by prices. Every term is bracketed in some way, and splits of different types take different products.
 * The certificate gives each piece of a term a worth, and a split is charged what the piece is worth beyond its two
 * parts. So the splits of any bracketing are charged at least the worth of the term. If no type is charged more than
 * `scale` in all, there are at least as many products as the terms are worth in units of `scale`.
 */
export class Ledger {
  private readonly charged = new Map<unknown, number>();
  private worth = 0n;

  constructor(
    private readonly scale: number,
    private readonly proof: ProofReader,
  ) {}

  /** A split without a type is free, and can bear no charge. */
  charge(type: unknown, whole: number, left: number, right: number): void {
    const amount = whole - left - right;
    if (amount <= 0) return;
    const sum = (this.charged.get(type) ?? 0) + amount;
    if (type === undefined || sum > this.scale) this.proof.fail('a product is charged more than it costs');
    this.charged.set(type, sum);
  }

  addTerm(worth: number): void {
    this.worth += BigInt(worth);
  }

  get products(): number {
    const scale = BigInt(this.scale);
    return Number((this.worth + scale - 1n) / scale);
  }
}

/** Opens a ledger if the next line gives its scale. */
export function openLedger(proof: ProofReader): Ledger | undefined {
  const line = proof.accept('scale');
  return line && new Ledger(proof.integer(line[0], 1), proof);
}
