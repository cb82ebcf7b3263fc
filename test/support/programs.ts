// The shortest program by brute force, from the labels upwards. It shares nothing with the solvers. A polynomial is a
// sorted list of terms, and a term is a product of primes, one for each variable, with its sign.

import { Random } from '../../src/core/random.js';
import { spellProgram } from '../../src/core/solution.js';
import { parseLabel } from '../../src/instance/label.js';

const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];
const sorted = (terms) => terms.toSorted((a, b) => a - b);
const negated = (f) => sorted(f.map((term) => -term));
const times = (f, g) => sorted(f.flatMap((a) => g.map((b) => a * b)));
const keyOf = (f) => [f.join(), negated(f).join()].sort()[0];

/** Takes `part` out of `whole`, or fails. */
function without(whole, part) {
  const rest = [...whole];
  return part.every((term) => rest.includes(term) && rest.splice(rest.indexOf(term), 1)) ? rest : undefined;
}

function cancelled(f) {
  const term = f.find((a) => f.includes(-a));
  return term === undefined ? f : cancelled(without(f, [term, -term]));
}

/** The leaves and the entries, path by path. */
function polynomialsOf({ inputs, outputs, edges }, problem) {
  const primes = new Map();
  const terms = edges.map(([, , label], edge) => {
    const { name, negative } = parseLabel(label ?? `#${edge}`);
    const sign = negative ? -1 : 1;
    if (name === '1' && problem !== 'soja') return sign;
    const variable = problem === 'oja' ? name : edge;
    if (!primes.has(variable)) primes.set(variable, PRIMES[primes.size]);
    return sign * primes.get(variable);
  });
  const paths = (from, to) =>
    from === to ? [1] : edges.flatMap(([tail, head], e) => (tail === from ? times([terms[e]], paths(head, to)) : []));
  const entries = inputs.flatMap((x) => outputs.map((y) => sorted(paths(x, y)))).filter((f) => f.length > 0);
  const live = [...primes.values()].filter((prime) => entries.flat().some((term) => term % prime === 0));
  return { leaves: [1, ...live].map((prime) => [prime]), entries };
}

/**
 * The least count of a program, or undefined if it is above `limit`. Without subtraction nothing cancels, so a useful
 * value times some term lies within an entry. That makes the values finite, and free statements can be done at once.
 * With subtraction every value is tried, and only the total can be searched.
 */
export function shortestProgram(data, { problem = 'oja', minimize = 'total', subtraction = false }, limit) {
  const { leaves, entries } = polynomialsOf(data, problem);
  const simplify = (f) => sorted(subtraction ? cancelled(f) : f);
  const wanted = [
    ...new Set(
      entries
        .map(simplify)
        .filter((f) => f.length > 0)
        .map(keyOf),
    ),
  ];
  const liesIn = (f, entry) => entry.some((term) => term % f[0] === 0 && without(entry, times([term / f[0]], f)));
  const isUseful = (f) => f.length > 0 && (subtraction || entries.some((entry) => liesIn(f, entry)));

  const known = new Map();
  const combine = ([a, f], [b, g]) => {
    if (!known.has(`${a} ${b}`)) {
      const results = [times(f, g), [...f, ...g], [...f, ...negated(g)]].map(simplify);
      const steps = results.map((value, i) => ({ value, free: minimize === (i ? 'multiplications' : 'additions') }));
      known.set(
        `${a} ${b}`,
        steps.filter(({ value }) => isUseful(value)).map((s) => ({ ...s, key: keyOf(s.value) })),
      );
    }
    return known.get(`${a} ${b}`);
  };
  const stepsFrom = (values) =>
    [...values]
      .flatMap((first, i, all) => all.slice(i).flatMap((second) => combine(first, second)))
      .filter(({ key }) => !values.has(key));
  const extended = (values, steps) => new Map([...values, ...steps.map(({ key, value }) => [key, value])]);
  const closed = (values) => {
    const free = minimize === 'total' ? [] : stepsFrom(values).filter((step) => step.free);
    return free.length === 0 ? values : closed(extended(values, free));
  };

  const failed = new Set();
  const succeeds = (values, left) => {
    const missing = wanted.filter((key) => !values.has(key)).length;
    if (missing === 0) return true;
    if (left < (minimize === 'total' ? missing : 1)) return false;
    const state = `${left} ${[...values.keys()].sort().join(' ')}`;
    if (failed.size === failed.add(state).size) return false;
    const steps = stepsFrom(values).filter(({ key }) => minimize !== 'total' || left > missing || wanted.includes(key));
    return steps.some((step) => succeeds(closed(extended(values, [step])), left - 1));
  };
  const start = closed(new Map(leaves.map((f) => [keyOf(f), f])));
  for (let count = 0; count <= limit; count++) if (succeeds(start, count)) return count;
  return undefined;
}

