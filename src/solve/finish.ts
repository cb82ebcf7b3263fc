import { type Order, rowMajor, type Task } from '../../solvers/space.js';
import { SPACE } from '../../solvers/spaces.js';
import { costOfScore, type Score } from '../core/cost.js';
import { LIMITS } from '../core/limits.js';
import { OPTIONS, type Settings, type SpaceName } from '../core/options.js';
import { ProgramBuilder } from '../core/program.js';
import { type Claim, type Entry, writeProgram } from '../core/solution.js';
import type { Naming } from '../instance/dag.js';
import type { Found } from './baselines.js';
import type { Reserve } from './job.js';

// After a search, its witness is built, verified and printed. On a large graph that takes a good part of the time limit.

const MS_PER_EDGE = 0.003;
/** A sequence of edges or faces has a step for nearly every statement, and each is written and replayed. */
const MS_PER_STATEMENT: Readonly<Record<SpaceName, number>> = {
  program: 0.002,
  vertex: 0.002,
  edge: 0.003,
  face: 0.005,
};
/** The most of the time limit that is left over for the edges, and for the statements. */
const MOST_FOR_EDGES = 0.3;
const MOST_FOR_STATEMENTS = 0.5;
/** What a row of a solution file takes besides its names, and the most that JSON makes of one character. */
const BYTES_PER_ROW = 20;
const MOST_BYTES_PER_CHARACTER = 6;

/** The part of a solution that spells out its witness. */
export type Spelling = Pick<Claim, 'within' | 'cost' | 'labels' | 'sequence' | 'built' | 'program' | 'jacobian'>;

/** When the search has to end, and how much earlier still if its program is long. */
export function leaveTime(
  started: number,
  edges: number,
  within: SpaceName,
  { time, minimize }: Settings,
): { deadline: number; reserve: Reserve } {
  const allowed = 1000 * time;
  return {
    deadline: started + allowed - Math.min(MOST_FOR_EDGES * allowed, MS_PER_EDGE * edges),
    reserve: {
      count: MS_PER_STATEMENT[within],
      tie: minimize === 'total' ? 0 : MS_PER_STATEMENT[within],
      most: MOST_FOR_STATEMENTS * allowed,
    },
  };
}

/** Whether the statements and entries are too many to finish in their share of the time limit and its second of grace. */
export function isTooLong(score: Score, entries: number, within: SpaceName, { time, minimize }: Settings): boolean {
  const rows = costOfScore(score, minimize).total + entries;
  const allowed = 1000 * ((time === Infinity ? OPTIONS.time.default : time) + 1);
  return rows > Math.min(LIMITS.statements, (MOST_FOR_STATEMENTS * allowed) / MS_PER_STATEMENT[within]);
}

/** The witness with its program, in its own space or, if it is a vertex order, in any other. */
export function spellOut(found: Found, within: SpaceName, task: Task, naming: Naming): Spelling {
  const space = SPACE[within];
  const witness = within === found.space ? found.witness : space.fromOrder(task, found.witness as Order);
  const builder = new ProgramBuilder(task.dag.labels.leaves);
  const { rows, columns, values } = rowMajor(task.dag, space.accumulate(task, witness, builder));
  const { statements, roots } = writeProgram(builder.build(values), naming);
  const jacobian = roots.map((operand, i): Entry => [naming.vertices[rows[i]], naming.vertices[columns[i]], operand]);
  return {
    within,
    // The verifier then checks the search's own count too.
    cost: within === found.space ? costOfScore(found, task.minimize) : builder.cost,
    ...namesAndSteps(within, witness, naming),
    program: statements,
    jacobian,
  };
}

/** A sequence without its program. */
export function spellSequence(found: Found, { minimize }: Task, naming: Naming): Spelling {
  const steps = namesAndSteps(found.space, found.witness, naming);
  return { within: found.space, cost: costOfScore(found, minimize), ...steps, built: false, program: [], jacobian: [] };
}

function namesAndSteps(within: SpaceName, witness: unknown, naming: Naming): Pick<Claim, 'labels' | 'sequence'> {
  const sequence = SPACE[within].sequence?.(witness, naming);
  return { ...(naming.renamed && { labels: naming.renamed }), ...(sequence && { sequence }) };
}

/** Whether the solution could be read again from a file. Long names can make a short program too large for that. */
export function fitsInFile({ sequence = [], program, jacobian }: Spelling, { leaves, renamed }: Naming): boolean {
  const sizeOf = (bytesOf: (part: string | number) => number) => {
    let bytes = renamed ? 2 * BYTES_PER_ROW * leaves.length : 0;
    for (const rows of [sequence, program, jacobian]) {
      for (const row of rows) {
        bytes += BYTES_PER_ROW;
        if (typeof row === 'string') bytes += bytesOf(row);
        else for (const part of row) bytes += bytesOf(part);
      }
    }
    return bytes;
  };
  return (
    sizeOf((part) => MOST_BYTES_PER_CHARACTER * String(part).length) <= LIMITS.fileBytes ||
    sizeOf((part) => Buffer.byteLength(JSON.stringify(part)) - 2) <= LIMITS.fileBytes
  );
}
