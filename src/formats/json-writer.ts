const BLOCK = 2048;

/** JSON with a field on each line, and a line for each row of a table such as `edges` or `program`. */
export function formatJson(value: object, indent = ''): string {
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    if (typeof value[0] !== 'object') return JSON.stringify(value);
    return `[\n${inner}${joinRows(value, `,\n${inner}`)}\n${indent}]`;
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  const isNested = (field: unknown): field is object => typeof field === 'object' && field !== null;
  if (indent !== '' && !fields.some(([, field]) => isNested(field))) return JSON.stringify(value);
  const lines = fields.map(
    ([key, field]) =>
      `${inner}${JSON.stringify(key)}: ${isNested(field) ? formatJson(field, inner) : JSON.stringify(field)}`,
  );
  // Unlike `join`, adding strings does not copy them.
  return `{\n${lines.reduce((text, line) => (text ? `${text},\n${line}` : line), '')}\n${indent}}`;
}

/** In blocks, so that the text of each row is garbage while it is still young. */
function joinRows(rows: readonly unknown[], separator: string): string {
  let text = '';
  for (let start = 0; start < rows.length; start += BLOCK) {
    const block = rows.slice(start, start + BLOCK).map((row) => JSON.stringify(row));
    text += (start > 0 ? separator : '') + block.join(separator);
  }
  return text;
}
