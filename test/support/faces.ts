import { isUnit, Tally } from '../../src/core/program.js';

/**
 * Face elimination exactly as it is defined, with every arc spelled out and twins sought among all nodes. A state is
 * never changed: `eliminated` returns a new one.
 */
export function lineGraph(dag) {
  const tally = new Tally();
  const labels = tally.run(dag.labels);
  const edges = [...dag.from.keys()];
  const nodes = edges.map((id) => ({ id, from: dag.from[id], to: dag.to[id], unit: isUnit(labels[id]) }));
  const arcs = edges.flatMap((edge) => [
    ...(dag.inputs.includes(dag.from[edge]) ? [[`x${dag.from[edge]}`, edge]] : []),
    ...(dag.isOutput[dag.to[edge]] ? [[edge, `y${dag.to[edge]}`]] : []),
    ...edges.filter((next) => dag.from[next] === dag.to[edge]).map((next) => [edge, next]),
  ]);
  return { nodes, arcs, numbered: edges.length, multiplications: 0, additions: tally.additions, used: [] };
}

export const facesIn = ({ arcs }) => arcs.filter((arc) => arc.every(Number.isInteger));

export const costOfState = ({ multiplications, additions }) => ({
  multiplications,
  additions,
  total: multiplications + additions,
});

export function eliminated(before, [i, j]) {
  const state = { ...before, nodes: before.nodes.map((node) => ({ ...node })), arcs: [...before.arcs] };
  const [first, second] = [i, j].map((id) => state.nodes.find((node) => node.id === id));
  const predecessors = (id) =>
    state.arcs
      .filter((arc) => arc[1] === id)
      .map((arc) => arc[0])
      .sort();
  const successors = (id) =>
    state.arcs
      .filter((arc) => arc[0] === id)
      .map((arc) => arc[1])
      .sort();
  const addToNodeLike = (start, end, except) => {
    const [wantedBefore, wantedAfter] = [predecessors(start).join(), successors(end).join()];
    const twin = state.nodes.find(
      ({ id }) => id !== except && predecessors(id).join() === wantedBefore && successors(id).join() === wantedAfter,
    );
    if (!twin) return false;
    twin.unit = false;
    state.additions++;
    return true;
  };

  state.used = [...state.used, `${first.from} ${first.to} ${second.to}`];
  if (!first.unit && !second.unit) state.multiplications++;
  if (!addToNodeLike(i, j)) {
    const id = state.numbered++;
    state.nodes.push({ id, from: first.from, to: second.to, unit: first.unit && second.unit });
    state.arcs.push(...predecessors(i).map((p) => [p, id]), ...successors(j).map((s) => [id, s]));
  }
  state.arcs = state.arcs.filter((arc) => arc[0] !== i || arc[1] !== j);
  for (const id of [i, j]) {
    if (predecessors(id).length > 0 && successors(id).length > 0 && !addToNodeLike(id, id, id)) continue;
    state.nodes = state.nodes.filter((node) => node.id !== id);
    state.arcs = state.arcs.filter((arc) => !arc.includes(id));
  }
  return state;
}

/** The least count of each kind over all face sequences, or `undefined` if there are more than `limit` states. */
export function faceOptima(dag, refill, limit) {
  const known = new Map();
  const remaining = (state) => {
    const name = (id) => state.nodes.find((node) => node.id === id)?.name ?? id;
    for (const node of state.nodes) {
      const place = state.nodes.filter((other) => other.from === node.from && other.to === node.to).indexOf(node);
      node.name = `${node.from}-${node.to}-${place}${node.unit ? 'u' : ''}`;
    }
    const key = `${state.arcs.map((arc) => arc.map(name)).sort()}${refill ? '' : state.used.toSorted()}`;
    if (known.has(key) || known.size > limit) return known.get(key) ?? {};
    const worst = facesIn(state).length > 0 ? Infinity : 0;
    const least = { multiplications: worst, additions: worst, total: worst };
    for (const face of facesIn(state)) {
      if (known.size > limit) break;
      const next = eliminated(state, face);
      if (!refill && state.used.includes(next.used.at(-1))) continue;
      const rest = remaining(next);
      for (const kind in least) {
        least[kind] = Math.min(least[kind], costOfState(next)[kind] - costOfState(state)[kind] + rest[kind]);
      }
    }
    known.set(key, least);
    return least;
  };
  const start = lineGraph(dag);
  const least = remaining(start);
  if (known.size > limit) return undefined;
  return { ...least, additions: least.additions + start.additions, total: least.total + start.additions };
}
