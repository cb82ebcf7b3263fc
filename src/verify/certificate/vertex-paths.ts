// The rule `paths`. Each operation of a vertex is an account, and a claim on it is a sum of events "k goes last on the
// subpath S" that is at most 1, and positive only if the operation takes place. The arguments are in docs/certificates.md.

import type { ProofReader } from './reader.js';
import type { OrderCase } from './vertex-kernel.js';

/** The vertices of a path from the centre to one end, without the centre. */
type Arm = readonly number[];

/** Below this, no sum of shares is rounded. */
const LARGEST_TURNOVER = 2 ** 50;

/** The bound times the scale. */
export function checkPaths(orders: OrderCase, scale: number, proof: ProofReader): number {
  const { kernel, part } = orders;
  const [ins, outs] = kernel.sides;
  const events = new EventPrices(orders);
  const paidOut = new Map<string, number>();
  const draw = (operation: 'multiplication' | 'addition', centre: number, arms: readonly Arm[], share: number) => {
    proof.require(kernel[operation], `${operation}s do not count here`);
    const account = `${operation[0]} ${arms[0].at(-1)} ${centre} ${arms[1].at(-1)}`;
    paidOut.set(account, (paidOut.get(account) ?? 0) + share);
  };
  const readPath = (listed: unknown) => {
    const path = proof.integers(listed);
    const isPath = path.length > 2 && part.has(path[1]) && path.every((v, i) => i === 0 || ins[v]?.has(path[i - 1]));
    proof.require(isPath, 'this is not a path through the part');
    return path;
  };
  const armsAt = (path: number[], place: number): Arm[] => [path.slice(0, place).reverse(), path.slice(place + 1)];
  const isPaid = (centre: number, arm: Arm, side: number) =>
    arm.some((far, i) => !kernel.sides[side][arm[i - 1] ?? centre].get(far));

  const spines = [new Map<number, number>(), new Map<number, number>()];
  for (const line of proof.each('spine')) {
    const [vertex, before, after] = proof.integers(line);
    proof.require(part.has(vertex) && ins[vertex].has(before) && outs[vertex].has(after), 'these are not neighbours');
    spines[0].set(vertex, before);
    spines[1].set(vertex, after);
  }
  const spineArm = (centre: number, end: number | undefined, side: number): Arm | undefined => {
    const arm = [];
    for (let next = spines[side].get(centre); next !== undefined; next = spines[side].get(next)) {
      arm.push(next);
      if (next === end) return arm;
    }
  };

  for (const [listed, products, sums] of proof.each('shares')) {
    const path = readPath(listed);
    const readShares = (shares: unknown, least: number) => {
      proof.require(proof.list(shares).length <= path.length - 2, 'there are more shares than inner vertices');
      return proof.integers(shares, least).entries();
    };
    for (const [i, share] of readShares(products, -LARGEST_TURNOVER)) {
      if (share === 0) continue;
      const [centre, arms] = [path[i + 1], armsAt(path, i + 1)];
      events.addSplit(centre, arms, share);
      if (share < 0) continue;
      proof.require(
        arms.every((arm, side) => isPaid(centre, arm, side)),
        'a product by a unit is free',
      );
      draw('multiplication', centre, arms, share);
    }
    for (const [i, share] of readShares(sums, 0)) {
      if (share === 0) continue;
      proof.require(spines[0].size === part.size, 'a vertex has no spine');
      const [centre, arms] = [path[i + 1], armsAt(path, i + 1)];
      events.addSplit(centre, arms, share);
      for (const side of [0, 1]) {
        const spine = spineArm(centre, arms[side].at(-1), side);
        if (spine) events.addSplit(centre, arms.with(side, spine), -share);
      }
      draw('addition', centre, arms, share);
    }
  }

  for (const [amount, named, ...listed] of proof.each('units')) {
    const [share, centre] = proof.integers([amount, named]);
    const [one, other] = [listed[0], listed[1]].map(readPath).map((path) => {
      proof.require(path.slice(1, -1).includes(centre), 'the vertex is not inside the path');
      return armsAt(path, path.indexOf(centre));
    });
    const common = one.map((arm, side) => {
      const isSame = arm.join() === other[side].join();
      proof.require(isSame ? isPaid(centre, arm, side) : arm.at(-1) === other[side].at(-1), 'the factor may be a unit');
      return isSame ? arm : [];
    });
    for (const arms of [one, other]) events.addSplit(centre, arms, share);
    events.addSplit(centre, common, -share);
    draw('multiplication', centre, one, share);
  }

  proof.require(events.turnover < LARGEST_TURNOVER, 'the shares are too large');
  let bound = events.cheapest();
  for (const sum of paidOut.values()) bound -= Math.max(0, sum - scale);
  return bound;
}

/** A subpath, with the price of each of its vertices being the last, and those that are longer by one vertex. */
interface PricedSubpath {
  readonly prices: Map<number, number>;
  readonly longer: Map<number, PricedSubpath>;
}

class EventPrices {
  turnover = 0;
  private readonly empty: PricedSubpath = { prices: new Map(), longer: new Map() };

  constructor(private readonly orders: OrderCase) {}

  /** Prices the event that the centre goes after the arms but for their ends, and before these. An arm may be empty. */
  addSplit(centre: number, [inArm, outArm]: readonly Arm[], share: number): void {
    for (let withStart = 0; withStart <= Math.min(1, inArm.length); withStart++) {
      let path = this.empty;
      for (let i = inArm.length - 2 + withStart; i >= 0; i--) path = extend(path, inArm[i]);
      path = extend(path, centre);
      for (let i = 0; i < outArm.length - 1; i++) path = extend(path, outArm[i]);
      const signed = withStart ? -share : share;
      this.add(path, centre, signed);
      if (outArm.length > 0) this.add(extend(path, outArm[outArm.length - 1]), centre, -signed);
    }
  }

  /** Each subpath has a last vertex, which precedes no other. With a source or sink in it, the last is that. */
  cheapest(path = this.empty, vertices: readonly number[] = []): number {
    const { part, precedes } = this.orders;
    const mayBeLast = vertices.filter((last) => !vertices.some((other) => precedes(last, other)));
    let sum = vertices.length && Math.min(...mayBeLast.map((last) => path.prices.get(last) ?? 0));
    for (const [next, longer] of path.longer) if (part.has(next)) sum += this.cheapest(longer, [...vertices, next]);
    return sum;
  }

  private add({ prices }: PricedSubpath, last: number, amount: number): void {
    prices.set(last, (prices.get(last) ?? 0) + amount);
    this.turnover += Math.abs(amount);
  }
}

function extend({ longer }: PricedSubpath, vertex: number): PricedSubpath {
  let path = longer.get(vertex);
  if (!path) {
    path = { prices: new Map(), longer: new Map() };
    longer.set(vertex, path);
  }
  return path;
}
