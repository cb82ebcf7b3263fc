import { costOf } from '../../src/core/cost.js';
import { isUnit, programCost } from '../../src/core/program.js';
import { awkwardGraph, taskOf } from './graphs.js';

// Edge elimination written plainly, for brute force. A state maps each edge, as "from to", to whether it is a unit.

export function edgesOf({ dag }) {
  const edges = new Map(Array.from(dag.from, (from, i) => [`${from} ${dag.to[i]}`, isUnit(dag.labels.roots[i])]));
  return { edges, banned: new Set(), cost: programCost(dag.labels) };
}

/** The states that one step leads to, each with the cost of that step. */
export function successorsOf({ dag, refill }, { edges, banned }) {
  const pairs = [...edges.keys()].map((key) => key.split(' '));
  const into = (vertex) => pairs.filter(([, to]) => to === vertex);
  const outOf = (vertex) => pairs.filter(([from]) => from === vertex);
  const step = (edge, firsts, seconds, dropped) => {
    const after = new Map(edges);
    let [multiplications, additions] = [0, 0];
    for (const first of firsts) {
      for (const second of seconds) {
        const key = `${first[0]} ${second[1]}`;
        if (banned.has(key)) return [];
        const [a, b] = [edges.get(first.join(' ')), edges.get(second.join(' '))];
        if (!a && !b) multiplications++;
        if (after.has(key)) additions++;
        after.set(key, a && b && !after.has(key));
      }
    }
    for (const gone of [edge, ...dropped]) after.delete(gone.join(' '));
    const touched = new Set([...after.keys()].flatMap((key) => key.split(' ')));
    const bans = refill ? [] : [...banned, edge.join(' ')];
    const nowBanned = new Set(bans.filter((key) => key.split(' ').every((end) => touched.has(end))));
    return [{ edges: after, banned: nowBanned, cost: costOf(multiplications, additions) }];
  };
  const next = pairs.flatMap((edge) => {
    const [from, to] = edge;
    const [before, behind] = [into(from), outOf(to)];
    const endsSource = outOf(from).length === 1 && !dag.isOutput[from];
    return [
      ...(before.length > 0 ? step(edge, before, [edge], endsSource ? before : []) : []),
      ...(behind.length > 0 && !dag.isOutput[to]
        ? step(edge, [edge], behind, into(to).length === 1 ? behind : [])
        : []),
    ];
  });
  return { complete: pairs.every(([from]) => into(from).length === 0), next };
}

/** Awkward tasks with two intermediates or more, and few enough edges for brute force. */
export function smallTasks(count, maxEdges, options, firstSeed = 1) {
  const tasks = [];
  for (let seed = firstSeed; tasks.length < count; seed++) {
    const task = taskOf(awkwardGraph(seed, 3), options);
    if (task.dag.intermediates.length > 1 && task.dag.from.length <= maxEdges) tasks.push(task);
  }
  return tasks;
}
