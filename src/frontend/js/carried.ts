// What a cell carries from one turn of a rolled loop to the next, spelled as numbers and conditions. It may hold any of
// a few alternatives: a number, a truth value, something that is older than the loop, or an array or object that the
// loop has made, whose members are carried in turn. Conditions tell which alternative it is.
import type { Literal } from '../../core/program.js';
import type { ValueType } from '../../ir/ir.js';
import { FALSE, TRUE } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { toNumber } from './conversions.js';
import { refuse } from './limits.js';
import { asCondition, isNumber, type State } from './state.js';
import { Callable, type Cell, Either, HeapObject, List, PENDING, type Value } from './values.js';

type Holding =
  | { readonly kind: 'number' | 'condition' }
  | { readonly kind: 'same'; readonly value: Value }
  | {
      readonly kind: 'made';
      readonly model: HeapObject;
      readonly layout: string;
      readonly members: readonly Carried[];
    };

/** The literals of a value, in the order in which `build` asks for them. Those of other alternatives are left open. */
export type Encoding = (Literal | undefined)[];

/** What all cells of one loop share. */
export interface Carriage {
  readonly state: State;
  /** Objects that were born since then are the loop's own. */
  readonly began: number;
  /** The alternative that each of the loop's own objects was last seen as. */
  readonly seen: Map<HeapObject, Holding>;
  /** Alternatives that may be one and the same object. As copies they are good only for reading. */
  readonly shared: Set<Holding>;
}

export class Carried {
  private readonly alternatives: Holding[] = [];

  constructor(private readonly carriage: Carriage) {}

  /** Makes room for a value, and tells whether that changed anything. */
  widen(value: Value, choices = new Set<Either>()): boolean {
    const { state, seen, shared } = this.carriage;
    state.spend(1);
    if (value === PENDING || (value instanceof Either && choices.has(value))) return false;
    if (value instanceof Either)
      return [value.first, value.second].map((side) => this.widen(side, choices.add(value))).includes(true);
    const known = this.find(value);
    const alternative = known ?? this.alternativeFor(value);
    if (!known) this.alternatives.push(alternative);
    if (alternative.kind !== 'made') return !known;
    const [object, sharing] = [value as HeapObject, shared.size];
    const other = seen.get(object) ?? alternative;
    if (other !== alternative) shared.add(other).add(alternative);
    seen.set(object, alternative);
    const widened = cellsOf(object).map((cell, index) => alternative.members[index].widen(cell.value));
    return !known || widened.includes(true) || shared.size > sharing;
  }

  /** A value that is made of the literals that `take` gives. */
  build(take: (type: ValueType) => Literal): Value {
    const { state } = this.carriage;
    const tags = this.alternatives.slice(1).map(() => take('condition'));
    const [first = PENDING, ...others] = this.alternatives.map((alternative): Value => {
      if (alternative.kind === 'same') return alternative.value;
      if (alternative.kind === 'made') return this.standIn(alternative, take);
      return alternative.kind === 'number' ? state.real(take('number')) : state.condition(take('condition'));
    });
    const base = this.alternatives[0]?.kind === 'same' ? this.alternatives[0].value : first;
    return others.reduce((rest: Value, other, index) => state.choose(tags[index], other, rest), base);
  }

  spell(value: Value, known = new Map<Either, Encoding>()): Encoding {
    const { state } = this.carriage;
    if (value instanceof Either) {
      if (known.has(value)) return known.get(value) as Encoding;
      const [first, second] = [this.spell(value.first, known), this.spell(value.second, known)];
      const merged = first.map((a, i) =>
        a === undefined || second[i] === undefined ? (a ?? second[i]) : state.ir.select(value.condition, a, second[i]),
      );
      known.set(value, merged);
      return merged;
    }
    const own = value === PENDING ? undefined : this.find(value);
    const tags = this.alternatives.slice(1).map((alternative) => own && (alternative === own ? TRUE : FALSE));
    const contents = this.alternatives.flatMap((alternative): Encoding => {
      if (alternative.kind === 'same') return [];
      if (alternative.kind === 'made') {
        const cells = alternative === own ? cellsOf(value as HeapObject) : [];
        return alternative.members.flatMap((member, index) =>
          member.spell(cells[index] ? cells[index].value : PENDING),
        );
      }
      return [alternative !== own ? undefined : (asCondition(value) ?? toNumber(state, value))];
    });
    state.spend(contents.length);
    return [...tags, ...contents];
  }

  private find(value: Value): Holding | undefined {
    const same = this.alternatives.find((known) => known.kind === 'same' && known.value === value);
    const kind = this.kindOf(value);
    if (same || kind === 'same') return same;
    const layout = kind === 'made' ? layoutOf(value as HeapObject) : undefined;
    return this.alternatives.find((known) =>
      known.kind === 'made'
        ? known.layout === layout && known.model.prototype === (value as HeapObject).prototype
        : known.kind === kind,
    );
  }

  private kindOf(value: Value): Holding['kind'] {
    if (asCondition(value) !== undefined) return 'condition';
    // An argument that may be a keyword must stay recognizable.
    if (isNumber(value)) return value instanceof Argument && value.knownCases().size > 0 ? 'same' : 'number';
    return value instanceof HeapObject && value.born >= this.carriage.began ? 'made' : 'same';
  }

  private alternativeFor(value: Value): Holding {
    const kind = this.kindOf(value);
    if (kind !== 'made') return kind === 'same' ? { kind, value } : { kind };
    const model = value as HeapObject;
    if (model instanceof Callable || model.spread || (model.prototype?.born ?? 0) >= this.carriage.began)
      refuse('a turn cannot pass a function that it has made on to the next');
    if (model instanceof List && (typeof model.length.value !== 'number' || model.overrun))
      refuse('the length of an array depends on the turn');
    return { kind, model, layout: layoutOf(model), members: cellsOf(model).map(() => new Carried(this.carriage)) };
  }

  private standIn(alternative: Holding & { kind: 'made' }, take: (type: ValueType) => Literal): HeapObject {
    const { state, shared } = this.carriage;
    const { model, members } = alternative;
    const [keys, cells] = [[...model.cells.keys()], members.map((member) => state.cell(member.build(take)))];
    const length = state.cell(cells.length - keys.length);
    const copy =
      model instanceof List
        ? new List(model.prototype, length, cells.slice(keys.length), model.store)
        : new HeapObject(state.clock, model.prototype);
    for (const [index, key] of keys.entries()) copy.cells.set(key, cells[index]);
    const unwritable = shared.has(alternative)
      ? 'this was made in a loop and has two names, so it cannot be changed'
      : model.unwritable;
    const unlistable = model.moves ? 'the order of these fields depends on the turn' : model.unlistable;
    return Object.assign(copy, { hidden: model.hidden, unlistable, unwritable });
  }
}

function cellsOf(object: HeapObject): Cell[] {
  const elements = object instanceof List ? object.elements.slice(0, object.length.value as number) : [];
  return [...object.cells.values(), ...elements];
}

function layoutOf(object: HeapObject): string {
  const length =
    object instanceof List ? (typeof object.length.value === 'number' ? object.length.value : 'variable') : null;
  return JSON.stringify([length, object.moves !== undefined, ...object.cells.keys()]);
}
