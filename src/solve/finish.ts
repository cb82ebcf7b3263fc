import { type Order, rowMajor, type Task } from '../../solvers/space.js';
import { SPACE } from '../../solvers/spaces.js';
import { costOfScore, type Score } from '../core/cost.js';
import { InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { OPTIONS, type Settings, type SpaceName } from '../core/options.js';
import { nodeOf, ProgramBuilder } from '../core/program.js';
import { defer, type Rows, rowsOf } from '../core/rows.js';
import { type Claim, type Entry, type Solution, type Statement, spellProgram } from '../core/solution.js';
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
/** No search makes a program so many times shorter at the last moment, so it needs no time to build one. */
const HOPELESS = 2;
/** With names of ordinary length, so many statements and entries still fit in a file that can be read. */
const MOST_ROWS = 5_000_000;
/** What a row of a solution file takes besides its names, and what a target or another number takes at most. */
const BYTES_PER_ROW = 20;
const BYTES_PER_NUMBER = 8;
/** For the counts and the verdict. */
const HEAD_BYTES = 4096;

/** A witness in the user's names. Without `program` and `jacobian`, it is the sequence alone. */
export interface Spelling extends Pick<Claim, 'within' | 'cost' | 'sequence'> {
  readonly program?: Rows<Statement>;
  readonly jacobian?: Rows<Entry>;
  /** At least the bytes that its tables take in a file. */
  readonly bytes: number;
}

/** When the search has to end, and how much earlier still if its program is long. */
export function leaveTime(
  started: number,
  edges: number,
  within: SpaceName,
  settings: Settings,
): { deadline: number; reserve: Reserve } {
  const { time, minimize } = settings;
  const allowed = 1000 * time;
  return {
    deadline: started + allowed - Math.min(MOST_FOR_EDGES * allowed, MS_PER_EDGE * edges),
    reserve: {
      count: MS_PER_STATEMENT[within],
      tie: minimize === 'total' ? 0 : MS_PER_STATEMENT[within],
      most: MOST_FOR_STATEMENTS * allowed,
      hopeless: HOPELESS * longestProgram(within, settings) * MS_PER_STATEMENT[within],
    },
  };
}

/** The most statements and entries that can be finished in their share of the time limit and its second of grace. */
export function longestProgram(within: SpaceName, { time }: Settings): number {
  if (time === Infinity && within === 'program') return MOST_ROWS;
  const allowed = 1000 * ((time === Infinity ? OPTIONS.time.default : time) + 1);
  return Math.min(MOST_ROWS, (MOST_FOR_STATEMENTS * allowed) / MS_PER_STATEMENT[within]);
}

export function isTooLong(score: Score, entries: number, within: SpaceName, settings: Settings): boolean {
  return costOfScore(score, settings.minimize).total + entries > longestProgram(within, settings);
}

/** With its program `within` a space if one is given and a file can hold that, and else as the sequence alone. */
export function spell(found: Found, within: SpaceName | undefined, task: Task, naming: Naming): Spelling {
  // A program is all that there is of its witness.
  const space = found.space === 'program' ? 'program' : within;
  const whole = space && spellOut(found, space, task, naming);
  if (whole && whole.bytes <= LIMITS.fileBytes) return whole;
  const steps = spellSteps(found.space, found.witness, naming);
  if (steps.sequence && steps.bytes <= LIMITS.fileBytes) return { ...steps, cost: costOfScore(found, task.minimize) };
  const limit = LIMITS.fileBytes / 2 ** 20;
  throw new InputError(`the solution would exceed ${limit} MB: use --within vertex, or shorter names`);
}

/** The solution, with the tables of its witness at the end. */
export function withTables(head: Omit<Solution, 'program' | 'jacobian'>, spelling: Spelling, naming: Naming): Solution {
  const { sequence, program, jacobian = [] } = spelling;
  if (naming.aliases.length > 0) defer(head, 'labels', { rows: naming.aliases, kind: 'record' });
  Object.assign(head, sequence && { sequence }, !program && { built: false });
  defer(head, 'program', { rows: program ?? [], kind: 'list' });
  defer(head, 'jacobian', { rows: jacobian, kind: 'list' });
  return head as Solution;
}

/** The witness with its program, in its own space or, if it is a vertex order, in any other. */
function spellOut(found: Found, within: SpaceName, task: Task, naming: Naming): Spelling {
  const space = SPACE[within];
  const witness = within === found.space ? found.witness : space.fromOrder(task, found.witness as Order);
  const builder = new ProgramBuilder(task.dag.labels.leaves);
  const { rows, columns, values } = rowMajor(task.dag, space.accumulate(task, witness, builder));
  const program = builder.build(values);
  const { statements, operand } = spellProgram(program, naming);
  const { vertices, leaves } = naming;
  const steps = spellSteps(within, witness, naming);

  let bytes = steps.bytes + (BYTES_PER_ROW + BYTES_PER_NUMBER) * statements.length + BYTES_PER_ROW * values.length;
  for (const operands of [program.left, program.right, values]) {
    for (let i = 0; i < operands.length; i++) {
      const node = nodeOf(operands[i]);
      bytes += (operands[i] & 1) + (node < leaves.length ? bytesOf(leaves[node]) : BYTES_PER_NUMBER);
    }
  }
  for (let i = 0; i < values.length; i++) bytes += bytesOf(vertices[rows[i]]) + bytesOf(vertices[columns[i]]);
  return {
    ...steps,
    // The verifier then checks the search's own count too.
    cost: within === found.space ? costOfScore(found, task.minimize) : builder.cost,
    program: statements,
    jacobian: rowsOf(values.length, (i): Entry => [vertices[rows[i]], vertices[columns[i]], operand(values[i])]),
    bytes,
  };
}

function spellSteps(within: SpaceName, witness: unknown, naming: Naming): Omit<Spelling, 'cost'> {
  const sequence = SPACE[within].sequence?.(witness, naming);
  let bytes = HEAD_BYTES + (BYTES_PER_ROW + BYTES_PER_NUMBER) * naming.aliases.length;
  for (const step of sequence ?? []) {
    bytes += BYTES_PER_ROW;
    if (typeof step === 'string') bytes += bytesOf(step);
    else for (const part of step) bytes += typeof part === 'string' ? bytesOf(part) : BYTES_PER_NUMBER;
  }
  return { within, sequence, bytes };
}

/** Of a name in JSON, without its quotation marks. */
function bytesOf(name: string): number {
  for (let i = 0; i < name.length; i++) {
    const code = name.charCodeAt(i);
    // Only printable ASCII stands for itself, and of that neither a quotation mark nor a backslash.
    if (code < 32 || code > 126 || code === 34 || code === 92) return Buffer.byteLength(JSON.stringify(name)) - 2;
  }
  return name.length;
}
