import { readFileSync } from 'node:fs';
import { Random } from '../../src/core/random.js';
import { createGraph } from '../../src/index.js';
import { compile } from '../../src/instance/dag.js';

/** The data of a file in instances/, such as `papers/lion`. */
export function example(name) {
  return JSON.parse(readFileSync(new URL(`../../instances/${name}.json`, import.meta.url), 'utf8'));
}

/**
 * A small graph with everything awkward in it: unit, negative, repeated and missing labels, parallel edges, outputs
 * with successors, outputs that are inputs, dead vertices and unused inputs.
 */
export function awkwardGraph(seed, intermediates = 5) {
  const random = new Random(seed);
  const numbered = (stem, count) => Array.from({ length: count }, (_, i) => `${stem}${i + 1}`);
  const inputs = numbered('x', 1 + random.below(3));
  const inner = numbered('v', intermediates);
  const sinks = numbered('y', 1 + random.below(3));
  const edges = [];
  const sources = [...inputs];
  for (const vertex of [...inner, ...sinks]) {
    for (let count = 1 + random.below(3); count > 0; count--) {
      const from = random.pick(random.below(3) ? sources.slice(-3) : sources);
      if (edges.some((edge) => edge[0] === from && edge[1] === vertex) && random.below(4)) continue;
      const own = `p${edges.length}`;
      edges.push([
        from,
        vertex,
        ...random.pick([[1], [1], [-1], ['a'], ['-a'], ['b'], [2], [], [own], [own], [`-${own}`]]),
      ]);
    }
    if (inner.includes(vertex)) sources.push(vertex);
  }
  return { inputs, outputs: [...sinks, ...sources.filter(() => random.below(10) === 0)], edges };
}

/** A task for calling a solver directly. */
export function taskOf(data, { problem = 'oja', ...options } = {}) {
  const { dag } = compile(createGraph(data), problem);
  return { dag, minimize: 'total', subtraction: false, refill: true, memory: 64, engine: 'highs', ...options };
}

/** The graph with every edge turned round. Its outputs must have no successors. */
export function reversed({ inputs, outputs, edges }) {
  return { inputs: outputs, outputs: inputs, edges: edges.map(([from, to, ...label]) => [to, from, ...label]) };
}

export const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1);
