/** A computation that can pause. It yields the iterations since the last pause. */
export type Pausable<Result = void> = Generator<number, Result>;

/** Takes steps for as long as the condition holds, and leaves the rest for later. */
export function* follow(steps: Pausable, goesOn: (spent: number) => boolean): Pausable {
  for (let spent = 0; goesOn(spent); ) {
    const { done, value } = steps.next();
    if (done) return;
    spent += value;
    yield value;
  }
}
