/** JSON with a field on each line, and a line for each row of a table such as `edges` or `program`. */
export function formatJson(value: object, indent = ''): string {
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    if (typeof value[0] !== 'object') return JSON.stringify(value);
    return `[\n${inner}${value.map((row) => JSON.stringify(row)).join(`,\n${inner}`)}\n${indent}]`;
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  const isNested = (field: unknown): field is object => typeof field === 'object' && field !== null;
  if (indent !== '' && !fields.some(([, field]) => isNested(field))) return JSON.stringify(value);
  const lines = fields.map(
    ([key, field]) =>
      `${inner}${JSON.stringify(key)}: ${isNested(field) ? formatJson(field, inner) : JSON.stringify(field)}`,
  );
  return `{\n${lines.join(',\n')}\n${indent}}`;
}
