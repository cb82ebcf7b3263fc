import type { Budget } from '../../../src/core/budget.js';
import type { Objective } from '../../../src/core/options.js';
import { isUnit, Tally } from '../../../src/core/program.js';
import { type Certifier, type ProofLine, type ProofSection, provenBy } from '../../../src/core/proof.js';
import type { Task } from '../../space.js';
import { type CaseRules, type Evidence, type ProofCase, writeCases } from '../../support/cases.js';
import { MAX_BOUNDED_EDGES, type RouteBound, routeBound } from '../bounds/elimination.js';
import { certifySums } from '../bounds/sums.js';
import { ANY, DualGraph } from '../graph/dual-graph.js';
import { NONE } from '../graph/sparse-graph.js';
import { ReversibleDual } from './reversible-dual.js';

/** The first sample of routes is sized for so many iterations, and each further one for so many times more. */
const FIRST_SAMPLE = 200_000;
const GROWTH = 5;
const LAST_SAMPLE = 25_000_000;
/** The most that one sample takes of what is left, and that the slower bound on the additions takes. */
const ROUTE_SHARE = 0.7;
const SUM_SHARE = 0.4;
/** Past this many edges case splits are out of reach by far. */
const MAX_SPLIT_EDGES = 200;
/** The evidence for one case gets so many iterations, and so many rounds without progress. */
const CASE_ITERATIONS = 50_000;
const CASE_PATIENCE = 12;

/** A section for each count. They hold for vertices, edges and faces. */
export const certifyRoutes: Certifier<Task> = (task, budget, target) => {
  const { dag, minimize } = task;
  if (dag.from.length > MAX_BOUNDED_EDGES) return [];
  const dual = new DualGraph(dag, new Tally());
  const sections: ProofSection[] = [];
  const missing = (other: Objective) => target - (minimize === 'total' ? provenBy(sections, other) : 0);
  const byRoutes = (count: Objective, wanted: number, work: number) => {
    const turn = budget.portion(ROUTE_SHARE, work);
    const spent = dual.tally.cost[count];
    const found = routeBound(dual, count, turn, wanted - spent);
    sections.push({ rule: 'faces', count, bound: spent + found.bound, lines: routeLines(dual, found) });
    return found.sampled || !turn.spend(0);
  };

  // The searches for the two counts take turns, as it is not known how the target divides between them.
  let [sums, products] = [minimize !== 'multiplications', minimize !== 'additions'];
  const goesOn = () => provenBy(sections, minimize) < target && budget.spend(0);
  for (let work = FIRST_SAMPLE; work <= LAST_SAMPLE && goesOn(); work *= GROWTH) {
    if (sums) sums = byRoutes('additions', missing('multiplications'), work);
    if (products && goesOn()) products = byRoutes('multiplications', missing('additions'), work);
    if (work === FIRST_SAMPLE && minimize !== 'multiplications' && goesOn()) {
      sections.push(...certifySums(task, budget.portion(SUM_SHARE), missing('multiplications')));
    }
  }
  return sections;
};

export const certifyFaces: Certifier<Task> = (task, budget, target) => splitCases('faces', task, budget, target);
export const certifyEdges: Certifier<Task> = (task, budget, target) => splitCases('edges', task, budget, target);

function splitCases(rule: 'faces' | 'edges', task: Task, budget: Budget, target: number): ProofSection[] {
  const { dag, minimize, memory } = task;
  if (dag.from.length > MAX_SPLIT_EDGES) return [];
  const dual = new ReversibleDual(dag, new Tally());
  const spent = dual.tally.cost[minimize];

  function* play(steps: readonly NamedStep[]): Generator<ProofCase<ReversibleDual>> {
    for (const [name, take] of steps) {
      const before = dual.tally.cost[minimize];
      dual.checkpoint();
      take();
      yield { name, cost: dual.tally.cost[minimize] - before, state: dual };
      dual.rollBack();
    }
  }
  const evidence = (wanted: number, patience?: number): Evidence => {
    const found = routeBound(dual, minimize, budget.portion(1, CASE_ITERATIONS), wanted, patience);
    return { bound: found.bound, lines: () => routeLines(dual, found) };
  };
  const rules: CaseRules<ReversibleDual> = {
    key: keyOf,
    evidence: (_, wanted) => evidence(wanted, CASE_PATIENCE),
    split: () => ({ on: [], cases: play(rule === 'faces' ? faceSteps(dual) : edgeSteps(dual)) }),
  };
  const { bound, lines } = writeCases(rules, dual, evidence(target - spent), target - spent, budget, memory);
  return [{ rule, count: minimize, bound: spent + bound, lines }];
}

type NamedStep = readonly [name: string, take: () => void];

function faceSteps(dual: DualGraph): NamedStep[] {
  const { from, to } = dual.nodes;
  const nodes = listed(dual);
  return nodes.flatMap((first, i) =>
    nodes.flatMap((second, j): NamedStep[] =>
      to[first] === from[second] && dual.joins(first, second)
        ? [[`${i} ${j}`, () => dual.eliminate(first, second)]]
        : [],
    ),
  );
}

function edgeSteps(dual: DualGraph): NamedStep[] {
  return listed(dual).flatMap((node, i) => {
    const [from, to] = [dual.nodes.from[node], dual.nodes.to[node]];
    const steps: NamedStep[] = [];
    if (!dual.dag.isOutput[to]) steps.push([`front ${i}`, () => dual.eliminateAll(from, to, ANY)]);
    if (dual.nodes.inDegree[from] > 0) steps.push([`back ${i}`, () => dual.eliminateAll(ANY, from, to)]);
    return steps;
  });
}

/** The live nodes as the checker lists them: by their ends, and then by age. */
function listed({ nodes: { from, to }, number }: DualGraph): number[] {
  const live = [...number.keys()].filter((node) => number[node] !== NONE);
  return live.sort((a, b) => from[a] - from[b] || to[a] - to[b] || number[a] - number[b]);
}

function placesOf(nodes: readonly number[]): (route: readonly number[]) => number[] {
  const places: number[] = [];
  for (const [place, node] of nodes.entries()) places[node] = place;
  return (route) => route.map((node) => places[node]);
}

function keyOf(dual: DualGraph): string {
  const { from, to, label } = dual.nodes;
  const nodes = listed(dual);
  const places = placesOf(nodes);
  const describe = (node: number) =>
    `${from[node]}${isUnit(label[node]) ? '=' : ':'}${to[node]} ${places(dual.after(node)).sort()}`;
  return nodes.map(describe).join(';');
}

const routeLines = (dual: DualGraph, found: RouteBound) => [...priceLines(dual, found), ...detourLines(dual, found)];

function priceLines(dual: DualGraph, { routes, shares }: RouteBound): ProofLine[] {
  if (!shares?.bound) return [];
  const places = placesOf(listed(dual));
  const { scale, costs } = shares.witness();
  let piece = 1;
  const lines = routes.map((route): ProofLine => {
    const start = piece;
    piece += (route.length * (route.length - 1)) / 2;
    return ['path', places(route), Array.from(costs.subarray(start, piece))];
  });
  return [['scale', scale], ...lines.filter(([, , own]) => (own as number[]).at(-1))];
}

function detourLines(dual: DualGraph, { detours }: RouteBound): ProofLine[] {
  const places = placesOf(listed(dual));
  return detours.map((routes) => ['detour', ...routes.map(places)]);
}
