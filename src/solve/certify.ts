import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { now } from '../core/budget.js';
import { InputError } from '../core/errors.js';
import { countAt } from '../core/fields.js';
import { resolveSettings, type Settings } from '../core/options.js';
import type { ProofLine } from '../core/proof.js';
import { type Solution, type Verdict, verdictOf } from '../core/solution.js';
import { compile } from '../instance/dag.js';
import type { Instance } from '../instance/instance.js';
import { checkCertificate, claimedBound, headerFor } from '../verify/certificate/check.js';
import { blockTask } from './blocks.js';
import { builtPath } from './built.js';
import { patternOf, sideNames } from './combinatorial.js';
import { type ProofJob, runProofJob, type WrittenProof } from './proof-job.js';

export interface CertifyOptions extends Partial<Pick<Settings, 'time' | 'iterations' | 'memory'>> {
  /** Ends the writing with the bound proven so far. With it, the work stays off the calling thread. */
  readonly signal?: AbortSignal;
}

export interface Certified<Solved> {
  /** It claims just what the certificate proves. If that is less than the search found, `uncertifiedBound` keeps that. */
  readonly solution: Solved & { readonly uncertifiedBound?: number };
  /** The lines of the certificate, without their line ends. They have been checked. */
  readonly certificate: readonly string[];
}

/** The checker knows fewer tricks than the search, so a proof may take so many times its iterations. */
const EXTRA_WORK = 4;
/** Even the shortest run gets this much to certify its quick bound. */
const LEAST = { seconds: 1, iterations: 1_000_000 };

/** Proves the lower bound of a solution again, this time in writing, within limits of its own. */
export async function certify<Solved extends Verdict & { readonly problem: string }>(
  instance: Instance,
  solution: Solved,
  options: CertifyOptions = {},
): Promise<Certified<Solved>> {
  if ('processors' in solution) throw new InputError('a makespan cannot be certified: leave out --processors');
  const settings = resolveSettings(options);
  const { preamble, ...problem } = pose(instance, solution as Verdict as Solution, settings);
  const { uncertifiedBound = 0, ...given } = solution as Certified<Solved>['solution'];
  const count = countAt(solution.lowerBound, 'lowerBound') + countAt(solution.gap, 'gap');
  const target = Math.max(uncertifiedBound, claimedBound(solution, count));
  const job: ProofJob = {
    ...problem,
    target,
    deadline: now() + 1000 * Math.max(LEAST.seconds, settings.time),
    iterations: Math.max(LEAST.iterations, EXTRA_WORK * settings.iterations),
  };
  const { bound, lines } = await (options.signal ? runOnThread(job, options.signal) : runProofJob(job));
  const opening = [{ ...headerFor(instance, solution), bound }, ...preamble].map((line) => JSON.stringify(line));
  const certificate = [...opening, ...lines, '["end"]'];
  checkCertificate(instance, solution, certificate);
  return {
    solution: { ...withBound(given as Solved, bound), ...(bound < target && { uncertifiedBound: target }) },
    certificate,
  };
}

/** The task of the certifiers, and the lines that tell the checker how they number things. */
function pose(
  instance: Instance,
  { problem, minimize, within, subtraction = false, tape }: Solution & Pick<Settings, 'tape'>,
  { memory, engine }: Settings,
): Pick<ProofJob, 'within'> & { task: object; preamble: ProofLine[] } {
  if (instance.kind === 'blocks') {
    return { within: 'blocks', task: blockTask(instance, { within, tape, memory }), preamble: [] };
  }
  if (instance.kind !== 'graph') {
    const task = { ...patternOf(instance), names: sideNames(instance), memory };
    return { within: instance.kind, task, preamble: [] };
  }
  const { dag, naming } = compile(instance, problem);
  const task = { dag, minimize, subtraction, refill: true, memory, engine };
  return { within, task, preamble: [['vertices', ...naming.vertices]] };
}

async function runOnThread(job: ProofJob, signal: AbortSignal): Promise<WrittenProof> {
  const interrupt = new Int32Array(new SharedArrayBuffer(4));
  // The signal may be the one that ended the search, whose bound is still owed a proof.
  const deadline = signal.aborted ? now() + 1000 * LEAST.seconds : job.deadline;
  const stop = () => Atomics.store(interrupt, 0, 1);
  signal.addEventListener('abort', stop);
  const workerData = { ...job, deadline, interrupt };
  const worker = new Worker(builtPath('src/solve/proof-worker.js'), { workerData, execArgv: [] });
  try {
    return (await once(worker, 'message'))[0];
  } finally {
    signal.removeEventListener('abort', stop);
    void worker.terminate();
  }
}

function withBound<Solved extends Verdict>(solution: Solved, bound: number): Solved {
  const { lowerBound, gap, decision, stopped } = solution;
  const verdict = verdictOf(lowerBound + gap, bound, decision?.atMost);
  const unproven =
    stopped === 'proven' ? !verdict.optimal : stopped === 'decided' && verdict.decision?.answer === 'unknown';
  return {
    ...solution,
    ...verdict,
    ...('withoutRefill' in solution && { withoutRefill: { lowerBound: bound, optimal: verdict.optimal } }),
    ...(unproven && { stopped: 'finished' }),
  };
}
