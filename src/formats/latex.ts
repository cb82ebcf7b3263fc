// Users' text for LaTeX, in plain ASCII that needs no package, so that every engine and font encoding sets it.

const WORDS = new Map([
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
  ['"', '\\texttt{\\char34}'],
  ['`', '\\`{}'],
  ['–', '{--}'],
  ['—', '{---}'],
  ['…', '\\dots{}'],
  ['’', "'"],
  ...pairs('ß ss æ ae Æ AE œ oe Œ OE ø o Ø O ł l Ł L ı i').map(([sign, name]) => [sign, `\\${name}{}`] as const),
]);

const MATH = new Map([
  ...pairs('− - ο o ² ^2 ³ ^3 ¹ ^1 ° ^\\circ'),
  ...Array.from('₀₁₂₃₄₅₆₇₈₉', (sign, digit) => [sign, `_${digit}`] as const),
  ...pairs('Α A Β B Ε E Ζ Z Η H Ι I Κ K Μ M Ν N Ο O Ρ P Τ T Χ X'),
  ...pairs(
    `α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa λ lambda μ mu
    µ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ varphi ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta
    Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega ∂ partial ∇ nabla × times ÷ div · cdot ± pm
    → rightarrow ← leftarrow ≤ leq ≥ geq ≈ approx ∞ infty ∪ cup ℓ ell`,
  ).map(([sign, name]) => [sign, `\\${name}`] as const),
]);

/** The combining marks, each with the command that sets it. */
const ACCENTS = new Map(
  pairs('\u0300 ` \u0301 \' \u0302 ^ \u0303 ~ \u0304 = \u0306 u \u0307 . \u0308 " \u030a r \u030b H \u030c v \u0327 c'),
);

/** A character that LaTeX's own fonts lack is shown by its number, as in [U+4E2D]. */
export function latexText(text: string): string {
  return (
    text
      .replace(/\s+/g, ' ')
      .normalize('NFD')
      .replace(/\P{M}\p{M}+|[^ -~]|[\\~^"`<>|#$%&_{}]/gu, latexSign)
      // Two hyphens would become a dash, and a line break before the text would take [ or * for its argument.
      .replace(/(?<!\{-?)-(?=-)|^[[*]/g, '{$&}')
  );
}

/** The same, with each word that is a letter and an index set as mathematics: x1 is x₁. */
export function latexNames(text: string): string {
  const word = (written: string) => {
    const [, sign, letter, index] = /^([-∂]?)(\p{L}|alpha|beta)(?:_?(\d+(?:_\d+)*))?$/u.exec(written) ?? [];
    const symbol = /^[a-z]+$/i.test(letter ?? '') ? letter.replace(/^\w\w/, '\\$&') : MATH.get(letter);
    if (symbol === undefined) return /^-\d/.test(written) ? `$-$${latexText(written.slice(1))}` : latexText(written);
    return `$${sign.replace('∂', '\\partial ')}${symbol}${index ? `_{${index.replaceAll('_', ',')}}` : ''}$`;
  };
  return text.replace(/\s+/g, ' ').replace(/[^ ()]+/g, word);
}

function latexSign(cluster: string): string {
  const [base, ...marks] = cluster;
  const unknown = (sign: string) => `{[U+${sign.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]}`;
  const plain = /[ -~]/.test(base) ? base.replace(/[#$%&_{}]/, '\\$&') : unknown(base);
  const letter = MATH.has(base) ? `\\ensuremath{${MATH.get(base)}}` : (WORDS.get(base) ?? plain);
  const accented = (under: string, mark: string) =>
    ACCENTS.has(mark) && /[a-z]/i.test(base) ? `\\${ACCENTS.get(mark)}{${under}}` : under + unknown(mark);
  return marks.reduce(accented, letter);
}

function pairs(text: string): (readonly [string, string])[] {
  return Array.from(text.matchAll(/(\S+) (\S+)/g), ([, first, second]) => [first, second]);
}
