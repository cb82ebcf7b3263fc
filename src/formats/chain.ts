import { InputError, quote } from '../core/errors.js';
import type { BlockData, BlockInstance } from '../instance/blocks.js';

// ADMission's chains: the number of factors, then `rows columns cost` for each, the first applied first.

export function looksLikeChain(head: string): boolean {
  return /^\d+[ \t]*[\r\n]\s*\d+[ \t]+\d+[ \t]+\d+[ \t]*([\r\n]|$)/.test(head);
}

export function readChain(text: string): BlockData {
  const [first, ...factors] = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({
      place: `line ${index + 1}`,
      cells: line.replace(/#.*/, '').match(/\S+/g) ?? ([] as string[]),
    }))
    .filter(({ cells }) => cells.length > 0);
  const numbersAt = ({ place, cells }: typeof first, count: number, wanted: string) => {
    if (cells.length === count && cells.every((cell) => /^\d+$/.test(cell))) return cells.map(Number);
    throw new InputError(`${place}: expected ${wanted}, not ${quote(cells.join(' '))}`);
  };
  if (!first) throw new InputError('the chain has no length');
  const [length] = numbersAt(first, 1, 'the number of factors');
  if (factors.length > length && factors[1]?.cells.every((cell) => cell === '0' || cell === '1')) {
    throw new InputError(`${factors[1].place}: sparse chains, with a pattern under each factor, are not supported`);
  }
  const sizes: Record<string, number> = {};
  const edges = factors.map((factor, index): BlockData['edges'][number] => {
    const [rows, columns, cost] = numbersAt(factor, 3, 'the rows, columns and cost of a factor');
    const [from, to] = [`v${index}`, `v${index + 1}`];
    sizes[from] ??= columns;
    if (sizes[from] !== columns) {
      throw new InputError(
        `${factor.place}: factor ${index + 1} has ${columns} columns, but factor ${index} has ${sizes[from]} rows`,
      );
    }
    sizes[to] = rows;
    return [from, to, { tangent: cost, adjoint: cost }];
  });
  if (edges.length !== length)
    throw new InputError(`${first.place} announces ${length} factors, but there are ${edges.length}`);
  return { problem: 'blocks', sizes, edges };
}

export function writeChain({ sizes, from, to, models }: BlockInstance): string {
  const lines = models.map(({ tangent, adjoint, given, tape }, edge) => {
    if (from[edge] === edge && to[edge] === edge + 1 && tangent === adjoint && !given && tape === undefined) {
      return `${sizes[edge + 1]} ${sizes[edge]} ${tangent}\n`;
    }
    throw new InputError(
      `the format chain holds only a path, in order, with one cost for tangent and adjoint, and e${edge} does not fit: use json`,
    );
  });
  if (sizes.length > models.length + 1)
    throw new InputError('the format chain holds no vertex without edges: use json');
  return `${models.length}\n${lines.join('')}`;
}
