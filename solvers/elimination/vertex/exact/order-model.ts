import type { Formulate, Model, ModelTerm as Summand } from '../../../ilp/model.js';
import type { Order } from '../../../space.js';
import type { Kernel } from './kernel.js';
import { type CostTerm, charge, type Part, reach, type Side, slopeOf } from './part.js';
import { Separators } from './separators.js';

/**
 * Vertex elimination as an integer program. Only vertices joined by a path get a variable for which goes first, and
 * positions keep these choices free of cycles. A vertex's cost is a product of two widths, so it takes one of several
 * cases, each with a fixed width on one side, and a cost that is linear in a copy of its cones (Balas's disjunctive
 * form). The linear relaxation is then close to the Lagrangian bound of `Relaxation`.
 */
export function orderModel({ first, parts, constant }: Kernel): Formulate<Order> {
  return (model) => {
    model.offset = constant;
    const blocks = parts.map((part) => new PartModel(model, part));
    return {
      encode(order) {
        const time = new Map(Array.from(order, (vertex, index) => [vertex, index]));
        const values: number[] = [];
        for (const { variable, ancestor, descendant } of blocks.flatMap((block) => block.choices)) {
          values[variable] = Number((time.get(ancestor) as number) < (time.get(descendant) as number));
        }
        return values;
      },
      decode: (values) => Int32Array.from([...first, ...blocks.flatMap((block) => block.decode(values))]),
    };
  };
}

/** Over all the cases of a vertex, the variables for stopping at one other vertex and for passing through it. */
interface Meetings {
  readonly stops: number[];
  readonly passes: number[];
}

const times = (coefficient: number, variables: readonly number[]): Summand[] =>
  variables.map((variable) => [coefficient, variable]);

class PartModel {
  /** By the numbers of the `Dag`. The variable is 1 if the ancestor goes first. */
  readonly choices: { variable: number; ancestor: number; descendant: number }[] = [];
  private readonly positions: number[];
  private readonly separators: Separators;

  constructor(
    private readonly model: Model,
    private readonly part: Part,
  ) {
    this.positions = part.vertices.map((vertex) => model.continuous(`at_${vertex}`, 0, part.size - 1));
    this.separators = new Separators(part);
    const meetings = part.terms.map((term) => part.vertices.map((_, vertex) => this.addCases(term, vertex)));
    for (let descendant = 0; descendant < part.size; descendant++) {
      for (const ancestor of reach(part.sides[0], descendant).filter((vertex) => vertex < part.size)) {
        const choice = this.addChoice(ancestor, descendant);
        for (const of of meetings) {
          this.link(choice, of[descendant].get(ancestor) as Meetings, of[ancestor].get(descendant) as Meetings);
        }
      }
    }
  }

  decode(values: ArrayLike<number>): number[] {
    const { part, positions } = this;
    const byPosition = [...part.vertices.keys()].sort((a, b) => values[positions[a]] - values[positions[b]]);
    return byPosition.map((vertex) => part.vertices[vertex]);
  }

  private addChoice(a: number, b: number): number {
    const { model, part, positions } = this;
    const [ancestor, descendant] = [part.vertices[a], part.vertices[b]];
    const variable = model.binary(`before_${ancestor}_${descendant}`);
    const distance = [...times(1, [positions[b]]), ...times(-1, [positions[a]]), ...times(-part.size, [variable])];
    model.constrain(distance, '>=', 1 - part.size);
    model.constrain(distance, '<=', -1);
    this.choices.push({ variable, ancestor, descendant });
    return variable;
  }

  /** A vertex passes only through earlier ones, and one that it stops at passes through it later. */
  private link(ancestorFirst: number, up: Meetings, down: Meetings): void {
    const { model } = this;
    model.constrain([...times(1, up.passes), [-1, ancestorFirst]], '<=', 0);
    model.constrain([...times(1, down.passes), [1, ancestorFirst]], '<=', 1);
    model.constrain([...times(1, up.stops), ...times(-1, down.passes)], '<=', 0);
    model.constrain([...times(1, down.stops), ...times(-1, up.passes)], '<=', 0);
  }

