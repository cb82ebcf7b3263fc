import { InputError, quote } from '../core/errors.js';

/** XML and Graphviz have no way to write these: control characters other than white space, and broken Unicode. */
export const UNWRITABLE = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Text for an XML attribute or element. */
export function xmlText(text: string): string {
  return writable(text).replace(/[&<>"\t\n\r]|^\s|\s$/g, reference);
}

/** A quoted DOT string. Graphviz expands backslashes and entities, and discards a name that starts with `%`. */
export function dotString(text: string): string {
  if (/^[\w.-]*$/.test(text)) return `"${text}"`;
  return `"${writable(text)
    .replace(/["\\]/g, '\\$&')
    .replace(/&(?=#|\w+;)|^%|[\n\r]|^\s|\s$/g, reference)}"`;
}

/** The text that a DOT string stands for, once Graphviz has taken off its quotes. */
export function dotText(text: string): string {
  return text.replaceAll('\\\\', '\\').replace(/&#(\d{1,5});/g, (_whole, code) => String.fromCharCode(code));
}

/** Outer spaces are written so too, because the readers trim those that only pad a label. */
export function reference(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}

function writable(text: string): string {
  if (text.search(UNWRITABLE) < 0) return text;
  throw new InputError(`this format cannot hold the control character in ${quote(text)}: use json`);
}
