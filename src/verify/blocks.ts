import type { BlockClaim, BlockStatement } from '../core/block-solution.js';
import { CheckError, InputError, quote } from '../core/errors.js';
import { countAt, fieldsAt, listAt, namesAt } from '../core/fields.js';
import type { Entry } from '../core/solution.js';
import type { BlockInstance } from '../instance/blocks.js';
import { checkBlockFaces } from './block-faces.js';
import { checkSchedule } from './block-schedule.js';
import { add, multiply, randomElement } from './field.js';
import { checkBound } from './solution.js';

// Each edge is a random 2 × 2 matrix over a prime field, so factors in the wrong order give another result. Each value
// also knows the vertices between which it runs: they must fit, and they give its size.

type Square = readonly [number, number, number, number];

interface BlockValue {
  readonly from: number;
  readonly to: number;
  readonly matrix: Square;
}

const ZERO: Square = [0, 0, 0, 0];
const IDENTITY: Square = [1, 0, 0, 1];
const randomSquare = (): Square => [randomElement(), randomElement(), randomElement(), randomElement()];
const plus = (a: Square, b: Square): Square => [add(a[0], b[0]), add(a[1], b[1]), add(a[2], b[2]), add(a[3], b[3])];
const times = (a: Square, b: Square): Square => {
  const entry = (row: number, column: number) => add(multiply(a[row], b[column]), multiply(a[row + 1], b[column + 2]));
  return [entry(0, 0), entry(0, 1), entry(2, 0), entry(2, 1)];
};
const differ = (a: Square, b: Square) => a.some((entry, index) => entry !== b[index]);

/**
 * Checks a solution of a block graph, whoever made it, and returns its claim. Throws an `InputError` if it has not the
 * form of one, and a `CheckError` for the first fault.
 */
export function verifyBlocks(instance: BlockInstance, solution: unknown): BlockClaim {
  const claim = parseBlockClaim(solution);
  const edges = instance.models.map(
    (_, e): BlockValue => ({ from: instance.from[e], to: instance.to[e], matrix: randomSquare() }),
  );
  const { values, costs } = evaluate(instance, edges, claim);
  const cost = costs.reduce((sum, one) => sum + one, 0);
  checkBlocks(instance, edges, values, claim.jacobian);
  if (cost > Number.MAX_SAFE_INTEGER)
    throw new InputError('the program costs 2^53 or more, which cannot be counted exactly');
  if (cost !== claim.cost.total)
    throw new CheckError(`miscount: cost.total is ${claim.cost.total}, but the program takes ${cost}`);
  if (claim.within === 'face') checkBlockFaces(instance, claim);
  checkBound(claim.processors === undefined ? cost : checkSchedule(claim, costs), claim);
  return claim;
}

function evaluate(
  { names, sizes, models }: BlockInstance,
  edges: readonly BlockValue[],
  { program, tape = Infinity }: BlockClaim,
) {
  const numbers = new Map(edges.map((_, edge) => [`e${edge}`, edge]));
  const values = new Map(
    [...numbers].filter(([, edge]) => models[edge].given).map(([name, edge]) => [name, edges[edge]]),
  );
  const costs = program.map(() => 0);
  program.forEach(([target, operator, left, right], index) => {
    const fail = (fault: string): never => {
      throw new CheckError(`program[${index}]: ${fault}`);
    };
    const dense = (name: string) =>
      values.get(name) ?? fail(`${quote(name)} is neither an earlier target nor a given edge`);
    const model = (name: string, kind: 'tangent' | 'adjoint') => {
      const edge = numbers.get(name) ?? fail(`${quote(name)} is not an edge`);
      const price = models[edge][kind] ?? fail(`${name} has no ${kind} model`);
      if (kind === 'adjoint' && (models[edge].tape ?? price) > tape)
        fail(`the tape of ${name} exceeds the limit ${tape}`);
      return { ...edges[edge], price };
    };
    const denseOrIdentity = (name: string, at: number) =>
      name === 'I' ? { from: at, to: at, matrix: IDENTITY } : dense(name);
    const span = ({ from, to }: BlockValue) => `from ${quote(names[from])} to ${quote(names[to])}`;
    const misfit = (a: BlockValue, b: BlockValue) =>
      fail(`${quote(left)} runs ${span(a)} and ${quote(right)} ${span(b)}, so they do not fit`);
    const product = (late: BlockValue, early: BlockValue, price: number): BlockValue => {
      if (late.from !== early.to) misfit(late, early);
      costs[index] = price;
      return { from: early.from, to: late.to, matrix: times(late.matrix, early.matrix) };
    };
    const compute = (): BlockValue => {
      if (operator === 'tangent') {
        const late = model(left, operator);
        const early = denseOrIdentity(right, late.from);
        return product(late, early, sizes[early.from] * late.price);
      }
      if (operator === 'adjoint') {
        const early = model(right, operator);
        const late = denseOrIdentity(left, early.to);
        return product(late, early, sizes[late.to] * early.price);
      }
      if (operator !== '*' && operator !== '+') fail(`${quote(operator)} is not an operator`);
      const [a, b] = [dense(left), dense(right)];
      if (operator === '*') return product(a, b, sizes[a.to] * sizes[a.from] * sizes[b.from]);
      if (a.from !== b.from || a.to !== b.to) misfit(a, b);
      return { ...a, matrix: plus(a.matrix, b.matrix) };
    };
    if (target === 'I' || numbers.has(target) || values.has(target)) fail(`the name ${quote(target)} is taken`);
    values.set(target, compute());
  });
  return { values, costs };
}

