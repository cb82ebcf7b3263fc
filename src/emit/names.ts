/** Hands out identifiers that differ from each other and from whatever a language reserves. */
export class Names {
  private readonly taken = new Set<string>();

  constructor(private readonly reserved: RegExp) {}

  /** The wanted name, or the nearest that is safe. */
  claim(wanted: string): string {
    let name = identifier(wanted);
    if (this.reserved.test(name)) name += '_';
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

/** Matches the words of a list, each of which may be a pattern, and the names that all generated code uses. */
export function reserve(words: string): RegExp {
  return new RegExp(`^(t\\d*|values|jacobian|vectors?|products?|${words.trim().split(/\s+/).join('|')})$`);
}
