// What a printer is given. It says which arrays go in and out and what is stored in them, and nothing about derivatives.
import type { Literal } from '../core/program.js';
import type { CostModel } from './cost.js';
import type { Ir } from './ir.js';
import type { Trace } from './trace.js';

export type Precision = 'double' | 'single';

/** An array of results. */
export interface Port {
  readonly name: string;
  /** With `rows` it is a matrix, whose rows have this length. */
  readonly length: number;
  /** A number, or one for each of the caller's vectors. */
  readonly rows?: number | 'vectors';
}

/** A vector fills as many positions as it has lanes. For a port with a row for each vector, they count within that row. */
export interface Store {
  readonly port: Port;
  readonly position: number;
  readonly value: Literal;
}

export interface Block {
  /** What is not stored is zero. */
  readonly stores: readonly Store[];
  /** If one of these is infinite or NaN, the results come from the fallback. */
  readonly watched: readonly Literal[];
}

/** A sweep for as many of the caller's vectors as there are lanes. Its positions run on from one row into the next. */
export interface GroupedSweep extends Block {
  /** The arguments that stand for them, one after the other. */
  readonly vectors: readonly Literal[];
}

/** One way to compute the results. */
export interface Body {
  /** The source's own operations lead to these. They must round as written. */
  readonly exact: readonly Literal[];
  readonly once: Block;
  /** Done for each vector. Of two, the first is taken where `shortcut` holds. */
  readonly sweeps: readonly Block[];
  readonly shortcut?: Literal;
  /** Takes the place of the only sweep if there are enough vectors. */
  readonly grouped?: GroupedSweep;
}

export interface WideBody extends Body {
  /** The processor that it is made for. */
  readonly model: CostModel;
}

/** A step of the fallback: the value and the slope of an operation, from those of its operands. */
export interface DualRule {
  readonly ir: Ir;
  readonly operands: readonly Literal[];
  readonly slopes: readonly Literal[];
  readonly value: Literal;
  readonly slope: Literal;
}

/**
 * Forward mode as data, for a small interpreter. It is run once for each direction, and once more for the plain results.
 * A reference is twice a slot, plus one if it is negated.
 */
export interface Fallback {
  /** The arguments and constants in the first slots. Direction j has its slope in slot j. */
  readonly start: readonly Literal[];
  readonly slots: number;
  readonly rules: readonly DualRule[];
  /** Rows of a rule, a slot and references. A rule past the last jumps to the row `slot` unless its operand holds. */
  readonly steps: readonly (readonly number[])[];
  /** The ports that take values, each with a reference for every position. */
  readonly plain: readonly { readonly port: Port; readonly references: readonly number[] }[];
  /** The port that takes the slopes of these references. */
  readonly port: Port;
  readonly references: readonly number[];
  /** The slots that have a slope to begin with. */
  readonly seeded: number;
  /** The directions are unit vectors, the caller's vectors, or sums of the unit vectors of one colour. */
  readonly directions:
    | { readonly kind: 'units'; readonly fill: readonly ('row' | 'column')[] }
    | { readonly kind: 'vectors' }
    | {
        readonly kind: 'colours';
        readonly count: number;
        readonly ofSlot: readonly number[];
        /** For each position of the port. Its `references` then go by position too. */
        readonly ofPosition: readonly number[];
      };
}

/** The structural nonzeros of a compressed matrix. */
export interface SparsityPattern {
  readonly pointers: readonly number[];
  readonly indices: readonly number[];
}

export interface Routine extends Pick<Trace, 'name' | 'ir' | 'parameters' | 'scalars' | 'optionals'> {
  /** Follows the name: `jacobian`, or `hessian_vector`. */
  readonly suffix: string;
  /** The opening comment. */
  readonly notes: readonly string[];
  /** The arguments that stand for an array `weights`, which defaults to ones. */
  readonly weights?: readonly Literal[];
  /** The arguments that stand for one of the caller's `vectors`. */
  readonly vector?: readonly Literal[];
  readonly ports: readonly Port[];
  readonly pattern?: SparsityPattern;
  readonly precision: Precision;
  readonly scalar: Body;
  /** For processors with wide vectors, narrowest first. Each is there only if it is faster than those before. */
  readonly wide: readonly WideBody[];
  /** Left out if nothing is watched. */
  readonly fallback?: Fallback;
  /** There is to be a function for many points as well. */
  readonly batch: boolean;
}

/** Its numbers, for one vector if it has a row for each. */
export const sizeOfPort = ({ rows, length }: Port): number => (typeof rows === 'number' ? rows : 1) * length;

export function rootsOf({ stores, watched }: Block): Literal[] {
  return [...stores.map(({ value }) => value), ...watched];
}

export function bodyBlocks({ once, sweeps, grouped }: Body): Block[] {
  return [once, ...sweeps, ...(grouped ? [grouped] : [])];
}

export function bodyRoots(body: Body): Literal[] {
  return [...bodyBlocks(body).flatMap(rootsOf), ...(body.shortcut === undefined ? [] : [body.shortcut])];
}

/** The arguments that any code of a routine reads, and more. */
export function usedArguments({ ir, scalar, wide, fallback }: Routine): Set<Literal> {
  const roots = [...bodyRoots(scalar), ...wide.flatMap(bodyRoots), ...(fallback?.start ?? [])];
  return new Set([...roots, ...ir.live(roots).flatMap((operation) => ir.operands(operation))].map((x) => x & ~1));
}

/** The nodes among the operations that depend on the sources, and the sources themselves. */
export function dependents(ir: Ir, operations: readonly Literal[], sources: readonly Literal[]): Set<Literal> {
  const found = new Set(sources.map((source) => source & ~1));
  for (const operation of operations) if (ir.operands(operation).some((x) => found.has(x & ~1))) found.add(operation);
  return found;
}
