import type { Ending, Search } from '../../src/core/search.js';

// Search and proof help each other: a better witness prunes the proof, and the proof tells the search when to stop.
// Every `auto` method shares its budget between the two here. All threads search, and the last one also proves.

/** A solver with its task filled in. It may keep its state from one turn to the next. */
export type Contender<Witness> = (search: Search<Witness>) => Ending | Promise<Ending>;

/** A share of the budget that is left, of at most so many iterations. */
export type Allotment = readonly [share: number, cap?: number];

/** A turn at the proof, then one at the search. */
export interface Round {
  readonly prove?: Allotment;
  readonly improve: Allotment;
}

export interface Timetable<Witness> {
  /** What the proving thread does first, such as a short search. Most small instances end there. */
  readonly warmUp?: Contender<Witness>;
  readonly improve: Contender<Witness>;
  /** It says 'memory' if it can do no more. */
  readonly prove: Contender<Witness>;
  readonly rounds: Iterable<Round>;
  /** The iterations that the proof may take once the search has stalled or the rounds are over. By default, all. */
  readonly patience?: number;
}

/** Plays the rounds. When one side has nothing more to give, the other gets what is left. */
export async function searchAndProve<Witness>(
  search: Search<Witness>,
  { warmUp, improve, prove, rounds, patience }: Timetable<Witness>,
): Promise<Ending> {
  if (search.thread < search.threads - 1) return improve(search);
  await warmUp?.(search);
  let ending: Ending | undefined;
  for (const round of rounds) {
    if (!search.spend(0)) return;
    if (round.prove && (await prove(search.phase(...round.prove))) === 'memory') {
      return search.spend(0) ? improve(search) : undefined;
    }
    const turn = search.phase(...round.improve);
    const reason = turn.spend(0) && (await improve(turn));
    if (turn.spend(0)) {
      ending = reason || 'stalled';
      break;
    }
  }
  if (search.spend(0)) await prove(search.phase(1, patience));
  // A search that was only cut short goes on, so a run that has budget left ends only if the search has stalled.
  if (!ending && search.spend(0)) ending = await improve(search);
  return search.spend(0) ? ending : undefined;
}

/** Each turn is this many times as long as the one before, which bounds what a side loses by starting afresh. */
const GROWTH = 3;
/** The most of what is left that one turn at the proof may take. */
const PROOF_SHARE = 0.3;

/** Rounds without end, for when nothing tells how long either side needs. */
export function* growingRounds(firstProof: number, searchPerProof: number): Generator<Round> {
  for (let turn = firstProof; ; turn *= GROWTH) {
    yield { prove: [PROOF_SHARE, turn], improve: [1, searchPerProof * turn] };
  }
}
