import { facesOfSteps } from '../../solvers/elimination/face/space.js';
import { facesOfEdges } from '../../solvers/elimination/face/steps.js';
import { BACK, FRONT } from '../../solvers/elimination/graph/steps.js';
import type { Accumulation } from '../../solvers/program/space.js';
import { costIn, type Order, rowMajor, type Task } from '../../solvers/space.js';
import { SPACE } from '../../solvers/spaces.js';
import { scoreOf } from '../core/cost.js';
import { CheckError, InputError, quote } from '../core/errors.js';
import { type Settings, SPACES, type SpaceName } from '../core/options.js';
import { ADD, type Literal, literalOf, MULTIPLY, ProgramBuilder } from '../core/program.js';
import type { Claim, EdgeStep, FaceStep } from '../core/solution.js';
import { compile, type Naming } from '../instance/dag.js';
import type { GraphInstance } from '../instance/graph.js';
import { parseLabel } from '../instance/label.js';
import { parseClaim } from '../verify/claim.js';
import { verifySolution } from '../verify/solution.js';
import type { Found } from './baselines.js';
import { resolveOrder } from './order.js';

// A warm start: a stored solution is turned back into a witness. Its bound and its method count for nothing.

/** Verifies a stored solution. Its settings hold where the options are silent. */
export function readStart(instance: GraphInstance, stored: unknown, options: Partial<Settings>) {
  const claim = verifiedStart(instance, stored);
  const { problem = claim.problem, minimize = claim.minimize, within = claim.within } = options;
  const { subtraction = claim.subtraction, refill = !claim.withoutRefill } = options;
  const conflicts = {
    [`--within ${within}`]: SPACES.indexOf(within) > SPACES.indexOf(claim.within),
    [`--problem ${problem}`]: claim.within === 'program' && problem !== claim.problem,
    '--no-subtraction': claim.subtraction && !subtraction,
    '--no-refill': !refill && !claim.withoutRefill && claim.within !== 'vertex' && within !== 'program',
  };
  const conflict = Object.keys(conflicts).find((option) => conflicts[option]);
  if (conflict) throw new InputError(`the start, a solution within ${claim.within}, may not hold under ${conflict}`);
  return { claim, settings: { problem, minimize, within, subtraction, refill } };
}

function verifiedStart(instance: GraphInstance, stored: unknown): Claim {
  try {
    const claim = parseClaim(stored);
    verifySolution(instance, claim);
    return claim;
  } catch (error) {
    if (!(error instanceof CheckError || error instanceof InputError)) throw error;
    throw new InputError(`the start does not solve this graph: ${error.message}`);
  }
}

/** The witness of a verified solution, or of a vertex order by name, with its score in the task. */
export function witnessOf(
  start: Claim | Pick<Claim, 'within' | 'sequence'>,
  instance: GraphInstance,
  task: Task,
  naming: Naming,
): Found {
  const numberOf = numbering(naming);
  const read = {
    vertex: () => resolveOrder(start.sequence, instance, task.dag, naming),
    edge: () =>
      Int32Array.from(
        (start.sequence as EdgeStep[]).flatMap(([side, from, to]) => [
          side === 'front' ? FRONT : BACK,
          numberOf(from),
          numberOf(to),
        ]),
      ),
    face: () => facesOfSteps(start.sequence as FaceStep[], naming),
    program: () => accumulationOf(start as Claim, instance),
  };
  return scored(start.within, read[start.within](), task);
}

/** The same accumulation as a witness of a space that holds it. */
export function liftedTo(within: SpaceName, found: Found, task: Task): Found {
  const { space, witness } = found;
  if (space === within) return found;
  if (space === 'vertex') return scored(within, SPACE[within].fromOrder(task, witness as Order), task);
  if (within === 'face') return scored(within, facesOfEdges(task, witness as Int32Array), task);
  const builder = new ProgramBuilder(task.dag.labels.leaves);
  const { rows, columns, values } = rowMajor(task.dag, SPACE[space].accumulate(task, witness, builder));
  return scored(within, { rows, columns, program: builder.build(values) }, task);
}

function scored(space: SpaceName, witness: unknown, task: Task): Found {
  return { space, witness, ...scoreOf(costIn(SPACE[space], task, witness), task.minimize) };
}

function numbering({ vertices }: Naming): (name: string) => number {
  const numbers = new Map(vertices.map((name, vertex) => [name, vertex]));
  return (name) => numbers.get(String(name)) ?? offPath(name);
}

function accumulationOf({ problem, labels = {}, program, jacobian }: Claim, instance: GraphInstance): Accumulation {
  const { naming } = compile(instance, problem);
  const leaves = new Map(naming.leaves.map((name, leaf) => [name, literalOf(leaf)]));
  const values = new Map(leaves);
  const literalIn = (known: ReadonlyMap<string, Literal>, operand: string | number) => {
    const { name, negative } = parseLabel(operand);
    return (known.get(name) ?? offPath(name)) ^ Number(negative);
  };
  // Whoever made the solution may have given the edges other names than we do.
  const ourNames = new Map(naming.aliases.slice(0, Infinity).map(([name, edge]) => [edge, name]));
  for (const [name, edge] of Object.entries(labels)) {
    const ours = ourNames.get(edge) ?? instance.labels[edge] ?? '';
    if (leaves.has(parseLabel(ours).name)) values.set(name, literalIn(leaves, ours));
  }
  const builder = new ProgramBuilder(naming.leaves.length);
  for (const [target, operator, left, right] of program) {
    const second = literalIn(values, right) ^ Number(operator === '-');
    values.set(target, builder.apply(operator === '*' ? MULTIPLY : ADD, literalIn(values, left), second));
  }
  const numberOf = numbering(naming);
  const [rows, columns] = [0, 1].map((end) => Int32Array.from(jacobian, (entry) => numberOf(entry[end])));
  return { rows, columns, program: builder.build(jacobian.map(([, , operand]) => literalIn(values, operand))) };
}

function offPath(name: string): never {
  throw new InputError(`the start uses ${quote(name)}, which lies on no path from an input to an output`);
}
