import type { BlockClaim } from '../core/block-solution.js';
import { CheckError, quote } from '../core/errors.js';
import { forEachRow, listRows } from '../core/rows.js';
import type { BlockInstance } from '../instance/blocks.js';

/** A node of the dual graph, and those between the same two vertices. */
interface DualBlock {
  readonly from: number;
  readonly to: number;
  readonly before: Set<DualBlock>;
  readonly after: Set<DualBlock>;
  readonly parallel: Set<DualBlock>;
  isDense: boolean;
}

/**
 * Checks that a correct block program is a face elimination: each product takes an arc out of the dual graph, and the
 * sums are those of dense nodes with the same neighbours, made as soon as there are any.
 */
export function checkBlockFaces({ names, from, to, models }: BlockInstance, claim: BlockClaim): void {
  const byEnds = new Map<number, Set<DualBlock>>();
  const insert = (
    tail: number,
    head: number,
    before: Iterable<DualBlock>,
    after: Iterable<DualBlock>,
    isDense = true,
  ) => {
    const parallel = byEnds.get(tail * names.length + head) ?? new Set();
    const node: DualBlock = { from: tail, to: head, before: new Set(before), after: new Set(after), parallel, isDense };
    byEnds.set(tail * names.length + head, parallel.add(node));
    for (const previous of node.before) previous.after.add(node);
    for (const next of node.after) next.before.add(node);
    return node;
  };
  const remove = (node: DualBlock) => {
    node.parallel.delete(node);
    for (const previous of node.before) previous.after.delete(node);
    for (const next of node.after) next.before.delete(node);
  };

  const nodes = new Map<string, DualBlock>();
  const arriving = names.map((): DualBlock[] => []);
  for (const edge of [...models.keys()].sort((a, b) => from[a] - from[b])) {
    const node = insert(from[edge], to[edge], arriving[from[edge]], [], models[edge].given === true);
    arriving[to[edge]].push(node);
    nodes.set(`e${edge}`, node);
  }
  const live = (name: string, place: string) => {
    const node = nodes.get(name) as DualBlock;
    if (!node.parallel.has(node)) throw new CheckError(`${place}: ${quote(name)} has left the dual graph`);
    return node;
  };

  let changed = [...nodes.values()];
  forEachRow(listRows(claim, 'program'), ([target, operator, left, right], index) => {
    const place = `program[${index}] is no step of a face elimination`;
    if (operator !== '+') {
      if (
        changed.some((node) => node.parallel.has(node) && [...node.parallel].some((other) => areTwins(node, other)))
      ) {
        throw new CheckError(`${place}: two nodes with the same neighbours must be added first`);
      }
      changed = [];
    }
    const [late, early = late] = [left, right].filter((name) => name !== 'I').map((name) => live(name, place));
    let result = late;
    if (operator === '+') {
      if (!areTwins(late, early)) throw new CheckError(`${place}: the two nodes have different neighbours`);
      result = insert(late.from, late.to, late.before, late.after);
      remove(late);
      remove(early);
    } else if (early !== late) {
      if (!early.after.delete(late)) throw new CheckError(`${place}: no arc joins the two nodes any more`);
      late.before.delete(early);
      result = insert(early.from, late.to, early.before, late.after);
      if (early.after.size === 0) remove(early);
      if (late.before.size === 0) remove(late);
    }
    result.isDense = true;
    nodes.set(target, result);
    changed.push(late, early, result);
  });
  for (const [index, [, , operand]] of claim.jacobian.entries()) live(operand, `jacobian[${index}]`);
}

function areTwins(a: DualBlock, b: DualBlock): boolean {
  const equal = (some: Set<DualBlock>, others: Set<DualBlock>) =>
    some.size === others.size && [...some].every((node) => others.has(node));
  return a !== b && a.isDense && b.isDense && equal(a.before, b.before) && equal(a.after, b.after);
}
