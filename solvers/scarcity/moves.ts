import { isUnit, nodeOf, ONE } from '../../src/core/program.js';
import { NONE } from '../elimination/graph/sparse-graph.js';
import { eliminate, type Step } from '../elimination/graph/steps.js';
import type { Orientation, RemainderGraph } from './graph.js';

/**
 * The transformations that keep the Jacobian, besides elimination. Rerouting and normalization are those of Lyons and
 * Utke, "On the Practical Exploitation of Scarcity" (2008). Extraction is the inverse of vertex elimination.
 */

export const REROUTE = 3;
export const NORMALIZE = 4;
export const EXTRACT = 5;

/** Each kind gives its own meaning to the vertices. Described forward, a `mirrored` move acts on the transpose. */
export interface Move extends Step {
  readonly mirrored?: boolean;
  readonly third?: number;
  /** The spare vertex that an extraction uses. */
  readonly spare?: number;
}

/** Walks that meet more vertices than this give up. */
const HORIZON = 128;

/** False if the move does not apply. It may then be half done, and has to be taken back. */
export function perform(graph: RemainderGraph, move: Move): boolean {
  const { kind, pivot, other, third = NONE, spare = NONE } = move;
  const view = move.mirrored ? graph.backward : graph.forward;
  let done: boolean;
  if (kind === REROUTE) done = reroute(view, third, pivot, other);
  else if (kind === NORMALIZE) done = normalize(view, pivot, other);
  else if (kind === EXTRACT) done = extract(view, pivot, other, third, spare);
  else done = eliminate(graph, move);
  graph.prune();
  return done;
}

/**
 * Postrouting, or in the mirror prerouting: the edge from `source` to `target` takes a detour through the pivot. What
 * the pivot's other predecessors would then send along is subtracted.
 */
function reroute(view: Orientation, source: number, pivot: number, target: number): boolean {
  const { graph } = view;
  const [direct, detour] = [view.label(source, target), view.label(source, pivot)];
  if (direct === NONE || detour === NONE || (view.mirrored && graph.isTerminal[pivot])) return false;
  const ratio = mayReach(view, target, pivot) ? NONE : graph.quotient(direct, detour);
  if (ratio === NONE) return false;
  view.absorb(pivot, target, ratio);
  for (const from of view.before(pivot)) {
    view.absorb(from, target, (from === source ? direct : graph.values.multiply(view.label(from, pivot), ratio)) ^ 1);
  }
  return true;
}

function mayReach(view: Orientation, from: number, to: number): boolean {
  const seen = new Set([from]);
  for (const vertex of seen) {
    if (vertex === to || seen.size > HORIZON) return true;
    for (const next of view.after(vertex)) seen.add(next);
  }
  return false;
}

/**
 * Makes the edge from `source` to the pivot a unit, by dividing the edges into the pivot and multiplying those out of
 * it. The vertices that unit edges tie to the pivot are scaled with it, so those edges stay units; if an input or an
 * output is among them, the pivot is scaled alone.
 */
function normalize(view: Orientation, pivot: number, source: number): boolean {
  const { graph } = view;
  const scale = view.label(source, pivot);
  if (scale === NONE || isUnit(scale) || graph.isTerminal[pivot]) return false;
  const tied = unitCluster(view, pivot);
  const cluster = tied && !tied.has(source) ? tied : new Set([pivot]);
  for (const vertex of cluster) {
    for (const from of view.before(vertex)) {
      if (cluster.has(from)) continue;
      const quotient = graph.quotient(view.label(from, vertex), scale);
      if (quotient === NONE) return false;
      graph.relabel(view.find(from, vertex), quotient);
    }
    for (const to of view.after(vertex)) {
      if (!cluster.has(to)) graph.relabel(view.find(vertex, to), graph.values.multiply(view.label(vertex, to), scale));
    }
  }
  return true;
}

function unitCluster(view: Orientation, pivot: number): Set<number> | undefined {
  const cluster = new Set([pivot]);
  for (const vertex of cluster) {
    if (view.graph.isTerminal[vertex] || cluster.size > HORIZON) return undefined;
    for (const from of view.before(vertex)) if (isUnit(view.label(from, vertex))) cluster.add(from);
    for (const to of view.after(vertex)) if (isUnit(view.label(vertex, to))) cluster.add(to);
  }
  return cluster;
}

/**
 * Grows the edges from the pivot to `first` and `second` into a block of rank one, and sends the block through a spare
 * vertex. With one source, this factors out a label that several edges share; with equal labels, it merges twins.
 */
function extract(view: Orientation, pivot: number, first: number, second: number, spare: number): boolean {
  const { graph } = view;
  const base = view.label(pivot, first);
  if (base === NONE || view.label(pivot, second) === NONE || first === second) return false;
  if (graph.isIntermediate(spare)) return false;
  const fits = (from: number, to: number) => {
    const label = view.label(from, to);
    return label !== NONE && graph.values.areProportional(label, view.label(from, first), view.label(pivot, to), base);
  };
  const sources = view.before(first).filter((from) => fits(from, second));
  const ratioTo = (to: number) => {
    if (sources.length === 1 && nodeOf(view.label(pivot, to)) !== nodeOf(base)) return NONE;
    return sources.every((from) => fits(from, to)) ? graph.quotient(view.label(pivot, to), base) : NONE;
  };
  if (ratioTo(second) === NONE) return false;

  for (const to of view.after(pivot)) {
    const ratio = to === first ? NONE : ratioTo(to);
    if (ratio === NONE) continue;
    view.absorb(spare, to, ratio);
    for (const from of sources) graph.unlink(view.find(from, to));
  }
  view.absorb(spare, first, ONE);
  for (const from of sources) {
    view.absorb(from, spare, view.label(from, first));
    graph.unlink(view.find(from, first));
  }
  return true;
}
