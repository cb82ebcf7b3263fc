// A loop is unrolled if it is short, and otherwise rolled: one turn is unrolled with a variable in each cell that turns
// change, and becomes a region of the trace. Which cells those are is found by unrolling the turn until no more turn up.
// Each attempt runs under the journal, so one that fails leaves nothing behind.
import type { Node } from '@babel/types';
import type { Literal } from '../../core/program.js';
import { closeLoop } from '../../ir/copy.js';
import type { ValueType } from '../../ir/ir.js';
import { FALSE, TRUE, ZERO } from '../../ir/operators.js';
import { type Carriage, Carried } from './carried.js';
import { toCondition } from './conversions.js';
import { Refusal, refuse, SOURCE_LIMITS } from './limits.js';
import type { Scope } from './scope.js';
import type { State } from './state.js';
import { type Cell, PENDING } from './values.js';

/** Unrolled, every turn up to the cap is paid for at each call. Rolled, the search sees only one turn. */
const MOST_OPEN_TURNS = 8;
/** A loop with constant bounds is rolled once it has passed both. Below them, unrolled code is faster. */
const LONG = { turns: 48, operations: 5_000 };
/** A rolled loop carries a tangent for each argument, so with more than this many, unrolling is worth more operations. */
const WIDE = { scalars: 48, operations: 200_000 };
/** Attempts at one turn, before the loop is taken to build ever larger data. */
const MOST_PASSES = 12;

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
    return outcome ? headway : undefined;
  }

  /** Returns a function that puts the rolled loop into effect, or the reason why there is none. */
  private roll(scope: Scope, first: Literal, turns: Turns, keepsIndexes: boolean): (() => void) | Refusal {
    const { state } = this;
    const { ir, escapes } = state;
    const [outer, running] = [state.keepsIndexes, ir.argument('condition')];
    const carriage: Carriage = { state, began: state.clock + 1, seen: new Map(), shared: new Set() };
    const carried = new Map<Cell, Carried>();
    // At the start of a turn no jump has been made, so these need no variable until the loop is over.
    const exits = new Set([scope.result, ...scope.jumps.map(({ flag }) => flag)]);
    const before = (cell: Cell) => (cell === scope.result ? PENDING : cell.value);

    const pass = () => {
      const currents: Literal[] = [];
      const fresh = (type: ValueType) => currents[currents.push(ir.argument(type)) - 1];
      state.escapes = { throws: FALSE, strays: FALSE };
      const run = () => {
        state.write(scope.result, PENDING);
        for (const [cell, form] of carried) {
          const value = form.build(fresh);
          if (!exits.has(cell)) state.write(cell, value);
        }
        const goesOn = state.cell(false);
        state.sequence(() => state.write(goesOn, state.condition(turns(true)())));
        return toCondition(state, goesOn.value);
      };
      // Whatever the turn does depends on `running`, so no inner loop is hoisted to where this one is not reached.
      const { result: goesOn, changes } = state.trial(running, run, true);
      let isSettled = true;
      carriage.seen.clear();
      for (const [cell, value] of changes) {
        if (!carried.has(cell) && Object.is(value, before(cell))) continue;
        const form = carried.get(cell) ?? new Carried(carriage);
        if ([form.widen(before(cell)), form.widen(value)].includes(true)) isSettled = false;
        carried.set(cell, form);
      }
      return isSettled ? { currents, goesOn, changes, inner: state.escapes } : undefined;
    };

    const settle = () => {
      state.keepsIndexes = keepsIndexes;
      for (let passes = 0; passes < MOST_PASSES; passes++) {
        const turn = pass();
        if (!turn) continue;
        const escaped = ir.or(turn.inner.throws, turn.inner.strays);
        const next = ir.and(turn.goesOn, escaped ^ 1);
        if (next === TRUE) refuse('this loop never ends');
        return () => {
          const initials = [...carried].flatMap(([cell, form]) => form.spell(before(cell)));
          const nexts = [...carried].flatMap(([cell, form]) =>
            form.spell(turn.changes.has(cell) ? turn.changes.get(cell) : before(cell)),
          );
          const reached = ir.and(state.path(), ir.or(escapes.throws, escapes.strays) ^ 1);
          const blank = (current: Literal) => (ir.type(current) === 'condition' ? FALSE : ZERO);
          const variables = turn.currents.map((current, i) => ({
            current,
            initial: initials[i] ?? blank(current),
            next: nexts[i] ?? blank(current),
          }));
          const ways = [turn.inner.throws, turn.inner.strays];
          const [, throws, strays, ...results] = closeLoop(ir, [
            { current: running, initial: ir.and(reached, first), next },
            ...ways.map((way) => ({ current: ir.argument('condition'), initial: FALSE, next: way })),
            ...variables,
          ]);
          if (ways[0] !== FALSE) state.escape('throws', throws);
          if (ways[1] !== FALSE) state.escape('strays', strays);
          // A condition that every turn leaves the same is known from whether there was one.
          const lasts = variables.map(({ initial, next }, i) =>
            next === TRUE || next === FALSE ? ir.select(first, next, initial) : results[i],
          );
          state.hasRolled = true;
          let taken = 0;
          for (const [cell, form] of carried)
            state.write(
              cell,
              form.build(() => lasts[taken++]),
            );
        };
      }
      return refuse('the data grow with each turn');
    };

    let commit = () => {};
    const refusal = this.attempt(() => {
      commit = settle();
    }, Refusal);
    Object.assign(state, { keepsIndexes: outer, escapes });
    return refusal ?? commit;
  }

  /** If an attempt ends with a refusal of the given kind, takes back what it has noted, and returns the refusal. */
  private attempt(run: () => void, kind: typeof Refusal): Refusal | undefined {
    const { state } = this;
    const [escapes, learned, restore] = [state.escapes, state.retractions.length, state.checkpoint()];
    try {
      return void run();
    } catch (error) {
      if (!(error instanceof kind)) throw error;
      for (const retract of state.retractions.splice(learned).reverse()) retract();
      state.escapes = escapes;
      return restore(error);
    }
  }
}
