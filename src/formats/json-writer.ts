import { linePieces } from './pieces.js';

/** JSON with a field on each line, and a line for each row of a table such as `edges` or `program`. */
export function formatJson(value: object): string {
  return [...jsonPieces(value)].join('');
}

/** The same in pieces, so that a long program can be written without holding its whole text. */
export function* jsonPieces(value: object, indent = ''): Generator<string> {
  const inner = `${indent}  `;
  const isTable = Array.isArray(value) && typeof value[0] === 'object';
  const isOutline = !Array.isArray(value) && (indent === '' || Object.values(value).some(isNested));
  if (isTable) {
    yield `[\n${inner}`;
    yield* linePieces(value, JSON.stringify, `,\n${inner}`);
    yield `\n${indent}]`;
  } else if (isOutline) {
    yield '{';
    for (const [index, [key, field]] of Object.entries(value)
      .filter(([, field]) => field !== undefined)
      .entries()) {
      yield `${index === 0 ? '' : ','}\n${inner}${JSON.stringify(key)}: `;
      yield* isNested(field) ? jsonPieces(field, inner) : [JSON.stringify(field)];
    }
    yield `\n${indent}}`;
  } else {
    yield JSON.stringify(value);
  }
}

function isNested(field: unknown): field is object {
  return typeof field === 'object' && field !== null;
}
