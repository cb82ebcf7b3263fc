import { InputError, quote } from '../core/errors.js';
import { checkCount, FORMAT_LIMITS } from './limits.js';
import { reference } from './markup.js';

/** Attributes stand under their name after an `@`. Children and text are reached by the functions below. */
export type XmlElement = { readonly [attribute: `@${string}`]: string | undefined };

const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

/** The parser would part CDATA from the text round it, so it is written as ordinary text first. */
const COMMENT_OR_CDATA = /<!--.*?-->|<!\[CDATA\[(.*?)\]\]>/gs;

export async function parseXml(text: string): Promise<XmlElement> {
  checkCount(text, /</g, FORMAT_LIMITS.xmlTags, 'tags');
  // A few nested definitions can stand for gigabytes of text.
  if (text.includes('<!ENTITY')) throw new InputError('definitions of XML entities are not supported');
  const { XMLParser, XMLValidator } = await import('fast-xml-parser');
  const verdict = XMLValidator.validate(text.trimStart());
  if (verdict !== true) throw broken(`line ${verdict.err.line}: ${verdict.err.msg}`);
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    removeNSPrefix: true,
    alwaysCreateTextNode: true,
    parseTagValue: false,
    trimValues: false,
    processEntities: false,
    maxNestedTags: FORMAT_LIMITS.nesting,
    attributeValueProcessor: (_name, value) => expand(value),
  });
  try {
    return parser.parse(
      text.replace(COMMENT_OR_CDATA, (_whole, inner = '') => inner.replace(/[&<>]|^\s|\s$/g, reference)),
    );
  } catch (error) {
    throw error instanceof InputError ? error : broken((error as Error).message);
  }
}

/** The children with this tag, or all of them. */
export function childrenOf(element: XmlElement, tag?: string): XmlElement[] {
  const fields = element as Record<string, unknown>;
  const found = tag === undefined ? Object.values(fields) : [fields[tag]];
  return found.flat().filter((child) => typeof child === 'object') as XmlElement[];
}

/** The text of an element, without the white space that lays out the file. */
export function textOf(element: XmlElement): string {
  return expand((element as { '#text'?: string })['#text']?.trim() ?? '');
}

/** The parser would expand references before we can trim, and lose the spaces that were written as such. */
function expand(text: string): string {
  return text.replace(/&(#x[\da-f]+|#\d+|\w+);/gi, (whole, name: string) => {
    const code = name.startsWith('#') ? Number(`0${name.slice(1)}`) : Number.NaN;
    const character = code <= 0x10ffff ? String.fromCodePoint(code) : ENTITIES.get(name);
    if (character === undefined) throw broken(`unknown entity ${quote(whole)}`);
    return character;
  });
}

function broken(cause: string): InputError {
  return new InputError(`broken XML: ${cause.replace(/\s+/g, ' ').slice(0, 160)}`);
}
