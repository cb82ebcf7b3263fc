import type { Ending, Search } from '../../src/core/search.js';
import { opposite, randomEdge } from '../elimination/graph/steps.js';
import { coarsen } from './coarsen.js';
import { baselinesOf, Course } from './course.js';
import { Descent } from './descent.js';
import { followHeuristic } from './lyons-utke.js';
import type { Remainder, ScarcityTask } from './task.js';

/**
 * Annealing over courses, by ruin and recreate (Schrimpf and others, 2000). An elimination cannot be inverted, but it
 * can be left out: each round drops the moves in one region from the course, replays the others, and descends there.
 */

/** In non-unit edges, at the start of a cooling. */
const TEMPERATURE = 0.25;
/** The most vertices that a round ruins. Larger regions escape more, and take longer to mend. */
const MAX_REGION = 8;
/** How often a region is a run of moves rather than a walk through the graph: once in so many. */
const RUN_ODDS = 3;
/** A ruined region gets fewer random moves than this, and then so many descents from each of its vertices. */
const MAX_KICKS = 3;
const ATTEMPTS = 2;
/** The shares of the budget for the heuristic of Lyons and Utke, and for each greedy start. */
const HEURISTIC_SHARE = 0.4;
const START_SHARE = 0.5;
/** So many cycles without a gain end the search, and one more for every few edges. */
const PATIENCE = 3;
const EDGES_PER_CYCLE = 16;
/** A cooling has twice the rounds of the last and so many more, up to as many for each edge. */
const ROUNDS = 8;

export function annealRemainders(task: ScarcityTask, search: Search<Remainder>): Ending {
  const course = new Course(task);
  const heuristic = followHeuristic(course, search.phase(HEURISTIC_SHARE));
  const replays = [heuristic, ...baselinesOf(task).reverse()].map((moves) => () => course.follow(moves));
  const afresh = () => coarsen(course, search.phase(START_SHARE));
  const annealer = new CourseAnnealer(course, search);
  const size = task.dag.from.length;
  let best = { moves: heuristic, energy: Infinity };
  const resume = () => course.follow(best.moves);
  // Each start is first only polished. Every later cycle anneals a new start, an old one and the best course.
  const patience = PATIENCE + size / EDGES_PER_CYCLE;
  for (let rounds = 0, failures = 0; failures < patience; rounds = Math.min(2 * rounds + ROUNDS, ROUNDS * size)) {
    failures++;
    for (const start of rounds === 0 ? [afresh, ...replays] : [afresh, resume, search.random.pick(replays)]) {
      if (!search.spend(0)) return;
      start();
      annealer.polish();
      annealer.wander(rounds);
      const count = search.incumbent.cutoff;
      course.submit(search);
      if (search.incumbent.cutoff < count) failures = 0;
      if (course.energy <= best.energy) best = { moves: [...course.moves], energy: course.energy };
    }
  }
  return 'stalled';
}

class CourseAnnealer {
  private readonly descent: Descent;

  constructor(
    private readonly course: Course,
    private readonly search: Search<Remainder>,
  ) {
    this.descent = new Descent(course, search.random);
  }

  /** Descends from every vertex, and then tries each until a pass gains less than an edge. */
  polish(): void {
    const { course, search } = this;
    const { graph } = course;
    for (let pass = 0, before = Infinity; pass < 2 || course.energy <= before - 1; pass++) {
      before = course.energy;
      const live = [...graph.firstIn.keys()].filter((vertex) => graph.inDegree[vertex] + graph.outDegree[vertex] > 0);
      for (const vertex of search.random.shuffle(live)) {
        if (!course.spend(search)) return;
        this.descent.attempt(vertex, pass === 0 ? 0 : undefined);
      }
    }
  }

  /** Leaves the course at the best that it met. */
  wander(rounds: number): void {
    const { course, search } = this;
    let current = { moves: [...course.moves], energy: course.energy };
    let best = current;
    for (let round = 0; round < rounds && course.spend(search); round++) {
      const region = this.randomRegion();
      course.follow(current.moves.filter(({ pivot }) => !region.has(pivot)));
      this.recreate(region);
      const temperature = TEMPERATURE * (1 - round / rounds);
      if (course.energy > current.energy - temperature * Math.log(search.random.fraction())) continue;
      current = { moves: [...course.moves], energy: course.energy };
      if (current.energy < best.energy) best = current;
    }
    course.follow(best.moves);
  }

  /** The vertices on a random walk through the original graph, or the pivots of a few moves in a row. */
  private randomRegion(): Set<number> {
    const { random } = this.search;
    const { task, moves } = this.course;
    const { size, from, to, incoming, outgoing } = task.dag;
    const length = 1 + random.below(MAX_REGION);
    if (moves.length > 0 && random.below(RUN_ODDS) === 0) {
      const start = random.below(moves.length);
      return new Set(moves.slice(start, start + length).map(({ pivot }) => pivot));
    }
    const region = [random.below(size)];
    for (let step = 1; step < 2 * length; step++) {
      const vertex = random.pick(region);
      const [{ start, edges }, ends] = random.below(2) ? [incoming, from] : [outgoing, to];
      const degree = start[vertex + 1] - start[vertex];
      if (degree > 0) region.push(ends[edges[start[vertex] + random.below(degree)]]);
    }
    return new Set(region);
  }

  private recreate(region: Set<number>): void {
    const { course, descent, search } = this;
    const { graph } = course;
    const vertices = search.random.shuffle([...region]);
    descent.shake(vertices[0], search.random.below(MAX_KICKS));
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      for (const vertex of vertices) {
        if (graph.inDegree[vertex] + graph.outDegree[vertex] === 0 || !course.spend(search)) continue;
        descent.attempt(attempt === 0 ? vertex : opposite(graph, randomEdge(graph, vertex, search.random), vertex));
      }
    }
  }
}
