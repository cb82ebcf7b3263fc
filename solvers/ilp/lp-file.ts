import type { Model, ModelTerm } from './model.js';

/** Some readers refuse long lines. */
const ITEMS_PER_LINE = 8;
/** A longer note goes on in the next line. Either way a line has fewer than 255 bytes. */
const NOTE_LINE = /[ -~]{1,200}$|.{1,60}/gu;

/**
 * The model in the CPLEX LP format. Readers disagree about constants and empty sums, so a variable `one`, fixed at 1,
 * stands in for both.
 */
export function writeLp({ variables, rows, offset, notes }: Model): string {
  const signed = (coefficient: number, name: string) =>
    `${coefficient < 0 ? '-' : '+'} ${Math.abs(coefficient) === 1 ? '' : `${Math.abs(coefficient)} `}${name}`;
  const sum = (terms: readonly ModelTerm[]) => terms.map(([coefficient, i]) => signed(coefficient, variables[i].name));
  const objective = variables.filter(({ cost }) => cost !== 0).map(({ cost, name }) => signed(cost, name));
  const binaries = variables.filter(({ integer }) => integer).map(({ name }) => name);
  return [
    ...notes.flatMap(noteLines),
    'Minimize',
    ` cost: ${wrap([...objective, signed(offset, 'one')])}`,
    'Subject To',
    ' constant: one = 1',
    ...rows.map(({ terms, relation, bound }, i) => ` r${i + 1}: ${wrap(sum(terms)) || '0 one'} ${relation} ${bound}`),
    'Bounds',
    ...variables.filter(({ integer, upper }) => !integer && upper < Infinity).map((v) => ` ${v.name} <= ${v.upper}`),
    ...(binaries.length > 0 ? ['Binaries', ` ${wrap(binaries)}`] : []),
    'End',
    '',
  ].join('\n');
}

function noteLines(note: string): string[] {
  const lines = note.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, ' ').match(NOTE_LINE) ?? [];
  return lines.map((line, index) => `\\ ${index > 0 ? '  ' : ''}${line}`);
}

function wrap(items: readonly string[]): string {
  return items.map((item, i) => (i === 0 ? item : `${i % ITEMS_PER_LINE ? ' ' : '\n   '}${item}`)).join('');
}
