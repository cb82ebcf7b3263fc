import type { Search } from '../../src/core/search.js';
import { neighbours, productsOf, vertexStep } from '../elimination/graph/steps.js';
import { IndexedHeap } from '../support/heap.js';
import type { Course } from './course.js';
import { growthOf } from './growth.js';
import type { Remainder } from './task.js';

/** A vertex with more products is rated again only now and then, so that a rating costs this much on average. */
const RATING_WORK = 200;
/** A rating is raised by up to this share of itself and of one edge more, so that each start differs. */
const NOISE = 0.5;

/**
 * Eliminates whole vertices, those that add the fewest edges first, give or take some noise, and leaves the course at
 * the best point. The bottlenecks of the graph go last, so this finds low rank that lies beyond a long rise of the count.
 */
export function coarsen(course: Course, search: Search<Remainder>): void {
  const { graph } = course;
  course.rewind(0);
  const heap = new IndexedHeap(graph.size);
  const rate = (vertex: number) => {
    if (!graph.isIntermediate(vertex)) return;
    const step = vertexStep(vertex);
    if (course.wouldSwell(step) || !course.spend(search)) return;
    if (heap.has(vertex) && search.random.below(productsOf(graph, step)) >= RATING_WORK) return;
    const growth = growthOf(graph, step);
    heap.set(vertex, growth + NOISE * (Math.abs(growth) + 1) * search.random.fraction());
  };
  graph.dag.intermediates.forEach(rate);
  let [length, lowest] = [0, course.energy];
  while (heap.size > 0 && course.spend(search)) {
    const step = vertexStep(heap.pop());
    if (course.wouldSwell(step)) continue;
    const touched = neighbours(graph, step.pivot);
    course.play(step);
    touched.forEach(rate);
    graph.work += touched.length;
    if (course.energy < lowest) [length, lowest] = [course.moves.length, course.energy];
  }
  course.rewind(length);
}
