// The test that the watched values are finite. They go into one sum, three at a time as a * b + c, which takes two
// instructions. An infinity or a NaN among them spoils the sum.
import type { Literal } from '../core/program.js';
import type { Dialect } from './dialect.js';

/** The sum for numbers, and that for vectors. */
export const [TEST, VECTOR_TEST] = ['oja_test', 'oja_tests'];
const TERMS = 3;

export class FiniteTest {
  private readonly waiting = new Map<Literal, string>();

  /** `write` gets each statement, with the values that it is done with. */
  constructor(
    private readonly dialect: Dialect,
    private readonly sum: string,
    private readonly write: (statement: string, tested: Literal[]) => void,
  ) {}

  add(value: Literal, text: string): void {
    if (this.waiting.set(value, text).size === TERMS) this.flush();
  }

  holds(value: Literal): boolean {
    return this.waiting.has(value);
  }

  flush(): void {
    const { dialect, sum, waiting } = this;
    if (waiting.size === 0) return;
    const [tested, terms] = [[...waiting.keys()], [...waiting.values()]];
    waiting.clear();
    if (terms.length > 1 && !dialect.isNarrow) terms.splice(0, 2, `${terms[0]} * ${terms[1]}`);
    this.write(dialect.assign(sum, `${sum} + ${terms.length > 1 ? `(${terms.join(' + ')})` : terms[0]}`), tested);
  }
}
