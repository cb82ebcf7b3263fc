import {
  ADD,
  type Literal,
  literalOf,
  MULTIPLY,
  nodeOf,
  type Program,
  ProgramBuilder,
} from '../../../src/core/program.js';
import type { Search } from '../../../src/core/search.js';
import { greedyEnsemble, searchEnsemble, type Unions } from '../../combinatorial/ensemble/index.js';
import { submit, type Task } from '../../space.js';
import { ascending, type Pattern } from '../../support/pattern.js';
import { startProgram } from '../anneal/anneal.js';
import { type Accumulation, programSpace } from '../space.js';

// Rewriting changes one statement at a time, so it is slow to find what many long sums have in common. Here each sum is
// written out as the set of its terms, and the solver for Ensemble Computation builds all those sets with the fewest
// unions, each of which is an addition. The same is then done for products and their factors. Only the order and the
// grouping of the terms change, so every value that is read stays as it was.

/** An operand with more terms than this stays one term, which keeps the sets small. */
const MOST_TERMS = 48;
/** The search is worth its time only if the greedy grouping is within this factor of the present one. */
const PROMISING = 1.1;
/** Rewriting does as well unless the sets, built apart, take so many operations each and so many for each element. */
const OVERLAP = { perSet: 3, perElement: 2 };
/** What an engine gets: a share of what is left, and at most so many iterations times the square of the operations. */
const ENGINE = { share: 0.7, cap: 30 };

export async function regroup(task: Task, search: Search<Accumulation>): Promise<void> {
  const counted = { total: [ADD, MULTIPLY], additions: [ADD], multiplications: [MULTIPLY] }[task.minimize];
  for (const operator of counted) {
    const accumulation = startProgram(task, search);
    const { program } = accumulation;
    const present = program.operator.filter((kind) => kind === operator).length;
    const groups = flatten(program, operator);
    const { pattern, atoms } = asEnsemble(groups);
    const apart = pattern.rows.reduce((sum, row) => sum + row.length - 1, 0);
    const areLongAndOverlap = apart >= OVERLAP.perSet * groups.size && apart >= OVERLAP.perElement * pattern.width;
    if (!search.spend(apart) || apart === 0 || !areLongAndOverlap) continue;

    for (const engine of [greedyEnsemble, searchEnsemble]) {
      const found = search.fork<Unions>(ENGINE.share, ENGINE.cap * present ** 2);
      await engine(pattern, found);
      const unions = found.incumbent.best?.witness;
      if (!unions || unions.left.length > PROMISING * present) break;
      submit(programSpace, task, search, {
        ...accumulation,
        program: rebuild(program, operator, groups, atoms, unions),
      });
    }
  }
}

/** A node is the sum or product of its `terms`, negated if `sign` is 1. With the sign apart, x and −x get the same set. */
interface FlatNode {
  readonly sign: number;
  readonly terms: readonly Literal[];
}

/** Writes out the nodes of one operator that are roots, or operands of the other operator. The rest are only steps. */
function flatten(
  { leaves, operator: operators, left, right, roots }: Program,
  operator: number,
): Map<number, FlatNode> {
  const flat = new Map<number, readonly Literal[]>();
  const read = new Set(Array.from(roots, nodeOf));
  const open = (operand: Literal): readonly Literal[] => {
    const terms = flat.get(nodeOf(operand));
    if (terms && terms.length <= MOST_TERMS)
      return terms.map((term, i) => (operator === ADD || i === 0 ? term ^ (operand & 1) : term));
    read.add(nodeOf(operand));
    return [operand];
  };
  operators.forEach((kind, i) => {
    if (kind === operator) flat.set(leaves + i, [...open(left[i]), ...open(right[i])]);
    else read.add(nodeOf(left[i])).add(nodeOf(right[i]));
  });

  const groups = new Map<number, FlatNode>();
  for (const [node, terms] of flat) {
    if (!read.has(node)) continue;
    const sign = (operator === ADD ? Math.min(...terms) : terms.reduce((a, b) => a ^ b)) & 1;
    groups.set(node, { sign, terms: terms.map((term) => (operator === ADD ? term ^ sign : term & ~1)) });
  }
  return groups;
}

/** A set holds an element once, so the second x in x + x is another element. `atoms` has the literal of each. */
function asEnsemble(groups: ReadonlyMap<number, FlatNode>): { pattern: Pattern; atoms: Literal[] } {
  const atoms: Literal[] = [];
  const elements = new Map<number, number>();
  const rows = Array.from(groups.values(), ({ terms }) => {
    const sorted = terms.toSorted(ascending);
    const row = sorted.map((term, i) => {
      const key = term * 2 * MOST_TERMS + i - sorted.indexOf(term);
      if (!elements.has(key)) elements.set(key, atoms.push(term) - 1);
      return elements.get(key) as number;
    });
    return row.sort(ascending);
  });
  return { pattern: { width: atoms.length, rows }, atoms };
}

/** Each union is written where the first node that needs it stood. All its terms are that node's, so they come earlier. */
function rebuild(
  program: Program,
  operator: number,
  groups: ReadonlyMap<number, FlatNode>,
  atoms: readonly Literal[],
  unions: Unions,
): Program {
  const { leaves, left, right } = program;
  const builder = new ProgramBuilder(leaves);
  const built = Array.from({ length: leaves }, (_, leaf) => literalOf(leaf));
  const moved = (literal: Literal) => built[nodeOf(literal)] ^ (literal & 1);
  const made: Literal[] = [];
  const make = (node: number): Literal => {
    const union = node - atoms.length;
    if (union < 0) return moved(atoms[node]);
    made[union] ??= builder.apply(operator, make(unions.left[union]), make(unions.right[union]));
    return made[union];
  };
  let set = 0;
  program.operator.forEach((kind, i) => {
    const group = groups.get(leaves + i);
    if (group) built[leaves + i] = make(unions.roots[set++]) ^ group.sign;
    else if (kind !== operator) built[leaves + i] = builder.apply(kind, moved(left[i]), moved(right[i]));
  });
  return builder.build(program.roots.map(moved));
}
