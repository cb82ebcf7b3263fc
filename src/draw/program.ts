import type { Claim } from '../core/solution.js';
import { isUnitLabel, parseLabel } from '../instance/label.js';
import type { Picture } from './picture.js';

const SIGNS = { '+': '+', '-': '−', '*': '×', '/': '÷' };

/** The flow of values from the labels, through the statements, to the entries of the Jacobian. */
export function drawProgram(picture: Picture, { program, jacobian }: Claim): void {
  const ids = new Map<string, number>();
  const idOf = (operand: string): number => {
    const { name } = parseLabel(operand);
    if (!ids.has(name)) {
      picture.node(ids.size, name, 'box', isUnitLabel(name) ? 'unit' : 'input');
      ids.set(name, ids.size);
    }
    return ids.get(name) as number;
  };

  for (const [target, operator, left, right] of program) {
    const operands = [idOf(left), idOf(right)];
    const id = ids.size;
    ids.set(target, id);
    const isSum = operator === '+' || operator === '-';
    picture.node(id, `${target} = ${left} ${SIGNS[operator]} ${right}`, 'box', isSum && 'changed');
    for (const operand of operands) picture.edge(operand, id);
  }
  const entries = jacobian.map(([output, input, operand], index) => {
    picture.node(`j${index}`, `∂${output} / ∂${input}`, 'box', 'output');
    picture.edge(idOf(operand), `j${index}`, parseLabel(operand).negative ? '-1' : '1');
    return `j${index}`;
  });
  picture.align('max', entries);
}
