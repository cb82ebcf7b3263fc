import { InputError, quote } from '../core/errors.js';

const GAP = /\s+|(?:\/\/|#)[^\n\r]*|\/\*.*?\*\//sy;
const WORD = /[A-Z_a-z\x80-\x9f\xa1-\uffff][\w\x80-\x9f\xa1-\uffff]*/y;
const NUMERAL = /-?(?:\.\d+|\d+\.?\d*)/y;
const RUN_ON = /[\w.]/y;
/** Most tokens are told by their first character, which saves trying the patterns. */
const SIGNS = new Set('{}[]=;,');
const IS_PLAIN = Uint8Array.from({ length: 128 }, (_, code) => Number(!/[\s/#]/.test(String.fromCharCode(code))));
const KEYWORD = /^(strict|digraph|graph|subgraph|node|edge)$/i;

/** The words and signs of a DOT text, one at a time. */
export class DotTokens {
  /** Of the token at hand: `a name`, `the end`, a keyword in lower case, or the sign itself. */
  kind = '';
  private value = '';
  private isQuoted = false;
  private start = 0;
  private end = 0;

  constructor(private readonly text: string) {
    this.advance();
  }

  get shown(): string {
    return this.kind === 'the end' ? this.kind : quote(this.text.slice(this.start, this.end));
  }

  takes(kind: string): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: string): void {
    if (!this.takes(kind)) throw this.fault(`expected ${kind === 'a name' ? kind : quote(kind)}, not ${this.shown}`);
  }

  /** Quoted names may be joined by `+`. */
  name(): string {
    let name = '';
    for (let goesOn = true; goesOn; ) {
      const { value, isQuoted } = this;
      this.expect('a name');
      name += value;
      goesOn = isQuoted && this.takes('+');
    }
    return name;
  }

  fault(cause: string): InputError {
    return new InputError(`broken DOT in line ${this.text.slice(0, this.start).split('\n').length}: ${cause}`);
  }

  private advance(): void {
    const { text } = this;
    this.start = this.end;
    for (; ; this.start = this.end) {
      while (text[this.start] === ' ' || text[this.start] === '\n') this.start++;
      if (IS_PLAIN[text.charCodeAt(this.start)] || !this.matches(GAP, this.start)) break;
    }
    const sign = text.charAt(this.start);
    this.kind = 'a name';
    this.isQuoted = sign === '"' || sign === '<';
    if (this.isQuoted) {
      this.value = sign === '"' ? this.quoted() : this.html();
    } else if (SIGNS.has(sign) || text.startsWith('->', this.start)) {
      this.kind = sign === '-' ? '->' : sign;
      this.end = this.start + this.kind.length;
    } else if (this.matches(WORD, this.start)) {
      this.value = text.slice(this.start, this.end);
      if (KEYWORD.test(this.value)) this.kind = this.value.toLowerCase();
    } else if (this.matches(NUMERAL, this.start)) {
      // Of "1a" Graphviz makes two vertices, with only a warning.
      if (this.matches(RUN_ON, this.end)) throw this.fault(`the number in ${this.shown} is badly delimited: quote it`);
      this.value = text.slice(this.start, this.end);
    } else {
      this.end = this.start + (sign === '-' ? 2 : 1);
      this.kind = text.slice(this.start, this.end) || 'the end';
    }
  }

  private matches(pattern: RegExp, position: number): boolean {
    pattern.lastIndex = position;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  /** Only an escaped quotation mark and an escaped line end are the language's. Other backslashes stay in the text. */
  private quoted(): string {
    const { text, start } = this;
    let at = start + 1;
    let hasEscapes = false;
    for (; at < text.length && text[at] !== '"'; at++) {
      if (text[at] === '\\') [at, hasEscapes] = [at + 1, true];
    }
    if (at >= text.length) throw this.fault('a quotation mark is not closed');
    this.end = at + 1;
    const inner = text.slice(start + 1, at);
    return hasEscapes ? inner.replace(/(\\\\)|\\(")|\\\r?\n/g, '$1$2') : inner;
  }

  private html(): string {
    const { text, start } = this;
    for (let at = start, depth = 0; at < text.length; at++) {
      if (text[at] === '<') depth++;
      if (text[at] !== '>' || --depth > 0) continue;
      this.end = at + 1;
      return text.slice(start + 1, at);
    }
    throw this.fault('a "<" is not closed');
  }
}
