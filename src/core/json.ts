import { InputError, quote } from './errors.js';
import { checkLimit, LIMITS } from './limits.js';

/** `JSON.parse`, with a message of one line that says where the text breaks. */
export function parseJson(text: string): unknown {
  checkShape(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.trim() === '') throw new InputError('the file is empty');
    const { message } = error as SyntaxError;
    const cause = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, '').replace(/\s/g, ' ');
    throw new InputError(`broken JSON at ${placeOf(text, faultIn(text, message))}: ${cause}`);
  }
}

/** Refuses what would exhaust the memory of `JSON.parse`, and a repeated field, of which it would drop the first. */
function checkShape(text: string): void {
  const fields = new Set<string>();
  let [depth, containers, values, stringStart] = [0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    switch (text[at]) {
      case '"':
        stringStart = at + 1;
        for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
        break;
      case '[':
      case '{':
        checkLimit(++depth, LIMITS.nesting, 'levels of nesting');
        checkLimit(++containers, LIMITS.jsonContainers, 'lists and objects');
        break;
      case ']':
      case '}':
        if (--depth <= 0) return;
        break;
      case ',':
        checkLimit(++values, LIMITS.jsonValues, 'values');
        break;
      case ':': {
        if (depth !== 1 || stringStart === 0) break;
        const field = text.slice(stringStart, text.lastIndexOf('"', at));
        if (fields.has(field)) throw new InputError(`${placeOf(text, stringStart - 1)}: a second ${quote(field)}`);
        fields.add(field);
        stringStart = 0;
      }
    }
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
