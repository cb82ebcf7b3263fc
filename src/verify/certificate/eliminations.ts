import type { Objective } from '../../core/options.js';
import { type Alternative, checkCases } from './cases.js';
import { DualState, type StateNode } from './dual.js';
import { checkDeviations } from './exchanges.js';
import type { ProofGraph } from './graph.js';
import { openLedger } from './ledger.js';
import { readEntries } from './programs.js';
import type { ProofReader } from './reader.js';
import { Span } from './span.js';

/** The steps that a state allows, each with the faces that it eliminates. */
type StepRule = (state: DualState) => (readonly [name: string, faces: (readonly [StateNode, StateNode])[]])[];

export const faceSteps: StepRule = (state) =>
  state.nodes.flatMap((first, i) =>
    state.nodes.flatMap((second, j) => (state.joins(first, second) ? [[`${i} ${j}`, [[first, second]]] as const] : [])),
  ) as ReturnType<StepRule>;

/** An edge is eliminated with all its faces on one side. One into an output cannot go to the front. */
export const edgeSteps: StepRule = (state) =>
  state.nodes.flatMap((edge, i) => {
    const front = state.graph.outputs.has(edge.to) ? [] : state.nodes.filter((next) => state.joins(edge, next));
    const back = state.nodes.filter((previous) => state.joins(previous, edge));
    const steps: ReturnType<StepRule> = [
      [`front ${i}`, front.map((next) => [edge, next])],
      [`back ${i}`, back.map((previous) => [previous, edge])],
    ];
    return steps.filter(([, faces]) => faces.length > 0);
  });

/** A bound for all sequences of the given steps: by splits on the next step, by prices and by detours. */
export function checkElimination(graph: ProofGraph, steps: StepRule, count: Objective, proof: ProofReader): number {
  const costOf = ({ multiplications, additions }: Pick<DualState, 'multiplications' | 'additions'>) =>
    ({ multiplications, additions, total: multiplications + additions })[count];
  const start = DualState.of(graph);
  const rules = {
    key: (state: DualState) => state.key(),
    evidence: (state: DualState) => costOf({ multiplications: prices(state, proof), additions: detours(state, proof) }),
    alternatives: (state: DualState) =>
      steps(state).map(([name, faces]): Alternative<DualState> => {
        const next = state.after(faces);
        return [name, costOf(next), next];
      }),
  };
  return costOf(start) + checkCases(rules, start, proof);
}

/**
 * An elimination ends with each path as one node, and gets there by multiplying stretches that meet. A product of a
 * stretch from u to v and one from v to w has the type (u, v, w). It may be free only if one of them is all units.
 */
function prices(state: DualState, proof: ProofReader): number {
  const ledger = openLedger(proof);
  if (!ledger) return 0;
  for (const [places, listed] of proof.each('path')) {
    const path = readPath(state, places, proof);
    const worths = proof.integers(listed);
    proof.require(worths.length === (path.length * (path.length - 1)) / 2, 'each stretch needs one worth');
    // A stretch runs from the node at `start` to the one before `end`.
    const worth = (start: number, end: number) => (end - start < 2 ? 0 : worths[(end * (end - 1)) / 2 - 1 - start]);
    const factorsBefore = [0];
    for (const [i, { unit }] of path.entries()) factorsBefore.push(factorsBefore[i] + Number(!unit));
    for (let end = 2; end <= path.length; end++) {
      for (let start = 0; start + 2 <= end; start++) {
        for (let middle = start + 1; middle < end; middle++) {
          const costs = factorsBefore[start] < factorsBefore[middle] && factorsBefore[middle] < factorsBefore[end];
          const type = costs ? `${path[start].from} ${path[middle].from} ${path[end - 1].to}` : undefined;
          ledger.charge(type, worth(start, end), worth(start, middle), worth(middle, end));
        }
      }
    }
    ledger.addTerm(worth(0, path.length));
  }
  return ledger.products;
}

/**
 * Take each node for a variable, and consider the differences between the exponents of two terms of one value. A product
 * leaves the span of all such differences as it is, and a sum adds one dimension at most. Two paths with the same ends
 * become terms of one entry, so there are at least as many additions as their differences have dimensions.
 */
function detours(state: DualState, proof: ProofReader): number {
  const span = new Span();
  for (const [first, second] of proof.each('detour')) {
    const [one, other] = [readPath(state, first, proof), readPath(state, second, proof)];
    proof.require(one[0].from === other[0].from && one.at(-1)?.to === other.at(-1)?.to, 'the paths have other ends');
    span.add([...one.map(({ age }) => [age, 1] as const), ...other.map(({ age }) => [age, -1] as const)]);
  }
  return span.rank;
}

/** An elimination makes the same additions if each edge has a variable of its own, and is then such a program. */
export function checkSums(graph: ProofGraph, count: Objective, proof: ProofReader): number {
  const { nodes, additions } = DualState.of(graph);
  const edges = nodes.map(({ from, to }, place) => ({ from, to, variable: place + 1, negative: false }));
  return additions + checkDeviations(readEntries({ ...graph, edges }, proof), count, proof);
}

function readPath(state: DualState, places: unknown, proof: ProofReader): StateNode[] {
  const path = proof.integers(places, 0, state.nodes.length - 1).map((place) => state.nodes[place]);
  const { inputs, outputs } = state.graph;
  const isJoined = path.every((node, i) => i === 0 || state.joins(path[i - 1], node));
  const isWhole = path.length > 0 && inputs.has(path[0].from) && outputs.has(path[path.length - 1].to);
  proof.require(isJoined && isWhole, 'this is no path from an input to an output');
  return path;
}
