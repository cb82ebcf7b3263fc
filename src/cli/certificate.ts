import type { Certified, Verdict } from '../index.js';
import { emit } from './output.js';

/** Saves the proof and returns the solution that goes with it. Says so if the proof falls short of the search. */
export async function saveCertificate<Solved extends Verdict>(certified: Certified<Solved>, file: string) {
  const { solution, certificate } = certified;
  await emit(
    certificate.map((line) => `${line}\n`),
    file,
  );
  if (solution.uncertifiedBound !== undefined) {
    console.error(
      `oja: the search's lower bound of ${solution.uncertifiedBound} could not be certified with the checker's rules ` +
        `within the limits. The certificate proves ${solution.lowerBound}, and the solution claims no more.`,
    );
  }
  return solution;
}
