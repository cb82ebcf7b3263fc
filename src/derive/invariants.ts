// A function often takes vectors to another frame by a constant matrix, and then forms a norm, a dot product or a
// determinant. Multiplied out, most of those terms cancel: det(A B) is det(A) times a constant. The search never lets
// terms cancel, so it would carry every second partial through the matrix twice. This pass finds such values, and
// gives them the short polynomial as the formula for their derivatives. The values themselves stay as they are written.
import { type Literal, ONE } from '../core/program.js';
import { Copier } from '../ir/copy.js';
import type { Ir } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';

/** A larger polynomial is not followed further, so that the pass takes linear time. */
const LARGEST = { terms: 24, degree: 4 };
/** A coefficient is zero if it is so small beside its parts, since their own rounding leaves as much. */
const ROUNDING = 8 * Number.EPSILON;
/** Coefficients stay between this and its reciprocal, so that the formula has about the range of the source. */
const LARGEST_COEFFICIENT = 2 ** 40;

interface Term {
  /** In ascending order. */
  readonly factors: readonly Literal[];
  readonly coefficient: number;
  /** The sum of the sizes of all that went into the coefficient. */
  readonly size: number;
}

interface MultipliedOut {
  readonly terms: readonly Term[];
  /** The source's products of two variables that it stands for. */
  readonly products: ReadonlySet<Literal>;
}

/** Rewrites the roots. A value gets a formula if terms cancel in it, and what is left takes no more products. */
export function withInvariants(ir: Ir, roots: readonly Literal[]): Literal[] {
  const expanded = new Map<Literal, MultipliedOut>();
  const expansionOf = (x: Literal): MultipliedOut => {
    const constant = ir.numberAt(x & ~1);
    const coefficient = constant ?? 1;
    const { terms, products } = expanded.get(x & ~1) ?? {
      terms: [{ factors: constant === undefined ? [x & ~1] : [], coefficient, size: coefficient }],
      products: new Set(),
    };
    return { terms: x & 1 ? terms.map((term) => ({ ...term, coefficient: -term.coefficient })) : terms, products };
  };

  const formulas = new Map<Literal, readonly Term[]>();
  for (const operation of ir.live(roots)) {
    const [opcode, operands] = [ir.opcode(operation), ir.operands(operation)];
    if (opcode !== '+' && opcode !== '*') continue;
    // Multiplying out starts at a constant factor. A plain difference is kept whole, and so keeps its accuracy.
    const hasConstant = operands.some((x) => ir.numberAt(x) !== undefined);
    if (hasConstant ? opcode === '+' : !operands.some((x) => expanded.has(x & ~1))) continue;
    const [left, right] = operands.map(expansionOf);
    if (opcode === '*' && left.terms.length * right.terms.length > LARGEST.terms) continue;
    const all = collected(opcode === '+' ? [...left.terms, ...right.terms] : multiplied(left.terms, right.terms));
    const terms = all.filter(({ coefficient, size }) => !(Math.abs(coefficient) <= ROUNDING * size));
    const products = new Set([...left.products, ...right.products]);
    if (opcode === '*' && !hasConstant) products.add(operation);
    if (Math.max(terms.length, products.size) > LARGEST.terms || !all.every(isInRange)) continue;
    expanded.set(operation, { terms, products });
    if (terms.length < all.length && products.size > 0 && productsIn(terms) <= products.size)
      formulas.set(operation, terms);
  }
  if (formulas.size === 0) return [...roots];

  const copier = new Copier(ir, ir, (operator, operands, original, { source }) => {
    const terms = source === ir && formulas.get(original);
    if (!terms) return undefined;
    const moved = terms.map((term) => ({ ...term, factors: term.factors.map((x) => copier.at(x)) }));
    ir.exact = false;
    const formula = formulaOf(ir, moved);
    ir.exact = true;
    return ir.apply('like', ir.apply(operator, ...operands), formula);
  });
  // What the first pass has left unfolded, it has left for a reason.
  ir.exact = true;
  const copies = copier.copy(roots);
  ir.exact = false;
  return copies;
}

const isInRange = ({ factors, size }: Term) =>
  factors.length <= LARGEST.degree && size < LARGEST_COEFFICIENT && size > 1 / LARGEST_COEFFICIENT;

function multiplied(left: readonly Term[], right: readonly Term[]): Term[] {
  return left.flatMap((a) =>
    right.map((b) => ({
      factors: [...a.factors, ...b.factors].sort((x, y) => x - y),
      coefficient: a.coefficient * b.coefficient,
      size: a.size * b.size,
    })),
  );
}

function collected(terms: readonly Term[]): Term[] {
  const byFactors = new Map<string, Term>();
  for (const term of terms) {
    const key = term.factors.join();
    const { coefficient = 0, size = 0 } = byFactors.get(key) ?? {};
    byFactors.set(key, { ...term, coefficient: coefficient + term.coefficient, size: size + term.size });
  }
  return [...byFactors.values()];
}

/** One step of Horner's rule: the first factor of the first term, what it multiplies, and the terms without it. */
function divided(terms: readonly Term[]): { factor: Literal; quotient: Term[]; rest: Term[] } {
  const [factor] = terms[0].factors;
  const quotient = terms
    .filter(({ factors }) => factors.includes(factor))
    .map((term) => ({ ...term, factors: term.factors.toSpliced(term.factors.indexOf(factor), 1) }));
  return { factor, quotient, rest: terms.filter(({ factors }) => !factors.includes(factor)) };
}

const isVariable = ({ factors }: Term) => factors.length > 0;

function productsIn(terms: readonly Term[]): number {
  const variable = terms.filter(isVariable);
  if (variable.length === 0) return 0;
  const { quotient, rest } = divided(variable);
  return Number(quotient.some(isVariable)) + productsIn(quotient) + productsIn(rest);
}

/** Coefficients that differ by rounding alone are made equal, and the first is taken out of all. */
function formulaOf(ir: Ir, terms: readonly Term[]): Literal {
  if (terms.length === 0) return ZERO;
  const scale = Math.abs(terms[0].coefficient);
  const constantOf = ({ coefficient, size }: Term) =>
    Math.abs(Math.abs(coefficient) - scale) <= ROUNDING * size
      ? ONE ^ Number(coefficient < 0)
      : ir.constant(coefficient / scale);
  const horner = (part: readonly Term[]): Literal => {
    const constant = part.find((term) => !isVariable(term));
    const variable = part.filter(isVariable);
    const offset = constant ? constantOf(constant) : ZERO;
    if (variable.length === 0) return offset;
    const { factor, quotient, rest } = divided(variable);
    return ir.add(ir.add(ir.multiply(factor, horner(quotient)), horner(rest)), offset);
  };
  return ir.multiply(ir.constant(scale), horner(terms));
}
