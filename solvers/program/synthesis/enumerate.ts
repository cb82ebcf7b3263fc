// The shortest program with subtraction, from the labels up. Any value may be of use when terms can cancel, so all are
// tried. Each entry takes a statement, which is best made as soon as it can be; the search is over the few others.
// Values are residues at one random point. Every program is also a program on those residues, so a failure is a proof
// whatever collides, and only a success has to be checked.
import {
  ADD,
  type Literal,
  literalOf,
  MULTIPLY,
  nodeOf,
  type Program,
  ProgramBuilder,
} from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import { add, magnitude, multiply, negate, randomResidue, subtract } from '../../support/modular.js';
import type { Meter } from './meter.js';
import { cancelled, keyOf, type Monomials, negated, type Polynomial, sorted } from './polynomial.js';

/** The iterations for a pair of values, whose results are offered as options or only looked up among the entries. */
const WORK = { offering: 0.4, looking: 0.06 };

interface Combination {
  readonly operator: number;
  readonly left: Literal;
  readonly right: Literal;
  readonly value: number;
}

/** A program of at most `length` statements for the entries, if there is one. */
export function enumerate(
  entries: readonly Polynomial[],
  length: number,
  monomials: Monomials,
  meter: Meter,
  random: Random,
): Program | undefined {
  for (;;) {
    const point = Array.from({ length: monomials.leaves }, (_, leaf) => (leaf === 0 ? 1 : randomResidue(random)));
    const valueAt = (term: number) =>
      monomials.variables(term).reduce((value, leaf) => multiply(value, point[leaf]), term & 1 ? negate(1) : 1);
    const wanted = entries.map((entry) => entry.reduce((sum, term) => add(sum, valueAt(term)), 0));
    const statements = new Enumeration(point, wanted, meter).find(length);
    if (!statements) return undefined;
    const program = checked(statements, entries, monomials);
    if (program) return program;
  }
}

class Enumeration {
  /** The value of each leaf and of each statement. */
  private readonly values: number[];
  private readonly statements: Combination[] = [];
  /** Whether each entry is computed yet, by magnitude. */
  private readonly computed = new Map<number, boolean>();
  private missing = 0;
  /** The other values that one more statement could give, in the order in which that became possible. */
  private readonly options: Combination[] = [];
  private readonly offered: Set<number>;

  constructor(
    leaves: readonly number[],
    wanted: readonly number[],
    private readonly meter: Meter,
  ) {
    this.values = [...leaves];
    this.offered = new Set(leaves.map(magnitude)).add(0);
    for (const value of wanted.map(magnitude)) if (!this.offered.has(value)) this.computed.set(value, false);
    this.missing = this.computed.size;
  }

  find(length: number): readonly Combination[] | undefined {
    const spare = length - this.missing;
    this.combineFrom(0, true);
    return spare >= 0 && this.extend(spare, 0) ? this.statements : undefined;
  }

  /** Takes options in ascending order, which every program can be rearranged to do. */
  private extend(spare: number, first: number): boolean {
    if (this.missing === 0 || spare === 0) return this.missing === 0;
    const [known, offered] = [this.values.length, this.options.length];
    for (let next = first; next < offered; next++) {
      this.perform(this.options[next]);
      this.combineFrom(known, spare > 1);
      if (this.extend(spare - 1, next + 1)) return true;
      while (this.values.length > known) this.undo();
      while (this.options.length > offered) this.offered.delete(magnitude((this.options.pop() as Combination).value));
    }
    return false;
  }

  /** Combines each value from `first` on with all before it. Entries that turn up are performed and combined in turn. */
  private combineFrom(first: number, offer: boolean): void {
    const { values } = this;
    for (let a = first; a < values.length; a++) {
      this.meter.book((offer ? WORK.offering : WORK.looking) * (a + 1));
      for (let b = 0; b <= a; b++) {
        this.consider(MULTIPLY, literalOf(a), literalOf(b), multiply(values[a], values[b]), offer);
        this.consider(ADD, literalOf(a), literalOf(b), add(values[a], values[b]), offer);
        this.consider(ADD, literalOf(a), literalOf(b) ^ 1, subtract(values[a], values[b]), offer);
      }
    }
  }

  private consider(operator: number, left: Literal, right: Literal, value: number, offer: boolean): void {
    const key = magnitude(value);
    const computed = this.computed.get(key);
    if (computed === false) {
      this.computed.set(key, true);
      this.missing--;
      this.perform({ operator, left, right, value });
    } else if (offer && computed === undefined && !this.offered.has(key)) {
      this.offered.add(key);
      this.options.push({ operator, left, right, value });
    }
  }

  private perform(statement: Combination): void {
    this.statements.push(statement);
    this.values.push(statement.value);
  }

  private undo(): void {
    this.statements.pop();
    const key = magnitude(this.values.pop() as number);
    if (!this.computed.has(key)) return;
    this.computed.set(key, false);
    this.missing++;
  }
}

/** The statements as a program, if they compute the entries as polynomials too. */
function checked(
  statements: readonly Combination[],
  entries: readonly Polynomial[],
  monomials: Monomials,
): Program | undefined {
  const builder = new ProgramBuilder(monomials.leaves);
  const nodes = Array.from(
    { length: monomials.leaves },
    (_, leaf): Polynomial => [monomials.termOf(leaf ? [leaf] : [])],
  );
  const polynomial = (literal: Literal) => (literal & 1 ? negated(nodes[nodeOf(literal)]) : nodes[nodeOf(literal)]);
  for (const { operator, left, right } of statements) {
    const [f, g] = [polynomial(left), polynomial(right)];
    nodes.push(cancelled(operator === ADD ? sorted([...f, ...g]) : monomials.product(f, g)));
    builder.apply(operator, left, right);
  }
  const keys = nodes.flatMap((f) => [keyOf(f), keyOf(negated(f))]);
  const roots = entries.map((entry) => keys.indexOf(keyOf(entry)));
  return roots.includes(-1) ? undefined : builder.build(roots);
}
