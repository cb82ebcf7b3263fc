// A Jacobian in the lanes of a vector unit: one sweep through the graph carries several seeds for the price of one. That
// does more operations than the best scalar program, in fewer instructions. What would be done in several sweeps is
// preaccumulated in scalars first, and the annealer then moves the line between the two.
import { isUnit, type Literal, literalOf, nodeOf, type Program, ProgramBuilder } from '../../src/core/program.js';
import type { Random } from '../../src/core/random.js';
import type { Search } from '../../src/core/search.js';
import type { Dag } from '../../src/instance/dag.js';
import { type Algebra, CONSTANT } from '../program/anneal/algebra.js';
import type { SweepDirection } from '../program/anneal/sweep-program.js';
import { randomResidue } from '../support/modular.js';
import { chooseGroups, type Group, maskOf, type ReachClass } from './groups.js';
import { type DerivativeProgram, type DerivativeTask, merged, type RootEntry, rate, type Starts } from './task.js';

/** The other direction is taken if it starts out so many times cheaper. */
const HOPELESS = 1.35;
/** The price of copying a label to all lanes, and of a sum that absorbs a product. */
const SPREAD = 0.7;
const ABSORPTION = 0.25;
/** Eliminations are considered in so many passes over the vertices. */
const PASSES = 4;
/** A varied start accepts eliminations that cost up to this much. */
const MOST_NOISE = 2;

export function laneStarts(task: DerivativeTask, search: Search<DerivativeProgram>): Starts {
  const { direction } = task.lanes as NonNullable<DerivativeTask['lanes']>;
  // A Hessian is its own transpose, so there the direction only chooses the triangle.
  const [preferred, other] = [direction, direction === 'tangent' ? 'adjoint' : 'tangent'].map((way) =>
    task.mirror ? sweeps(task, 'tangent', search, way === 'adjoint') : sweeps(task, way as SweepDirection, search),
  );
  return preferred.price > HOPELESS * other.price ? other : preferred;
}

/** The graph as a sweep meets it. */
function oriented(dag: Dag, direction: SweepDirection) {
  const vertices = Array.from({ length: dag.size }, (_, vertex) => vertex);
  return direction === 'tangent'
    ? {
        vertices,
        sources: [...dag.inputs],
        sinks: [...dag.outputs],
        tails: dag.from,
        heads: dag.to,
        entering: dag.incoming,
      }
    : {
        vertices: vertices.reverse(),
        sources: [...dag.outputs],
        sinks: [...dag.inputs],
        tails: dag.to,
        heads: dag.from,
        entering: dag.outgoing,
      };
}

function sweeps(
  task: DerivativeTask,
  direction: SweepDirection,
  search: Search<DerivativeProgram>,
  isUpper = false,
): Starts & { price: number } {
  const { dag, mirror } = task;
  const { width, contiguous } = task.lanes as NonNullable<DerivativeTask['lanes']>;
  const graph = oriented(dag, direction);
  const { sources, sinks, entering, tails } = graph;
  const reach = new Array<bigint>(dag.size).fill(0n);
  for (const [seed, source] of sources.entries()) reach[source] = maskOf([seed]);
  for (const vertex of graph.vertices) {
    for (let slot = entering.start[vertex]; slot < entering.start[vertex + 1]; slot++)
      reach[vertex] |= reach[tails[entering.edges[slot]]];
  }

  // The input that stands for the gradient comes last, and has no mirror image. It stays by itself.
  const shared = mirror ? sources.filter((source) => mirror[source] >= 0).length : sources.length;
  const classes = new Map<bigint, ReachClass>(reach.map((seeds) => [seeds, { seeds, edges: 0, results: 0 }]));
  for (const tail of tails) (classes.get(reach[tail]) as ReachClass).edges++;
  for (const sink of sinks) (classes.get(reach[sink]) as ReachClass).results++;
  const chosen = chooseGroups(shared, width, [...classes.values()], contiguous === direction, search.random);
  const groups: Group[] = [
    ...(isUpper ? chosen.groups.toReversed() : chosen.groups),
    ...sources.slice(shared).map((_, i) => [[shared + i]]),
  ];
  const places = groups.flatMap((group, index) =>
    group.flatMap((seeds, lane) => seeds.map((seed) => ({ seed, lane, group: index }))),
  );
  const rank = new Map(places.map(({ seed }, index) => [sources[seed], index]));

  const roots: { group: number; sink: number }[] = [];
  const entries: RootEntry[] = [];
  for (const group of groups.keys()) {
    const members = places.filter((place) => place.group === group);
    for (const sink of sinks) {
      const isWanted = (seed: number) =>
        !mirror || seed >= shared || (rank.get(sources[seed]) as number) <= (rank.get(mirror[sink]) as number);
      const found = members.filter(({ seed }) => reach[sink] & maskOf([seed]) && isWanted(seed));
      for (const { seed, lane } of found) {
        const [row, column] = direction === 'tangent' ? [sink, sources[seed]] : [sources[seed], sink];
        entries.push({ row, column, root: roots.length, lane });
      }
      if (found.length > 0) roots.push({ group, sink });
    }
  }

  const algebra = withSeeds(task.algebra, places.length, search.random);
  const masks = groups.map((group) => maskOf(group.flat()));
  const passes = reach.map((seeds) => masks.filter((mask) => mask & seeds).length);
  const build = (noise: number): Program => {
    const builder = new ProgramBuilder(algebra.first.length);
    const before = preaccumulate(task, graph, passes, builder, () => noise * search.random.fraction());
    const values = groups.map((_, group) => {
      const value = new Map<number, Literal>();
      for (const [index, place] of places.entries()) {
        if (place.group === group) value.set(sources[place.seed], literalOf(dag.labels.leaves + index));
      }
      for (const vertex of graph.vertices) {
        for (const [tail, label] of before[vertex]) {
          if (!value.has(tail)) continue;
          const term = builder.multiply(label, value.get(tail) as Literal);
          value.set(vertex, value.has(vertex) ? builder.add(value.get(vertex) as Literal, term) : term);
        }
      }
      return value;
    });
    const program = builder.build(roots.map(({ group, sink }) => values[group].get(sink) as Literal));
    search.spend(PASSES * tails.length + program.operator.length);
    return merged(program, algebra);
  };
  const first = { program: build(0), entries, seeds: places.map(({ lane }) => lane) };
  const price = rate(task, first.program, first.seeds).count + chosen.stores;
  return { first, algebra, price, start: () => build(MOST_NOISE * (2 * search.random.fraction() - 0.7)) };
}

