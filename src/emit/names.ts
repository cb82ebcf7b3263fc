import type { Routine } from '../ir/routine.js';

/** Hands out identifiers that differ from each other and from whatever a language reserves. */
export class Names {
  private readonly taken = new Set<string>();

  constructor(private readonly reserved: RegExp) {}

  /** The wanted name, or the nearest that is safe. */
  claim(wanted: string): string {
    let name = identifier(wanted);
    if (this.reserved.test(name)) name = this.reserved.test(`${name}_`) ? `x_${name}` : `${name}_`;
    while (this.taken.has(name)) name += '_';
    this.taken.add(name);
    return name;
  }
}

/** Keeps to what every target language allows: `p[0]` becomes `p_0`, and `θ` becomes `u3b8`. */
export function identifier(text: string): string {
  const ascii = text.replace(/[^ -~]/gu, (letter) => `u${letter.codePointAt(0)?.toString(16)}`);
  return ascii.replace(/\W+/g, '_').replace(/^_/, 'x_').replace(/_$/, '');
}

/** Matches the words of a list, each of which may be a pattern, and the names that the code of a routine uses. */
export function reserve(words: string, { weights }: Routine): RegExp {
  const own = `t\\d* t\\d+[acv] oja_\\w* OJA_\\w* values jacobian vectors? products? ${weights ? 'weights gradient hessian' : ''}`;
  return new RegExp(`^(${`${own} ${words}`.trim().split(/\s+/).join('|')})$`);
}

/** The temporaries that some code mentions: `t1` for numbers, `t1c` for conditions and `t1v` for vectors. */
export function temporariesIn(lines: readonly string[], suffix: '' | 'c' | 'v'): string[] {
  const pattern = new RegExp(`(?<![\\w."$])t\\d+${suffix}(?= = )`, 'g');
  return [...new Set(lines.flatMap((line) => line.match(pattern) ?? []))];
}