/** One sweep with a random matrix for each input checks all blocks of an output at once. */
function checkBlocks(
  { names, inputs, outputs }: BlockInstance,
  edges: readonly BlockValue[],
  values: ReadonlyMap<string, BlockValue>,
  jacobian: readonly Entry[],
): void {
  const rows = new Map(outputs.map((output) => [output, new Map<number, Square>()]));
  const isInput = new Set(inputs);
  jacobian.forEach(([output, input, operand], index) => {
    const place = `jacobian[${index}], for ${quote(output)} by ${quote(input)}`;
    const value = values.get(operand);
    if (!value) throw new CheckError(`${place}: ${quote(operand)} is neither a target nor a given edge`);
    const row = rows.get(value.to);
    if (names[value.from] !== input || names[value.to] !== output) {
      throw new CheckError(
        `${place}: ${quote(operand)} runs from ${quote(names[value.from])} to ${quote(names[value.to])}`,
      );
    }
    if (!row || !isInput.has(value.from)) throw new CheckError(`${place}: these are not an output and an input`);
    if (row.has(value.from)) throw new CheckError(`${place}: the block is listed twice`);
    row.set(value.from, value.matrix);
  });

  const inOrder = edges.toSorted((a, b) => a.from - b.from);
  const wrongOutput = (seeded: readonly number[]) => {
    const sums = names.map(() => ZERO);
    for (const input of seeded) sums[input] = randomSquare();
    for (const { from, to, matrix } of inOrder) sums[to] = plus(sums[to], times(matrix, sums[from]));
    const claimed = (row: Map<number, Square>) =>
      [...row].reduce((sum, [input, block]) => plus(sum, times(block, sums[input])), ZERO);
    return [...rows].find(([output, row]) => differ(sums[output], claimed(row)))?.[0];
  };
  if (wrongOutput(inputs) === undefined) return;
  let suspects = inputs;
  while (suspects.length > 1) {
    const half = suspects.slice(0, suspects.length / 2);
    suspects = wrongOutput(half) === undefined ? suspects.slice(half.length) : half;
  }
  const output = wrongOutput(suspects) as number;
  const fault = rows.get(output)?.has(suspects[0]) ? 'wrong' : 'missing';
  throw new CheckError(`the block of ${quote(names[output])} by ${quote(names[suspects[0]])} is ${fault}`);
}

function parseBlockClaim(solution: unknown): BlockClaim {
  const fields = fieldsAt(solution, 'a solution');
  const { format = 1, problem = 'blocks', within = 'program' } = fields;
  if (format !== 1) throw new InputError(`the solution has format ${quote(format)}, not 1`);
  if (problem !== 'blocks') throw new InputError(`the solution is for the problem ${quote(problem)}, not for blocks`);
  if (within !== 'program' && within !== 'face')
    throw new InputError(`within must be program or face, not ${quote(within)}`);
  const rows = (key: string, ...parts: string[]) =>
    listAt(fields[key], key).map((row, index): readonly string[] => {
      const items = namesAt(row, `${key}[${index}]`);
      if (items.length === parts.length) return items;
      throw new InputError(`${key}[${index}] must be [${parts.join(', ')}], not ${quote(row)}`);
    });
  const optional = (key: string) => (fields[key] === undefined ? undefined : countAt(fields[key], key));
  const [cost, processors] = [fieldsAt(fields.cost, 'cost'), optional('processors')];
  const slotAt = (slot: unknown, index: number) => {
    const [processor, start] = listAt(slot, `schedule[${index}]`);
    return [countAt(processor, `schedule[${index}][0]`), countAt(start, `schedule[${index}][1]`)] as const;
  };
  return {
    problem,
    within,
    tape: optional('tape'),
    cost: {
      total: countAt(cost.total, 'cost.total'),
      ...(processors !== undefined && { makespan: countAt(cost.makespan, 'cost.makespan') }),
    },
    processors,
    schedule: processors === undefined ? undefined : listAt(fields.schedule, 'schedule').map(slotAt),
    lowerBound: optional('lowerBound'),
    optimal: fields.optimal === true,
    program: rows('program', 'target', 'operator', 'operand', 'operand') as BlockStatement[],
    jacobian: rows('jacobian', 'output', 'input', 'operand') as Entry[],
  };
}
