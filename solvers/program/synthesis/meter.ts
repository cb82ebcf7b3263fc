/** Unwinds a search whose budget or memory has run out. What it had proven until then stays true. */
export class Halt extends Error {
  constructor(readonly ending?: 'memory') {
    super();
  }
}

/** Books the work and the memory of a recursive search. */
export class Meter {
  private bytesLeft: number;

  constructor(
    private readonly search: { spend(iterations: number): boolean },
    megabytes: number,
  ) {
    this.bytesLeft = megabytes * 2 ** 20;
  }

  book(iterations: number, bytes = 0): void {
    this.bytesLeft -= bytes;
    requireRoom(this.bytesLeft >= 0);
    if (!this.search.spend(iterations)) throw new Halt();
  }
}

export function requireRoom(fits: boolean): asserts fits {
  if (!fits) throw new Halt('memory');
}

/** The result, or nothing if the budget or the memory ran out. */
export function unlessHalted<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Halt) return undefined;
    throw error;
  }
}
