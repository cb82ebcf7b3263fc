import { CheckError, quote } from '../../core/errors.js';

/** Sums of thousands of such numbers are still exact. */
export const LARGEST_NUMBER = 2 ** 40;

/** Hands out the lines of a certificate one at a time, and names the line in every complaint. */
export class ProofReader {
  private readonly lines: Iterator<string>;
  private number = 0;
  private ahead: unknown;

  constructor(lines: Iterable<string>) {
    this.lines = lines[Symbol.iterator]();
  }

  /** The next line, whatever it holds, or undefined at the end. */
  read(): unknown {
    const line = this.peek();
    this.ahead = undefined;
    return line;
  }

  /** Takes the next line if it starts with the keyword, and returns the rest of it. */
  accept(keyword: string): unknown[] | undefined {
    const line = this.peek();
    return Array.isArray(line) && line[0] === keyword ? (this.read() as unknown[]).slice(1) : undefined;
  }

  expect(keyword: string): unknown[] {
    return this.accept(keyword) ?? this.fail(`expected ${quote(keyword)}`);
  }

  /** Takes lines for as long as they start with the keyword. */
  *each(keyword: string): Generator<unknown[]> {
    for (let items = this.accept(keyword); items; items = this.accept(keyword)) yield items;
  }

  integer(value: unknown, least = 0, most = LARGEST_NUMBER): number {
    if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return value as number;
    return this.fail(`expected a whole number from ${least} to ${most}, not ${quote(value)}`);
  }

  integers(values: unknown, least = 0, most = LARGEST_NUMBER): number[] {
    return this.list(values).map((value) => this.integer(value, least, most));
  }

  list(value: unknown): unknown[] {
    return Array.isArray(value) ? value : this.fail(`expected a list, not ${quote(value)}`);
  }

  require(holds: unknown, fault: string): asserts holds {
    if (!holds) this.fail(fault);
  }

  fail(fault: string): never {
    throw new CheckError(`the certificate fails at line ${this.number}: ${fault}`);
  }

  private peek(): unknown {
    while (this.ahead === undefined) {
      const { done, value } = this.lines.next();
      if (done) return undefined;
      this.number++;
      try {
        if (value.trim() !== '') this.ahead = JSON.parse(value);
      } catch {
        this.fail('not a line of JSON');
      }
    }
    return this.ahead;
  }
}
