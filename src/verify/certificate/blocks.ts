import type { BlockInstance } from '../../instance/blocks.js';
import type { ProofReader } from './reader.js';

// The rules for block programs. docs/certificates.md has their arguments. Sums only grow, and rounding keeps their
// order, so a sum that comes out below 2^53 is exact, and one that does not is at least the largest safe number.

const EXACT = Number.MAX_SAFE_INTEGER;

/** The price of making the edges `start` up to `end` of a path by this split. */
type PathPrices = (start: number, split: number, end: number) => number;

export function blockRules(instance: BlockInstance, tape: number | undefined, proof: ProofReader) {
  const { sizes, from, to, inputs, outputs, models } = instance;
  const tangent = models.map((model) => model.tangent ?? Infinity);
  const adjoint = models.map(({ adjoint = Infinity, tape: recorded = adjoint }) =>
    recorded <= (tape ?? Infinity) ? adjoint : Infinity,
  );
  const inOrder = [...models.keys()].sort((a, b) => from[a] - from[b]);

  /** The operator, source, middle and target of a split, where the middle is an edge if the operator is a model. */
  const shapeAt = (path: readonly number[], start: number, split: number, end: number) => {
    const [source, target] = [from[path[start]], to[path[end - 1]]];
    if (split === start) return `adjoint,${source},${path[start]},${target}`;
    return split === end
      ? `tangent,${source},${path[end - 1]},${target}`
      : `*,${source},${from[path[split]]},${target}`;
  };

  const fullPrices =
    (path: readonly number[]): PathPrices =>
    (start, split, end) => {
      const [columns, rows] = [sizes[from[path[start]]], sizes[to[path[end - 1]]]];
      if (split === start) return rows * adjoint[path[start]];
      return columns * (split === end ? tangent[path[end - 1]] : sizes[from[path[split]]] * rows);
    };

  /** The cheapest bracketing. It asks for the prices by rising end, falling start and rising split. */
  const cheapest = (path: readonly number[], price: PathPrices) => {
    const least = Array.from({ length: path.length + 1 }, () => new Float64Array(path.length + 1));
    for (let end = 1; end <= path.length; end++) {
      for (let start = end - 1; start >= 0; start--) {
        let cost = start === end - 1 && models[path[start]].given ? 0 : Infinity;
        for (let split = start; split <= end; split++) {
          const parts = least[start][Math.min(split, end - 1)] + least[Math.max(split, start + 1)][end];
          cost = Math.min(cost, price(start, split, end) + parts);
        }
        least[start][end] = cost;
      }
    }
    return least[0][path.length];
  };

  const checkPath = (path: number[]) => {
    const isJoined = path.every((edge, i) => i === 0 || to[path[i - 1]] === from[edge]);
    const isWhole = inputs.includes(from[path[0]]) && outputs.includes(to[path[path.length - 1]]);
    proof.require(isJoined && isWhole, 'this is not a path from an input to an output');
    return path;
  };

  const byModels = () => {
    const [before, after] = [[...sizes], [...sizes]];
    for (const e of inOrder) before[to[e]] = Math.min(before[to[e]], before[from[e]]);
    for (const e of inOrder.toReversed()) after[from[e]] = Math.min(after[from[e]], after[to[e]]);
    const least = (e: number) =>
      models[e].given ? 0 : Math.min(before[from[e]] * tangent[e], after[to[e]] * adjoint[e]);
    return inOrder.reduce((sum, edge) => sum + least(edge), 0);
  };

  const byShapes = () => {
    const numbers = new Map<string, number>();
    const costs: number[] = [];
    const paths = Array.from(proof.each('path'), ([edges]) => {
      const path = checkPath(proof.integers(edges, 0, models.length - 1));
      const [shapes, full] = [[] as number[], fullPrices(path)];
      cheapest(path, (...split) => {
        const shape = shapeAt(path, ...split);
        if (!numbers.has(shape)) numbers.set(shape, costs.push(full(...split)) - 1);
        return shapes.push(numbers.get(shape) as number);
      });
      return { path, shapes };
    });

    const deal = () => {
      const scale = proof.integer(proof.expect('deal')[0], 1);
      const left = costs.map((cost) => Math.min(scale * cost, EXACT));
      let sum = 0;
      for (const { path, shapes } of paths) {
        const shares = proof.integers(proof.expect('shares')[0], 0, EXACT);
        proof.require(shares.length === shapes.length, `the path has ${shapes.length} splits`);
        for (const [i, shape] of shapes.entries()) {
          left[shape] -= shares[i];
          proof.require(left[shape] >= 0, 'the shares of a shape exceed its cost');
          if (costs[shape] === Infinity) shares[i] = Infinity;
        }
        let next = 0;
        sum += cheapest(path, () => shares[next++]);
      }
      return sum === Infinity ? sum : Number((BigInt(Math.min(sum, EXACT)) + BigInt(scale - 1)) / BigInt(scale));
    };

    const tree = (): number => {
      const named = proof.accept('shape');
      if (!named) return deal();
      const shape = numbers.get(named.join()) ?? proof.fail('no path has this shape');
      const cost = costs[shape];
      proof.require(cost < Infinity, 'the shape is ruled out already');
      costs[shape] = 0;
      const withIt = cost + tree();
      costs[shape] = Infinity;
      const without = tree();
      costs[shape] = cost;
      return Math.min(withIt, without);
    };
    return tree();
  };

  const rule = (bound: () => number) => (count: string) => {
    proof.require(count === 'total', 'a block program has only a total');
    return Math.min(bound(), EXACT);
  };
  return {
    models: rule(byModels),
    chain: rule(() => cheapest(checkPath(inOrder), fullPrices(inOrder))),
    shapes: rule(byShapes),
  };
}
