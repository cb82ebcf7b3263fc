import type { BlockClaim } from '../core/block-solution.js';
import type { BlockInstance } from '../instance/blocks.js';
import type { Picture } from './picture.js';

/** Each vertex with its size, and each edge with the costs of its tangent and adjoint. */
export function drawBlocks(picture: Picture, { names, sizes, from, to, models, inputs, outputs }: BlockInstance): void {
  const [isInput, isOutput] = [new Set(inputs), new Set(outputs)];
  names.forEach((name, v) => {
    picture.node(v, `${name} [${sizes[v]}]`, isInput.has(v) && 'input', isOutput.has(v) && 'output');
  });
  models.forEach(({ tangent, adjoint, given }, edge) => {
    const parts = [tangent !== undefined && `→${tangent}`, adjoint !== undefined && `←${adjoint}`, given && 'given'];
    picture.edge(from[edge], to[edge], `e${edge}: ${parts.filter(Boolean).join(' ')}`);
  });
  picture.align('min', inputs);
  picture.align('max', outputs);
}

/** The flow of blocks from the edges, through the statements, to the Jacobian. */
export function drawBlockProgram(picture: Picture, { program, jacobian }: BlockClaim): void {
  const ids = new Map<string, number>();
  const add = (name: string, text: string, style: 'input' | 'changed' | false) => {
    picture.node(ids.size, text, 'box', style);
    ids.set(name, ids.size);
    return ids.size - 1;
  };
  const idOf = (name: string) => ids.get(name) ?? add(name, name, 'input');
  for (const [target, operator, left, right] of program) {
    const operands = [left, right].filter((name) => name !== 'I').map(idOf);
    const value =
      operator === '+' ? `${left} + ${right}` : `${operator === '*' ? '' : `${operator} `}${left} · ${right}`;
    const id = add(target, `${target} = ${value}`, operator === '+' && 'changed');
    for (const operand of operands) picture.edge(operand, id);
  }
  const blocks = jacobian.map(([output, input, operand], index) => {
    picture.node(`j${index}`, `∂${output} / ∂${input}`, 'box', 'output');
    picture.edge(idOf(operand), `j${index}`);
    return `j${index}`;
  });
  picture.align('max', blocks);
}
