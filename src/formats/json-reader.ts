import { InputError } from '../core/errors.js';

/** `JSON.parse`, with a message of one line that says where the text breaks. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.trim() === '') throw new InputError('the file is empty');
    const { message } = error as SyntaxError;
    const cause = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, '').replace(/\s/g, ' ');
    throw new InputError(`broken JSON at ${placeOf(text, faultIn(text, message))}: ${cause}`);
  }
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  return `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
}

/** V8 gives no position for an unexpected token, so this finds the shortest beginning that has one. */
function faultIn(text: string, message: string): number {
  if (!message.startsWith('Unexpected token')) return Number(/at position (\d+)/.exec(message)?.[1] ?? text.length);
  let [sound, broken] = [0, text.length];
  while (broken - sound > 1) {
    const middle = (sound + broken) >> 1;
    if (complaint(text.slice(0, middle)).startsWith('Unexpected token')) broken = middle;
    else sound = middle;
  }
  return sound;
}

function complaint(text: string): string {
  try {
    JSON.parse(text);
    return '';
  } catch (error) {
    return (error as SyntaxError).message;
  }
}
