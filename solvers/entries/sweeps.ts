import { nodeOf } from '../../src/core/program.js';
import type { Certifier, ProofSection } from '../../src/core/proof.js';
import type { Task } from '../space.js';
import { isPrivate, networkOf, survey, transposed } from './network.js';
import { privateNames } from './substitution.js';
import { forks, mayCancel } from './terms.js';

/** The two quick bounds that take one sweep of each cone, for graphs whose entries are too long to write out. */
export const certifySweeps: Certifier<Task> = ({ dag, subtraction }, budget) => {
  const network = networkOf(dag);
  if (subtraction && mayCancel(network)) return [];
  return [network, transposed(network)].flatMap((side, backwards) => {
    const surveyed = survey(side, budget.portion(1 / (2 - backwards)));
    const along = [...new Set(side.label.map(nodeOf))].filter((leaf) => leaf > 0);
    const section = (count: ProofSection['count'], bound: number, ranking: readonly number[]): ProofSection => ({
      rule: 'sweeps',
      count,
      bound,
      lines: [[backwards ? 'backward' : 'forward', surveyed.cones.map(({ source }) => source), ranking]],
    });
    const sums = section('additions', forks(surveyed), along);
    if (subtraction) return [sums];
    const names = privateNames(surveyed, () => false);
    return [
      sums,
      section(
        'multiplications',
        names,
        along.filter((leaf) => isPrivate(side, leaf)),
      ),
    ];
  });
};