  /** The cases run over the widths of the smaller cone. The separator bound cuts off widths on both sides. */
  private addCases(term: CostTerm, vertex: number): Map<number, Meetings> {
    const { model, part } = this;
    const [fixed, free] = part.sides
      .map((side) => ({
        side,
        least: this.separators.width(side, vertex, term.skipsUnits),
        most: widest(side, vertex),
      }))
      .sort((a, b) => a.most - a.least - (b.most - b.least));
    const meetings = new Map<number, Meetings>();
    const cases: number[] = [];
    for (let width = fixed.least; width <= fixed.most; width++) {
      const name = `${term.skipsUnits ? 'paid' : 'edges'}_${part.vertices[vertex]}_${width}`;
      const active = model.binary(name, charge(term, 0, width));
      const [counted, charged] = [fixed, free].map(({ side }) => this.addView(side, vertex, term, active, meetings));
      model.constrain([...times(1, counted), [-width, active]], '<=', 0);
      model.constrain([...times(1, charged), [-free.least, active]], '>=', 0);
      for (const variable of charged) model.variables[variable].cost = slopeOf(term, width);
      cases.push(active);
    }
    model.constrain(times(1, cases), '=', 1);
    return meetings;
  }

  /**
   * What the centre meets on one side if a case is active, as in `Cone` but with the units exact. Returns the stops
   * that count towards the width.
   */
  private addView(
    side: Side,
    centre: number,
    term: CostTerm,
    active: number,
    meetings: Map<number, Meetings>,
  ): number[] {
    const { model, part } = this;
    const helper = () => model.continuous(`z${model.variables.length}`);
    const pairFor = (vertex: number) => (vertex < part.size ? [helper(), helper()] : [helper()]);
    const plain = new Map(reach(side, centre).map((vertex) => [vertex, pairFor(vertex)]));
    const paid = new Map(term.skipsUnits ? reach(side, centre, true).map((vertex) => [vertex, pairFor(vertex)]) : []);
    const demand = (pair: readonly number[], causes: readonly Summand[]) =>
      model.constrain([...causes, ...times(-1, pair)], '<=', 0);

    const unitRoutes = new Map<number, number[]>();
    for (const near of [centre, ...plain.keys()].filter((vertex) => vertex < part.size)) {
      const passed = plain.get(near)?.[1] ?? active;
      for (let edge = side.start[near]; edge < side.start[near + 1]; edge++) {
        const far = side.neighbour[edge];
        demand(plain.get(far) as number[], [[1, passed]]);
        const pair = paid.get(far);
        if (!pair) continue;
        const mayBeUnit = side.unit[edge] && (near === centre || paid.has(near));
        if (near !== centre || !mayBeUnit) demand(pair, [[1, mayBeUnit ? (paid.get(near) as number[])[1] : passed]]);
        if (!mayBeUnit) continue;
        // Two paths of units add up to something else.
        const others = unitRoutes.get(far) ?? [];
        for (const other of others) demand(pair, [...times(1, [passed, other]), [-1, active]]);
        unitRoutes.set(far, [...others, passed]);
      }
    }
    for (const [vertex, pair] of plain) {
      for (const [i, variable] of (paid.get(vertex) ?? []).entries()) demand([pair[i]], [[1, variable]]);
      if (vertex >= part.size) continue;
      if (!meetings.has(vertex)) meetings.set(vertex, { stops: [], passes: [] });
      meetings.get(vertex)?.stops.push(pair[0]);
      meetings.get(vertex)?.passes.push(pair[1]);
    }
    return Array.from(plain, ([vertex, pair]) => (paid.get(vertex) ?? pair)[0]);
  }
}

/** At least the most neighbours that a vertex can come to have: each elimination trades one for that one's own. */
function widest(side: Side, centre: number): number {
  const degree = (vertex: number) => side.start[vertex + 1] - side.start[vertex];
  const members = reach(side, centre);
  const intermediates = members.filter((vertex) => vertex < side.start.length - 1);
  return Math.min(
    members.length,
    intermediates.reduce((sum, vertex) => sum + degree(vertex) - 1, degree(centre)),
  );
}
