// Rolls a loop: one turn is unrolled with variables in each cell that turns change, and becomes a region of the trace.
// Which cells those are, and what they may hold, is found by unrolling the turn until nothing new turns up.
import { type Literal, nodeOf } from '../../core/program.js';
import { Copier, closeLoop } from '../../ir/copy.js';
import type { Ir, ValueType } from '../../ir/ir.js';
import { FALSE, TRUE, ZERO } from '../../ir/operators.js';
import { type Carriage, Carried } from './carried.js';
import { toCondition } from './conversions.js';
import { refuse } from './limits.js';
import type { Scope } from './scope.js';
import type { State } from './state.js';
import { type Cell, PENDING } from './values.js';

/** Attempts at one turn, before the loop is taken to build ever larger data. */
const MOST_PASSES = 12;

/** A variable whose first value may not matter. */
interface OpenVariable {
  readonly current: Literal;
  initial: Literal | undefined;
  next: Literal;
}

const isSettled = (condition: Literal | undefined) => condition === TRUE || condition === FALSE;

/** `turn` makes one, and gives the condition that another follows. Returns a function that puts the loop into effect. */
export function rollLoop(state: State, scope: Scope, first: Literal, turn: () => Literal): () => void {
  const { ir, escapes } = state;
  const running = ir.argument('condition');
  const carriage: Carriage = { state, began: state.clock + 1, seen: new Map(), shared: new Set() };
  const carried = new Map<Cell, Carried>();
  // At the start of a turn no jump has been made, so these need no variable until the loop is over.
  const exits = new Set([scope.result, ...scope.jumps.map(({ flag }) => flag)]);
  const before = (cell: Cell) => (cell === scope.result ? PENDING : cell.value);

  const pass = () => {
    const currents: Literal[] = [];
    const fresh = (type: ValueType) => currents[currents.push(ir.argument(type)) - 1];
    const run = () => {
      state.write(scope.result, PENDING);
      for (const [cell, form] of carried) {
        const value = form.build(fresh);
        if (!exits.has(cell)) state.write(cell, value);
      }
      const goesOn = state.cell(false);
      state.sequence(() => state.write(goesOn, state.condition(turn())));
      return toCondition(state, goesOn.value);
    };
    state.escapes = { throws: FALSE, strays: FALSE };
    // Whatever the turn does depends on `running`, so no inner loop is hoisted to where this one is not reached.
    const { result: goesOn, changes } = state.trial(running, run, true);
    let isComplete = true;
    carriage.seen.clear();
    for (const [cell, value] of changes) {
      if (!carried.has(cell) && Object.is(value, before(cell))) continue;
      const form = carried.get(cell) ?? new Carried(carriage);
      if ([form.widen(before(cell)), form.widen(value)].includes(true)) isComplete = false;
      carried.set(cell, form);
    }
    return isComplete ? { currents, goesOn, changes, ...state.escapes } : undefined;
  };

  let last = pass();
  for (let passes = 1; !last && passes < MOST_PASSES; passes++) last = pass();
  const { currents, goesOn, changes, throws, strays } = last ?? refuse('the data grow with each turn');
  const repeats = ir.and(goesOn, ir.or(throws, strays) ^ 1);
  if (repeats === TRUE) refuse('this loop never ends');

  return () => {
    const blank = (current: Literal) => (ir.type(current) === 'condition' ? FALSE : ZERO);
    const initials = [...carried].flatMap(([cell, form]) => form.spell(before(cell)));
    const nexts = [...carried].flatMap(([cell, form]) =>
      form.spell(changes.has(cell) ? changes.get(cell) : before(cell)),
    );
    const reached = ir.and(state.path(), ir.or(escapes.throws, escapes.strays) ^ 1);
    const open: OpenVariable[] = [
      { current: running, initial: ir.and(reached, first), next: repeats },
      ...[throws, strays].map((next) => ({ current: ir.argument('condition'), initial: FALSE, next })),
      ...currents.map((current, i) => ({ current, initial: initials[i], next: nexts[i] ?? blank(current) })),
    ];
    mergeFirstTurn(ir, open);
    const variables = open.map((variable) => ({ ...variable, initial: variable.initial ?? blank(variable.current) }));
    // A condition that every turn leaves the same is known from whether there was one.
    const [, hasThrown, hasStrayed, ...results] = closeLoop(ir, variables).map((result, i) =>
      isSettled(variables[i].next) ? ir.select(first, variables[i].next, variables[i].initial) : result,
    );
    if (hasThrown !== FALSE) state.escape('throws', hasThrown);
    if (hasStrayed !== FALSE) state.escape('strays', hasStrayed);
    state.hasRolled = true;
    let taken = 0;
    for (const [cell, form] of carried)
      state.write(
        cell,
        form.build(() => results[taken++]),
      );
  };
}

/**
 * Where each turn makes a new array, the first reads the old array and the others read variables, so every element is
 * a choice. The first values of those variables do not matter. Given the old elements, they make the choices needless.
 */
function mergeFirstTurn(ir: Ir, variables: readonly OpenVariable[]): void {
  const byCurrent = new Map(variables.map((variable) => [variable.current, variable]));
  const isOld = (literal: Literal) =>
    nodeOf(literal) < nodeOf(variables[0].current) ||
    (!byCurrent.has(literal & ~1) && ir.operands(literal).length === 0);
  const merge = (condition: Literal, sides: readonly Literal[]) => {
    const marker = byCurrent.get(condition);
    if (!marker || !isSettled(marker.initial) || marker.initial !== (marker.next ^ 1)) return undefined;
    const [atFirst, later] = marker.initial === TRUE ? sides : sides.toReversed();
    const variable = byCurrent.get(later);
    if (!variable || !isOld(atFirst)) return undefined;
    variable.initial ??= atFirst;
    return variable.initial === atFirst ? later : undefined;
  };
  if (variables.every(({ initial }) => initial !== undefined)) return;
  const nexts = variables.map(({ next }) => next);
  const turn = ir.live(nexts).filter((operation) => !isOld(operation));
  const copier = new Copier(ir, ir, (operator, [condition, ...sides]) =>
    operator === 'select' ? merge(condition, sides) : undefined,
  );
  for (const literal of [...nexts, ...turn.flatMap((operation) => ir.operands(operation))])
    if (isOld(literal) || byCurrent.has(literal & ~1)) copier.bind(literal, literal);
  for (const [i, next] of copier.copy(nexts, turn).entries()) variables[i].next = next;
}
