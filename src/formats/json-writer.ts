import { type DeferredField, deferredField, linePieces } from '../core/rows.js';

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
    yield* tablePieces({ rows: value, kind: 'list' }, indent);
  } else if (isOutline) {
    yield '{';
    let separator = '';
    for (const key of Object.keys(value)) {
      const table = deferredField(value, key);
      const field = table ?? Reflect.get(value, key);
      if (field === undefined) continue;
      yield `${separator}\n${inner}${JSON.stringify(key)}: `;
      separator = ',';
      if (table) yield* tablePieces(table, inner);
      else yield* isNested(field) ? jsonPieces(field, inner) : [JSON.stringify(field)];
    }
    yield `\n${indent}}`;
  } else {
    yield JSON.stringify(value);
  }
}

function* tablePieces({ rows, kind }: DeferredField, indent: string): Generator<string> {
  const inner = `${indent}  `;
  if (kind === 'list') {
    yield `[\n${inner}`;
    yield* linePieces(rows, JSON.stringify, `,\n${inner}`);
    yield `\n${indent}]`;
  } else {
    yield '{';
    yield* linePieces(rows, (pair) => (pair as unknown[]).map((part) => JSON.stringify(part)).join(':'), ',');
    yield '}';
  }
}

function isNested(field: unknown): field is object {
  return typeof field === 'object' && field !== null;
}
