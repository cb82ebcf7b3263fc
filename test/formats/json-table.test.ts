import { expect, test } from 'vitest';
import { parseJson } from '../../src/core/json.js';
import { deferredField } from '../../src/core/rows.js';
import { parseJsonWithTable } from '../../src/formats/json-table.js';

const rows = Array.from({ length: 3000 }, (_, i) => [`v${i}`, `é${i}`, ...[[], [1], [-1], [''], ['a', 'b']][i % 5]]);
const table = JSON.stringify(rows, null, 1);
const note = `"_note": "${'x'.repeat(2 ** 20)}"`;
const outcome = (parse) => {
  try {
    return JSON.stringify(parse());
  } catch (error) {
    return error.message;
  }
};

test('a long, plain table stays in the text, and any piece of it can be read', () => {
  const { rows: read } = deferredField(parseJsonWithTable(`{${note}, "edges" : ${table}}`, 'edges'), 'edges');
  expect([read.length, read.slice(300, 900), read.slice(2990, 4000)]).toEqual([
    3000,
    rows.slice(300, 900),
    rows.slice(2990),
  ]);
});

test.each([
  ['a plain table', `"edges": ${table}`],
  ['an escape', `"edges": ${table.replace('"v7"', '"v\\u0037"')}`],
  ['another number', `"edges": ${table.replace('-1', '-1.5')}`],
  ['a nested field of that name', `"meta": {"edges": ${table}}, "edges": []`],
  ['a repeated field', `"edges": ${table}, "edges": []`],
  ['a comma too many', `"edges": ${table.slice(0, -1)},]`],
  ['a line break in a name', `"edges": ${table.replace('v7', 'v\n7')}`],
  ['a fault after the table', `"edges": ${table}, "name": x`],
])('%s gives what the whole text would', (_, fields) => {
  const text = `{${note}, ${fields}}`;
  expect(outcome(() => parseJsonWithTable(text, 'edges')) === outcome(() => parseJson(text))).toBe(true);
});
