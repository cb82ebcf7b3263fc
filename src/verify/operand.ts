// The verifier's own reading of labels and operands, from the rules of the file format.

/** The name of the constant 1. */
export const ONE = '1';

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;

export function isNumber(text: string): boolean {
  return text.charCodeAt(0) <= '9'.charCodeAt(0) && NUMBER.test(text) && Math.abs(Number(text)) < Infinity;
}

export function isNegated(operand: string | number): boolean {
  return typeof operand === 'number' ? operand < 0 || 1 / operand < 0 : operand[0] === '-';
}

/** An operand without its sign. All spellings of a number have the same name. */
export function bareName(operand: string | number): string {
  if (typeof operand === 'number' || isNumber(operand)) return String(Math.abs(Number(operand)));
  return isNegated(operand) ? operand.slice(1) : operand;
}
