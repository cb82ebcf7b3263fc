import { InputError, quote } from '../core/errors.js';
import { type Fields, fieldsAt, listAt, nameAt } from '../core/fields.js';
import { checkLimit } from '../core/limits.js';
import { createGraph, type GraphInstance } from './graph.js';

/** What there is of an edge's block of the Jacobian. Costs are fused multiply-adds for one vector. */
export interface EdgeModels {
  readonly tangent?: number;
  readonly adjoint?: number;
  /** The dense block is at hand. */
  readonly given?: boolean;
  /** The memory that the adjoint model records. Without it, the cost of the adjoint stands in. */
  readonly tape?: number;
}

/** A graph whose vertices are vectors, as it is written in JSON. */
export interface BlockData {
  readonly problem: 'blocks';
  readonly name?: string;
  readonly sizes: Readonly<Record<string, number>>;
  readonly edges: readonly (readonly [from: string, to: string, models: EdgeModels])[];
}

/** A checked block graph. Vertices are numbered in a topological order, and edge `i` goes by the name `e<i>`. */
export interface BlockInstance {
  readonly kind: 'blocks';
  readonly name?: string;
  readonly names: readonly string[];
  readonly sizes: readonly number[];
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly models: readonly EdgeModels[];
  /** The sources and the sinks. A vertex without edges is neither. */
  readonly inputs: readonly number[];
  readonly outputs: readonly number[];
  /** The same graph with scalar vertices. */
  readonly skeleton: GraphInstance;
  readonly graph: GraphInstance['graph'];
}

/** With these, a pair of vertices and a vertex or an edge fit into one exact number. */
const MOST_VERTICES = 20_000;
const MOST_EDGES = 200_000;

const COSTS = ['tangent', 'adjoint', 'tape'] as const;

/** Checks the data and builds the instance. Throws an `InputError` that names the first fault. */
export function createBlocks(data: BlockData): BlockInstance {
  const sizes = new Map(Object.entries(fieldsAt(data.sizes, 'sizes')));
  const edges = listAt(data.edges, 'edges');
  checkLimit(sizes.size, MOST_VERTICES, 'vertices in a block graph');
  checkLimit(edges.length, MOST_EDGES, 'edges in a block graph');
  const models: EdgeModels[] = [];
  const ends = edges.map((edge, index) => {
    const fields = listAt(edge, `edges[${index}]`);
    if (fields.length < 2 || fields.length > 3) {
      throw new InputError(`edges[${index}] must be [from, to, models], not ${quote(edge)}`);
    }
    const [from, to] = [0, 1].map((side) => nameAt(fields[side], `edges[${index}][${side}]`));
    const place = edgePlace(index, from, to);
    for (const end of [from, to])
      if (sizes.get(end) === undefined) throw new InputError(`${place}: ${quote(end)} has no size`);
    models.push(modelsAt(fieldsAt(fields[2] ?? {}, `the models of ${place}`), place));
    return [from, to] as const;
  });
  const skeleton = createGraph({ name: data.name, vertices: [...sizes.keys()], edges: ends });
  const { names, from, to } = skeleton;
  const [tails, heads] = [new Set(from), new Set(to)];
  return {
    kind: 'blocks',
    name: skeleton.name,
    names,
    sizes: names.map((name) => wholeAt(sizes.get(name), `the size of ${quote(name)}`, 1)),
    from,
    to,
    models,
    skeleton,
    get graph() {
      return skeleton.graph;
    },
    inputs: [...names.keys()].filter((vertex) => tails.has(vertex) && !heads.has(vertex)),
    outputs: [...names.keys()].filter((vertex) => heads.has(vertex) && !tails.has(vertex)),
  };
}

/** The inverse of `createBlocks`. */
export function blockData({ name, names, sizes, from, to, models }: BlockInstance): BlockData {
  return {
    problem: 'blocks',
    ...(name !== undefined && { name }),
    sizes: Object.fromEntries(names.map((vertex, index) => [vertex, sizes[index]])),
    edges: models.map((model, edge) => [names[from[edge]], names[to[edge]], model]),
  };
}

/** The models of the instance, without the adjoint models that record more than `limit`. */
export function withinTape(instance: BlockInstance, limit = Infinity): EdgeModels[] {
  const { names, from, to } = instance;
  return instance.models.map((model, edge) => {
    const { adjoint, ...others } = model;
    if (adjoint === undefined || (model.tape ?? adjoint) <= limit) return model;
    if (others.given || others.tangent !== undefined) return others;
    const place = edgePlace(edge, names[from[edge]], names[to[edge]]);
    throw new InputError(`${place} has only an adjoint, whose tape of ${model.tape ?? adjoint} exceeds ${limit}`);
  });
}

const edgePlace = (edge: number, from: string, to: string) => `the edge e${edge} from ${quote(from)} to ${quote(to)}`;

function modelsAt(fields: Fields, place: string): EdgeModels {
  const unknown = Object.keys(fields).find((key) => key !== 'given' && !COSTS.some((cost) => cost === key));
  if (unknown) throw new InputError(`${place}: unknown field ${quote(unknown)}: use tangent, adjoint, given or tape`);
  const given = fields.given ?? false;
  if (typeof given !== 'boolean') throw new InputError(`${place}: given must be true or false, not ${quote(given)}`);
  const costs = COSTS.filter((key) => (fields[key] ?? null) !== null).map((key) => [
    key,
    wholeAt(fields[key], `${place}: ${key}`, 0),
  ]);
  const models: EdgeModels = { ...Object.fromEntries(costs), ...(given && { given }) };
  if (models.given || models.tangent !== undefined || models.adjoint !== undefined) return models;
  throw new InputError(`${place} has no tangent or adjoint model, and its block is not given`);
}

function wholeAt(value: unknown, place: string, least: number): number {
  if (Number.isSafeInteger(value) && (value as number) >= least) return value as number;
  throw new InputError(`${place} must be a whole number of at least ${least} and below 2^53, not ${quote(value)}`);
}
