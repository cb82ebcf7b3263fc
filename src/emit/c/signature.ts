import type { Literal } from '../../core/program.js';
import { CALLS } from '../../ir/operators.js';
import type { Routine } from '../../ir/routine.js';
import type { Keyword, Scalar } from '../../ir/trace.js';
import { listed } from '../dialect.js';
import { identifier, Names, reserve } from '../names.js';

const KEYWORDS = `
  auto break case char const continue default do double else enum extern float for goto if inline int long register
  restrict return short signed sizeof static struct switch typedef union unsigned void volatile while asm typeof bool
  true false alignas alignof constexpr nullptr static_assert thread_local linux unix errno math_errhandling NAN INFINITY
  and and_eq bitand bitor catch char\\d+_t class compl concept const_cast consteval constinit co_await co_return co_yield
  decltype delete dynamic_cast explicit export friend mutable namespace new noexcept not not_eq operator or or_eq private
  protected public reinterpret_cast requires static_cast template this throw try typeid typename using virtual wchar_t xor
  xor_eq typeof_unqual MAXFLOAT HUGE\\w* M_\\w+ FP_\\w+ MATH_\\w+ SNAN\\w* NULL EOF BUFSIZ stdin stdout stderr I complex i386
  count isfinite isnormal signbit (fabs|fmod|${CALLS.join('|')})f?`;

/** What <math.h> declares besides the operators, and what a program calls behind the scenes. */
const LIBRARY = `main exit free (m|c|re)alloc mem(cpy|move|set) [jy][01n] [lt]?gamma erfc? exp(2|10) [fl]d(im|exp) fm(a|ax|in) frexp
  modf nan i?logb scalbl?n? l*r(int|ound) nearbyint next\\w+ rem(ainder|quo) drem copysign sincos significand finite is(inf|nan)`;

/** Whether a function cannot have this name. */
export function isTakenInC(name: string): boolean {
  return new RegExp(`^(${`${KEYWORDS} ${LIBRARY}`.trim().split(/\s+/).join('|')})$`).test(name);
}

export interface CSignature {
  readonly name: string;
  readonly declared: readonly string[];
  /** The names of the parameters. */
  readonly passed: readonly string[];
  /** Keeps the compiler quiet about the parameters that some code does not mention. */
  discard(body: readonly string[]): string[];
  /** The text of each argument of the code. */
  readonly texts: readonly (readonly [Literal, string])[];
  readonly notes: readonly string[];
  /** An array that the file exports. */
  table(key: string, items: readonly number[]): string[];
}

export function signatureOf(routine: Routine, real: string): CSignature {
  const { parameters, scalars, ports, weights, vector } = routine;
  const names = new Names(reserve(KEYWORDS, routine));
  const [declared, passed, notes]: string[][] = [[], [], []];
  const declare = (name: string, declaration: string) => {
    declared.push(declaration);
    passed.push(name);
  };
  const partsOf = parameters.map((): Scalar[] => []);
  for (const scalar of scalars) partsOf[scalar.parameter].push(scalar);

  const texts = parameters.flatMap(({ name: wanted, shape }, index) => {
    const [name, parts] = [names.claim(wanted), partsOf[index]];
    const own = argumentTexts(routine, parts, (i) => (shape === 'number' ? name : `${name}[${i}]`), index);
    declare(name, shape === 'number' ? `${real} ${name}` : `const ${real} ${name}[${parts.length || ''}]`);
    if (parts.some(({ path }) => path.length > 1 || typeof path[0] === 'string'))
      notes.push(`${name} holds ${parts.map((part) => part.name).join(', ')}.`);
    for (const part of parts) {
      const words = wordsOf(part).map((word) => `${codeOf(part, word)} for ${JSON.stringify(word)}`);
      if (words.length > 0) notes.push(`${part.name} is ${words.join(', ')}, and -1 for any other string.`);
    }
    return own;
  });
  if (weights) declare('weights', `const ${real} weights[${weights.length || ''}]`);
  if (vector) {
    declare('count', 'int count');
    declare('vectors', `const ${real} *vectors`);
    notes.push('vectors holds count vectors in a row, and products gets as many.');
  }
  for (const { name, rows = 1, length } of ports) {
    declare(name, `${real} ${name}[${(rows !== 'vectors' && rows * length) || ''}]`);
  }
  const stem = identifier(routine.name);
  return {
    name: `${stem}_${routine.suffix}`,
    ...{ declared, passed, notes },
    discard(body) {
      const words = new Set(
        body.flatMap((line) => (line.startsWith('//') ? [] : (line.match(/\b[A-Za-z]\w*/g) ?? []))),
      );
      return passed.filter((name) => !words.has(name)).map((name) => `(void)${name};`);
    },
    texts: [...texts, ...(weights ?? []).map((weight, i) => [weight, `weights[${i}]`] as const)],
    // In C++ a constant is private to its file unless it has been declared extern.
    table(key, items) {
      const declaration = `const int ${stem}_${key}[${items.length || 1}]`;
      return [`extern ${declaration};`, ...listed(`${declaration} = {`, items.length > 0 ? items : [0], '};'), ''];
    },
  };
}

const wordsOf = ({ cases = [], isFlag }: Scalar) =>
  isFlag ? cases.map(({ keyword }) => keyword).filter((keyword) => typeof keyword === 'string') : [];

/** In C a flag is a number: 0 and 1 for false and true, and the strings after those that are in use. */
function codeOf(scalar: Scalar, word: Keyword): number {
  const hasBooleans = scalar.truth !== undefined || scalar.cases?.some(({ keyword }) => typeof keyword === 'boolean');
  return typeof word === 'string' ? wordsOf(scalar).indexOf(word) + (hasBooleans ? 2 : 0) : Number(word);
}

/** The texts of the numbers and flags of some scalars, given that of each as a number. No argument of C can be missing. */
export function argumentTexts(
  { optionals = [] }: Routine,
  scalars: readonly Scalar[],
  textOf: (index: number) => string,
  parameter?: number,
): (readonly [Literal, string])[] {
  const never = (text: string) => `(${text} < -INFINITY)`;
  const own = scalars.flatMap((scalar, index) => {
    const text = textOf(index);
    const test = (keyword: Keyword) => {
      if (!scalar.isFlag || keyword === null || keyword === undefined) return never(text);
      return keyword === true && wordsOf(scalar).length === 0
        ? `(${text} != 0)`
        : `(${text} == ${codeOf(scalar, keyword)})`;
    };
    return [
      [scalar.literal, text] as const,
      ...(scalar.cases ?? []).map(({ keyword, flag }) => [flag, test(keyword)] as const),
      ...(scalar.truth === undefined ? [] : [[scalar.truth, `((${text} < 0) | (${text} > 0))`] as const]),
    ];
  });
  const holders = optionals.filter((holder) => holder.parameter === (parameter ?? holder.parameter));
  return [...own, ...holders.map(({ flag }) => [flag, scalars.length > 0 ? never(textOf(0)) : '0'] as const)];
}
