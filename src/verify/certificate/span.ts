/** The product of two residues is exact in a double. */
export const MODULUS = 67_108_859;

/** The entries of a vector, as pairs of a place and a whole number. Those with one place add up. */
type Sparse = Iterable<readonly [place: number, value: number]>;

/** Counts independent vectors. What is independent modulo a prime is independent over the rationals too. */
export class Span {
  /** Each by its highest place. */
  private readonly basis = new Map<number, Map<number, number>>();

  get rank(): number {
    return this.basis.size;
  }

  add(vector: Sparse): void {
    const rest = new Map<number, number>();
    addMultiple(rest, 1, vector);
    while (rest.size > 0) {
      let highest = -Infinity;
      for (const place of rest.keys()) highest = Math.max(highest, place);
      const lead = rest.get(highest) as number;
      const known = this.basis.get(highest);
      if (!known) return void this.basis.set(highest, addMultiple(new Map(), inverse(lead), rest));
      addMultiple(rest, -lead, known);
    }
  }
}

function addMultiple(sum: Map<number, number>, factor: number, vector: Sparse): Map<number, number> {
  for (const [place, value] of vector) {
    const next = ((sum.get(place) ?? 0) + factor * (value % MODULUS)) % MODULUS;
    if (next === 0) sum.delete(place);
    else sum.set(place, next);
  }
  return sum;
}

/** By Fermat's little theorem. */
function inverse(value: number): number {
  let result = 1;
  for (let power = value, exponent = MODULUS - 2; exponent > 0; exponent >>= 1, power = (power * power) % MODULUS) {
    if (exponent & 1) result = (result * power) % MODULUS;
  }
  return result;
}