/** A graph with few and short paths, whose labels are often units, shared or negative. */
export function tinyGraph(seed, maxPaths = 6, maxEdges = 7) {
  const random = new Random(seed);
  for (;;) {
    const inputs = ['x1', 'x2'].slice(random.below(2));
    const sinks = ['y1', 'y2', 'y3'].slice(random.below(3));
    const inner = ['u', 'v', 'w'].slice(random.below(3));
    const tails = [...inputs];
    const edges = [];
    const labels = random.pick([['a', 'a', '-a', 1], [1, -1, 'a', 'b', '-b'], ['a', 'b', 'c', 'd', 1], []]);
    for (const head of [...inner, ...sinks]) {
      for (let count = 1 + random.below(2); count > 0; count--) {
        const label = random.below(4) && labels.length > 0 ? random.pick(labels) : `p${edges.length}`;
        edges.push([random.pick(random.below(2) ? tails.slice(-2) : tails), head, label]);
      }
      if (inner.includes(head)) tails.push(head);
    }
    const data = { inputs, outputs: [...sinks, ...tails.filter(() => random.below(8) === 0)], edges };
    const paths = polynomialsOf(data, 'soja').entries.flat().length;
    if (edges.length <= maxEdges && paths <= maxPaths && paths + edges.length > 6) return data;
  }
}

/**
 * A random program and a graph with one path for each term of its unused values. It shares far more than a random graph
 * would, and its cost is one that no bound may exceed. With subtraction, the terms that cancel are left out.
 */
export function plantedProgram(seed, length, subtraction) {
  const random = new Random(seed);
  const variables = PRIMES.slice(0, 2 + random.below(5));
  const values = [1, ...variables].map((prime) => [prime]);
  const unused = new Set();
  const cost = { multiplications: 0, additions: 0, total: 0 };
  while (cost.total < length) {
    const [f, g] = [random.pick(values), random.pick(random.below(2) ? values.slice(-3) : values)];
    const count = random.pick(['multiplications', 'additions']);
    const terms = count === 'multiplications' ? times(f, g) : [...f, ...(random.below(3) ? g : negated(g))];
    const value = subtraction ? cancelled(terms) : terms;
    if (value.length === 0 || value.length > 8 || value.some((term) => Math.abs(term) > 1e5)) continue;
    values.push(value);
    for (const operand of [f, g]) unused.delete(operand);
    unused.add(value);
    cost[count]++;
    cost.total++;
  }
  const labelsOf = (term) => {
    const prime = variables.find((variable) => term % variable === 0);
    return prime ? [`a${prime}`, ...labelsOf(term / prime)] : [term];
  };
  const edges = [...unused].flatMap((f, entry) =>
    f.flatMap((term, path) => {
      const labels = labelsOf(term);
      const vertex = (step) => (step === 0 ? 'x' : step === labels.length ? `y${entry}` : `v${entry}.${path}.${step}`);
      return labels.map((label, step) => [vertex(step), vertex(step + 1), label]);
    }),
  );
  return { data: { edges }, cost };
}

/** All the statements of a program by name, and the operands that hold its roots. */
export function writeProgram(program, naming) {
  const { statements, operand } = spellProgram(program, naming);
  return { statements: statements.slice(0, statements.length), roots: Array.from(program.roots, operand) };
}
