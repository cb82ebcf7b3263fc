/** The weight of all earlier gains of a choice against its latest. */
const MEMORY = 0.8;
/** Keeps a choice that rules out next to nothing from getting a huge rate. */
const LEAST_RULED_OUT = 0.02;

/**
 * What each choice has done for the bound so far, for each unit of the relaxed solution that it ruled out (Bénichou and
 * others, 1971). A choice that is new is taken to be like the average.
 */
export class PseudoCosts {
  private readonly gains: Float64Array;
  private readonly trials: Float64Array;
  private allGains = 1;
  private allTrials = 1;

  constructor(choices: number) {
    this.gains = new Float64Array(choices);
    this.trials = new Float64Array(choices);
  }

  record(choice: number, support: Float32Array, gain: number): void {
    const rate = gain / ruledOut(choice, support);
    this.gains[choice] = MEMORY * this.gains[choice] + rate;
    this.trials[choice] = MEMORY * this.trials[choice] + 1;
    this.allGains += rate;
    this.allTrials++;
  }

  expected(choice: number, support: Float32Array): number {
    const rate = (this.gains[choice] + this.allGains / this.allTrials) / (this.trials[choice] + 1);
    return rate * ruledOut(choice, support);
  }
}

const ruledOut = (choice: number, support: Float32Array) => support[choice ^ 1] + LEAST_RULED_OUT;
