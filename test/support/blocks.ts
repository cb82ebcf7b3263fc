import { blockGraph } from '../../solvers/blocks/graph.js';
import { Random } from '../../src/core/random.js';
import { createBlocks } from '../../src/index.js';

/** A small block graph with all that is awkward: parallel edges, missing and free models, given blocks with models. */
export function smallBlocks(seed, { vertices = 5, edges = 6 } = {}) {
  const random = new Random(seed);
  const sizes = Array.from({ length: vertices }, () => 1 + random.below(6));
  const cost = () => (random.below(12) === 0 ? 0 : 1 + random.below(30));
  return createBlocks({
    problem: 'blocks',
    sizes: Object.fromEntries(sizes.map((size, vertex) => [`v${vertex}`, size])),
    edges: Array.from({ length: edges }, () => {
      const tail = random.below(vertices - 1);
      const head = Math.min(vertices - 1, tail + 1 + random.below(2));
      const [tangent, adjoint] = [cost(), cost()];
      const both = { tangent, adjoint };
      const models = [both, both, both, { tangent }, { adjoint }, { given: true }, { ...both, given: true }];
      return [`v${tail}`, `v${head}`, random.pick(models)];
    }),
  });
}

export const graphOf = (instance) => blockGraph(instance, instance.models);

/** The cheapest block program, from the definition: a value is a set of paths, made in any way from smaller ones. */
export function bruteForceBlocks({ sizes, from, to, models, inputs }) {
  const ends = (path) => [from[path[0]], to[path.at(-1)]];
  const setOf = (paths) => [...new Set(paths.filter((path) => path.length > 0).map(String))].sort().join(' ');
  const pathsOf = (set) => set.split(' ').map((path) => path.split(',').map(Number));

  function* ways(paths) {
    const [source, target] = ends(paths[0]);
    const [first, last] = [paths[0][0], paths[0].at(-1)];
    if (paths.length === 1 && paths[0].length === 1 && models[first].given) yield [0];
    if (paths.every((path) => path.at(-1) === last)) {
      yield [sizes[source] * (models[last].tangent ?? Infinity), paths.map((path) => path.slice(0, -1))];
    }
    if (paths.every((path) => path[0] === first)) {
      yield [sizes[target] * (models[first].adjoint ?? Infinity), paths.map((path) => path.slice(1))];
    }
    for (const middle of paths[0].slice(1).map((edge) => from[edge])) {
      const places = paths.map((path) => path.findIndex((edge) => from[edge] === middle));
      if (places.includes(-1)) continue;
      const sides = [paths.map((path, i) => path.slice(0, places[i])), paths.map((path, i) => path.slice(places[i]))];
      const [early, late] = sides.map((side) => pathsOf(setOf(side)).length);
      if (early * late === paths.length) yield [sizes[source] * sizes[middle] * sizes[target], ...sides];
    }
    for (let subset = 1; subset < 2 ** (paths.length - 1); subset++) {
      yield [0, ...[0, 1].map((side) => paths.filter((_, i) => ((subset >> i) & 1) === side))];
    }
  }

  // The largest goal goes first, so none that is done can be asked for again.
  const known = new Map([['', 0]]);
  const weight = (set) => pathsOf(set).flat().length;
  const cheapest = (wanted) => {
    const goals = [...new Set(wanted)].filter(Boolean).sort((a, b) => weight(b) - weight(a) || (a < b ? -1 : 1));
    const key = goals.join(';');
    if (!known.has(key)) {
      const costs = [...ways(pathsOf(goals[0]))].map(([cost, ...parts]) =>
        cost === Infinity ? cost : cost + cheapest([...goals.slice(1), ...parts.map(setOf)]),
      );
      known.set(key, Math.min(...costs));
    }
    return known.get(key);
  };
  const onward = (vertex) => {
    const edges = [...from.keys()].filter((edge) => from[edge] === vertex);
    return edges.length === 0 ? [[]] : edges.flatMap((edge) => onward(to[edge]).map((rest) => [edge, ...rest]));
  };
  const paths = inputs.flatMap(onward);
  return cheapest(paths.map((path) => setOf(paths.filter((other) => `${ends(other)}` === `${ends(path)}`))));
}
