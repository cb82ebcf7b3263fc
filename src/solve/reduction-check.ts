import { REDUCTIONS, type Reduction, reduce } from '../../reductions/index.js';
import { InputError } from '../core/errors.js';
import type { Objective, Settings } from '../core/options.js';
import type { Claim } from '../core/solution.js';
import type { Witness } from '../core/witness.js';
import type { Instance } from '../instance/instance.js';
import type { Controls } from './runner.js';
import { solve } from './solve.js';

/** The limits hold for each side. */
export type ReductionCheckOptions = Controls &
  Partial<Pick<Settings, 'minimize' | 'time' | 'iterations' | 'memory' | 'seed' | 'threads'>>;

export interface CheckedSide {
  readonly count: number;
  readonly lowerBound: number;
  readonly optimal: boolean;
  /** The count of this side's witness once it is mapped to the other side and verified there. */
  readonly mapped: number;
}

export interface ReductionCheck extends Pick<Reduction, 'name' | 'variant' | 'offset'> {
  readonly minimize: Objective;
  readonly source: CheckedSide;
  readonly target: CheckedSide;
  /** `unproven`: nothing contradicts the reduction, but a side was not solved exactly within the limits. */
  readonly outcome: 'confirmed' | 'unproven' | 'refuted';
}

interface SolvedSide {
  readonly solution: Witness | Claim;
  readonly lowerBound: number;
}

/** Solves both sides exactly, neither knowing of the other, and maps each witness across. */
export async function checkReduction(
  reduction: Reduction,
  options: ReductionCheckOptions = {},
): Promise<ReductionCheck> {
  const { name, variant, offset } = reduction;
  const { problem, objectives } = REDUCTIONS[name];
  const { minimize = objectives[0] } = options;
  if (!objectives.some((objective) => objective === minimize)) {
    throw new InputError(`${name} holds for --minimize ${objectives.join(' or ')}, not ${minimize}`);
  }
  const exactly = async (instance: Instance): Promise<SolvedSide> => {
    const method = instance.kind === 'graph' ? 'branch-and-bound' : 'auto';
    const solution = await solve(instance, { ...options, problem, minimize, within: 'program', method });
    return { solution: solution as Witness | Claim, lowerBound: solution.lowerBound };
  };
  const sideOf = ({ solution, lowerBound }: SolvedSide, map: Reduction['forward']): CheckedSide => {
    const [count, mapped] = [solution, map(solution)].map((one) => ('cost' in one ? one.cost[minimize] : one.size));
    return { count, lowerBound, optimal: count === lowerBound, mapped };
  };

  const solvedSource = reduction.sides ? await solveOperands(reduction, exactly) : await exactly(reduction.source);
  const source = sideOf(solvedSource, reduction.forward);
  const target = sideOf(await exactly(reduction.instance), reduction.back);
  const holds = (from: CheckedSide, to: CheckedSide, shift: number) =>
    to.lowerBound <= from.mapped && from.mapped <= from.count + shift;
  const isConsistent = holds(source, target, offset) && holds(target, source, -offset);
  const outcome = !isConsistent ? 'refuted' : source.optimal && target.optimal ? 'confirmed' : 'unproven';
  return { name, variant, offset, minimize, source, target, outcome };
}

/** The program solver cannot be told to keep given multiplications, so it gets a graph whose entries are their operands. */
async function solveOperands(
  fixed: Reduction,
  exactly: (instance: Instance) => Promise<SolvedSide>,
): Promise<SolvedSide> {
  const operands = reduce('ensemble-soja1', fixed.instance);
  const { solution, lowerBound } = await exactly(operands.instance);
  return { solution: fixed.back(operands.back(solution)), lowerBound: lowerBound - fixed.offset };
}
