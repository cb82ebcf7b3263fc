import type { CertifyOptions, Instance, Verdict } from '../index.js';
import type { Library } from './command.js';
import { interactively } from './interactive.js';
import { emit } from './output.js';

/** Writes the proof and returns the solution that goes with it. Says so if the proof falls short of the search. */
export async function saveCertificate<Solved extends Verdict & { readonly problem: string }>(
  oja: Library,
  instance: Instance,
  found: Solved,
  limits: CertifyOptions,
  file: string,
) {
  // A search that Ctrl-C has ended did not use its time, so its proof gets only as long as it ran.
  const time = found.stopped === 'interrupted' ? process.uptime() : limits.time;
  const { solution, certificate } = await interactively(({ signal, onProgress }) => {
    onProgress?.({ count: found.lowerBound + found.gap, lowerBound: found.lowerBound });
    return oja.certify(instance, found, { ...limits, time, signal });
  });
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
