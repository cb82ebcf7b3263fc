import type { Budget } from '../../../src/core/budget.js';
import { literalOf, ProgramBuilder } from '../../../src/core/program.js';
import type { ProofSection } from '../../../src/core/proof.js';
import { certifyByTerms } from '../../entries/monotone.js';
import type { Task } from '../../space.js';

/**
 * An elimination never looks at what its labels are, so it makes the same additions if each edge has a variable of its
 * own. It is then a program without subtraction, whose additions the deviations bound. Parallel edges are added first.
 */
export function certifySums(task: Task, budget: Budget, target: number): ProofSection[] {
  const { from, to, labels } = task.dag;
  const parallel = labels.operator.length;
  const roots = new Int32Array(from.length);
  const byEnds = [...from.keys()].sort((a, b) => from[a] - from[b] || to[a] - to[b]);
  for (const [place, edge] of byEnds.entries()) roots[edge] = literalOf(place + 1);
  const dag = { ...task.dag, labels: new ProgramBuilder(from.length + 1).build(roots) };
  const sections = certifyByTerms(
    { ...task, dag, minimize: 'additions', subtraction: false },
    budget,
    target - parallel,
  );
  return sections.map((section) => ({ ...section, rule: 'sums', bound: parallel + section.bound }));
}
