// Decides between unrolling a loop and rolling it into a region of the trace, by trying. Each attempt runs under the
// journal, so one that is abandoned leaves nothing behind.
import type { Node } from '@babel/types';
import type { Literal } from '../../core/program.js';
import { FALSE, TRUE } from '../../ir/operators.js';
import { Refusal, refuse, SOURCE_LIMITS } from './limits.js';
import { rollLoop } from './rolling.js';
import type { Scope } from './scope.js';
import type { State } from './state.js';

/** Unrolled, every turn up to the cap is paid for at each call. Rolled, the search sees only one turn. */
const MOST_OPEN_TURNS = 8;
/** A loop with constant bounds is rolled once it has passed both. Below them, unrolled code is faster. */
const LONG = { turns: 48, operations: 5_000 };
/** A rolled loop carries a tangent for each argument, so with more than this many, unrolling is worth more operations. */
const WIDE = { scalars: 48, operations: 200_000 };

/** Begins a run of the loop. Each call of its result makes a turn, and gives the condition that another follows. */
type Turns = (isRolled: boolean) => () => Literal;

/** How far an unrolling has come. A turn is open if the arguments decide whether it is made. */
interface Headway {
  turns: number;
  open: number;
  operations: number;
}

class Abandoned extends Refusal {}

export class Looper {
  /** Loops that have been rolled for their open turns, and those that could not be. */
  private readonly history = new Map<Node, 'open' | 'unrollable'>();

  constructor(
    private readonly state: State,
    private readonly prefersUnrolling: boolean,
  ) {}

  repeat(node: Node, scope: Scope, first: Literal, turns: Turns): void {
    const { state, history } = this;
    if (first === FALSE) return;
    const unroll = (isEnough: (headway: Headway) => boolean) => this.unroll(first, turns, isEnough);
    const roll = (keepsIndexes: boolean) => this.roll(scope, first, turns, keepsIndexes);

    if (!this.prefersUnrolling && history.get(node) !== 'unrollable') {
      const mostOpen = history.has(node) ? 1 : MOST_OPEN_TURNS;
      const brief = unroll(
        (headway) => headway.open > mostOpen || (headway.turns > LONG.turns && headway.operations > LONG.operations),
      );
      if (!brief) return;
      const isOpen = brief.open > mostOpen;
      // A counter that is an index would turn each access into a search.
      const rolled = roll(true);
      if (rolled instanceof Refusal) history.set(node, 'unrollable');
      else {
        if (isOpen) history.set(node, 'open');
        const isWide = !isOpen && state.scalars > WIDE.scalars;
        if (!isWide || unroll(({ operations }) => operations > WIDE.operations)) rolled();
        return;
      }
    }
    const isTooDeep = () => state.depth > 0.9 * SOURCE_LIMITS.conditions;
    if (!unroll(({ open, operations }) => open > MOST_OPEN_TURNS && (isTooDeep() || operations > WIDE.operations)))
      return;
    const rolled = roll(false);
    if (!(rolled instanceof Refusal)) return void rolled();
    refuse(`${rolled.message} (in a loop whose number of turns depends on the arguments)`, rolled.place);
  }

  /** Unrolls the whole loop, or else gives up and tells how far it came. */
  private unroll(first: Literal, turns: Turns, isEnough: (headway: Headway) => boolean): Headway | undefined {
    const { state } = this;
    const [headway, size, turn] = [{ turns: 0, open: 0, operations: 0 }, state.ir.size, turns(false)];
    const run = () => {
      for (let { depth } = state, goesOn = first; state.provided(goesOn); goesOn = turn()) {
        headway.turns++;
        headway.open += Number(state.depth > depth);
        headway.operations = state.ir.size - size;
        depth = state.depth;
        if (isEnough(headway)) throw new Abandoned('', state.place);
      }
    };
    const outcome = this.attempt(() => state.redo(state.trial(TRUE, () => state.sequence(run)).changes), Abandoned);
    return outcome instanceof Refusal ? headway : undefined;
  }

  /** Returns a function that puts the rolled loop into effect, or the reason why there is none. */
  private roll(scope: Scope, first: Literal, turns: Turns, keepsIndexes: boolean): (() => void) | Refusal {
    const { state } = this;
    const outer = { keepsIndexes: state.keepsIndexes, escapes: state.escapes };
    state.keepsIndexes = keepsIndexes;
    const outcome = this.attempt(() => rollLoop(state, scope, first, () => turns(true)()), Refusal);
    Object.assign(state, outer);
    return outcome;
  }

  /** If an attempt ends with a refusal of the given kind, takes back what it has noted, and returns the refusal. */
  private attempt<Result>(run: () => Result, kind: typeof Refusal): Result | Refusal {
    const { state } = this;
    const [escapes, learned, restore] = [state.escapes, state.retractions.length, state.checkpoint()];
    try {
      return run();
    } catch (error) {
      if (!(error instanceof kind)) throw error;
      for (const retract of state.retractions.splice(learned).reverse()) retract();
      state.escapes = escapes;
      return restore(error);
    }
  }
}