function withSeeds(algebra: Algebra, count: number, random: Random): Algebra {
  const extend = (point: Int32Array) =>
    Int32Array.from({ length: point.length + count }, (_, leaf) => point[leaf] ?? randomResidue(random));
  const tier = Uint8Array.from({ length: algebra.tier.length + count }, (_, leaf) => algebra.tier[leaf] ?? CONSTANT);
  return { ...algebra, first: extend(algebra.first), second: extend(algebra.second), tier };
}

/**
 * Eliminates the vertices for which that saves more in the sweeps than it costs, give or take a `tolerance`. `passes` is
 * the number of sweeps that reach each vertex. Returns the labels of the edges that are left, by their head and tail.
 */
function preaccumulate(
  { dag, algebra }: DerivativeTask,
  { vertices, sources, sinks, tails, heads }: ReturnType<typeof oriented>,
  passes: readonly number[],
  builder: ProgramBuilder,
  tolerance: () => number,
): Map<number, Literal>[] {
  const before = vertices.map(() => new Map<number, Literal>());
  const after = vertices.map(() => new Set<number>());
  for (const [edge, label] of builder.run(dag.labels).entries()) {
    before[heads[edge]].set(tails[edge], label);
    after[tails[edge]].add(heads[edge]);
  }
  const folded = new Set<number>();
  const isConstant = (label: Literal) => algebra.tier[nodeOf(label)] === CONSTANT || folded.has(nodeOf(label));
  const combine = (result: Literal, a: Literal, b: Literal) => {
    if (isConstant(a) && isConstant(b)) folded.add(nodeOf(result));
    return result;
  };
  const edgePrice = (tail: number, ...factors: Literal[]) => passes[tail] + (factors.every(isConstant) ? 0 : SPREAD);

  const change = (vertex: number) => {
    // The first term of a sum is free if its label is a unit.
    let price = [...before[vertex].values()].some(isUnit) ? passes[vertex] : 0;
    for (const [tail, label] of before[vertex]) price -= edgePrice(tail, label);
    for (const head of after[vertex]) {
      const outer = before[head].get(vertex) as Literal;
      price -= edgePrice(vertex, outer);
      for (const [tail, inner] of before[vertex]) {
        if (!isUnit(inner) && !isUnit(outer) && !(isConstant(inner) && isConstant(outer))) price++;
        price += before[head].has(tail) ? ABSORPTION : edgePrice(tail, inner, outer);
      }
    }
    return price;
  };
  const left = new Set(vertices);
  for (const vertex of [...sources, ...sinks]) left.delete(vertex);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const vertex of pass % 2 ? left : [...left].reverse()) {
      if (change(vertex) > tolerance()) continue;
      for (const head of after[vertex]) {
        const outer = before[head].get(vertex) as Literal;
        before[head].delete(vertex);
        for (const [tail, inner] of before[vertex]) {
          const product = combine(builder.multiply(inner, outer), inner, outer);
          const twin = before[head].get(tail);
          before[head].set(tail, twin === undefined ? product : combine(builder.add(twin, product), twin, product));
          after[tail].add(head);
        }
      }
      for (const tail of before[vertex].keys()) after[tail].delete(vertex);
      before[vertex].clear();
      left.delete(vertex);
    }
  }
  return before;
}
