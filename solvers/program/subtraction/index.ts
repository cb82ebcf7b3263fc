import type { Budget } from '../../../src/core/budget.js';
import { weightsOf } from '../../../src/core/cost.js';
import type { Search } from '../../../src/core/search.js';
import { submit, type Task } from '../../space.js';
import { type Accumulation, programSpace } from '../space.js';
import { bilinearParts, type Layering, type RankOneTerm, replacePart } from './bilinear.js';
import { flipBlocks } from './blocks.js';
import { Draft } from './draft.js';
import { factorise } from './factorise.js';
import { weightOf } from './form.js';
import { shortenSums } from './sums.js';

const LAYERINGS: readonly Layering[] = [
  { late: false, open: true },
  { late: true, open: true },
  { late: false, open: false },
  { late: true, open: false },
];

/** A pass over the program, and how many must be affordable before one is begun: to draft, to tidy and to finish. */
const ITERATIONS_PER_NODE = 3;
const PASSES = 3;
/** The most that each step takes of what is left. The flip graph is last, and can use the most. */
const SHARES = { sums: 0.3, factorise: 0.3, flip: 0.6, tidy: 0.2 };

/**
 * Shortens the incumbent program with terms that cancel. The cheap means come first and the flip graph last; that one
 * pays for each product with several additions, so it runs only when multiplications alone count.
 */
export function cancelTerms(task: Task, search: Search<Accumulation>): void {
  const { random } = search;
  const revise = (share: number, edit: (draft: Draft, budget: Budget) => void): boolean => {
    const start = search.incumbent.best?.witness;
    if (!start || !affords(search, start)) return false;
    const draft = new Draft(start);
    edit(draft, search.budget.portion(share));
    if (!draft.edited) return false;
    const tidied = new Draft(draft.finish());
    shortenSums(tidied, random, search.budget.portion(SHARES.tidy));
    return submit(programSpace, task, search, tidied.finish());
  };
  const reviseParts = (share: number, layering: Layering, shorten: Shorten) =>
    revise(share, (draft, budget) => shortenParts(task, draft, layering, budget, shorten));

  revise(SHARES.sums, (draft, budget) => shortenSums(draft, random, budget));
  for (const layering of LAYERINGS) while (reviseParts(SHARES.factorise, layering, factorise));
  if (task.minimize !== 'multiplications') return;
  const flip: Shorten = (terms, budget) => flipBlocks(terms, random, budget);
  for (const layering of LAYERINGS) reviseParts(SHARES.flip, layering, flip);
}

type Shorten = (terms: readonly RankOneTerm[], budget: Budget) => readonly RankOneTerm[];

/** Books a pass over the program, unless there is no room for one. */
function affords(search: Search<Accumulation>, { program }: Accumulation): boolean {
  const work = ITERATIONS_PER_NODE * (program.leaves + program.operator.length);
  return search.budget.iterationsLeft > PASSES * work && search.spend(work);
}

function shortenParts({ minimize }: Task, draft: Draft, layering: Layering, budget: Budget, shorten: Shorten): void {
  const { multiplication, addition } = weightsOf(minimize);
  const price = (terms: readonly RankOneTerm[]) =>
    terms.reduce(
      (sum, [a, b, c]) => sum + multiplication + addition * (weightOf(a) + weightOf(b) + weightOf(c) - 2),
      0,
    );
  let products = draft.operator.filter((_, node) => node >= draft.leaves && !draft.isSum(node)).length;
  for (const part of bilinearParts(draft, layering, budget)) {
    const before = [...part.keys()];
    const after = shorten(before, budget.portion(part.size / products));
    products -= part.size;
    if (price(after) < price(before)) replacePart(draft, part, after);
  }
}
