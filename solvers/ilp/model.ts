/** A coefficient and the number of its variable. */
export type ModelTerm = readonly [coefficient: number, variable: number];
export type Relation = '<=' | '>=' | '=';

export interface ModelVariable {
  /** As it appears in an LP file: letters, digits and underscores, never a user's text. */
  readonly name: string;
  readonly upper: number;
  readonly integer: boolean;
  cost: number;
}

export interface ModelRow {
  readonly terms: readonly ModelTerm[];
  readonly relation: Relation;
  readonly bound: number;
}

/** Thrown by a model that outgrows its capacity, so that whoever fills it need not keep count. */
export class ModelOverflow extends Error {}

/** A mixed-integer program: non-negative variables, and a linear objective to minimize whose optimum is whole. */
export class Model {
  readonly variables: ModelVariable[] = [];
  readonly rows: ModelRow[] = [];
  /** The constant of the objective. */
  offset = 0;
  /** Variables plus terms. */
  size = 0;
  /** Lines that explain the variables at the top of an LP file. */
  readonly notes: string[] = [];

  constructor(private readonly capacity: number) {}

  binary(name: string, cost = 0): number {
    return this.declare({ name, cost, upper: 1, integer: true });
  }

  continuous(name: string, cost = 0, upper = 1): number {
    return this.declare({ name, cost, upper, integer: false });
  }

  /** Adds a row. A variable may appear in several of its terms. */
  constrain(terms: readonly ModelTerm[], relation: Relation, bound: number): void {
    this.grow(terms.length);
    const sums = new Map<number, number>();
    for (const [coefficient, variable] of terms) sums.set(variable, (sums.get(variable) ?? 0) + coefficient);
    this.rows.push({ terms: Array.from(sums, ([variable, sum]) => [sum, variable]), relation, bound });
  }

  /** Whether the values, one for each variable, are a solution up to rounding errors. */
  admits(values: ArrayLike<number>): boolean {
    const inRange = ({ upper, integer }: ModelVariable, i: number) =>
      holds(values[i], '>=', 0) && holds(values[i], '<=', upper) && (!integer || Number.isInteger(values[i]));
    const sum = ({ terms }: ModelRow) => terms.reduce((total, [coefficient, i]) => total + coefficient * values[i], 0);
    return this.variables.every(inRange) && this.rows.every((row) => holds(sum(row), row.relation, row.bound));
  }

  private declare(variable: ModelVariable): number {
    this.grow(1);
    return this.variables.push(variable) - 1;
  }

  private grow(amount: number): void {
    this.size += amount;
    if (this.size > this.capacity) throw new ModelOverflow();
  }
}

export const TOLERANCE = 1e-4;

function holds(value: number, relation: Relation, bound: number): boolean {
  return (relation === '>=' || value <= bound + TOLERANCE) && (relation === '<=' || value >= bound - TOLERANCE);
}

/** A problem as an integer program: its model, and the way between witnesses and values of the variables. */
export interface Formulation<Witness> {
  readonly model: Model;
  /** A warm start. Some integer variables are enough: the engine fills the gaps. */
  encode?(witness: Witness): ArrayLike<number>;
  /** Gets only solutions of the model, with the integer variables rounded. */
  decode(values: ArrayLike<number>): Witness;
}

/** Fills an empty model. */
export type Formulate<Witness> = (model: Model) => Omit<Formulation<Witness>, 'model'>;

/** The formulation, unless its model would hold more than `capacity` variables and terms. */
export function formulateWithin<Witness>(
  capacity: number,
  formulate: Formulate<Witness>,
): Formulation<Witness> | undefined {
  const model = new Model(capacity);
  try {
    return { ...formulate(model), model };
  } catch (error) {
    if (error instanceof ModelOverflow) return undefined;
    throw error;
  }
}
