import { InputError, quote } from '../core/errors.js';
import type { GraphInstance } from '../instance/graph.js';
import type { InstanceData } from '../instance/instance.js';

/** Only a name that is not plain ASCII, or a number padded like 2.0 or 02, can have a second spelling. */
const UNUSUAL = /[^!-~]|\.0+$|^0\d/;

/**
 * Refuses two names that a reader of the file takes for one: they differ in how an accent is composed, in spaces or in
 * invisible signs, or as 2, 02 and 2.0 do. Numbers are left alone where `numbersDiffer`, and so are binary words.
 */
export function checkLookalikes(data: InstanceData | GraphInstance, numbersDiffer: boolean): void {
  const plainly = (name: string) => {
    const visible = name
      .normalize()
      .replace(/\p{Cf}/gu, '')
      .replace(/\p{Zs}+/gu, ' ')
      .trim();
    return numbersDiffer ? visible : visible.replace(/^(-?\d+)\.0+$/, '$1').replace(/^0+(?=\d*[2-9]\d*$)/, '');
  };
  const lists: readonly (readonly unknown[])[] =
    'graph' in data ? [data.names] : 'sets' in data ? data.sets : data.edges;
  const problem = 'graph' in data ? data.kind : data.problem;
  // Rows and columns have names of their own.
  const ranges =
    problem === 'biclique'
      ? [
          [0, 1],
          [1, 2],
        ]
      : [[0, problem === 'ensemble' || problem === 'graph' ? Infinity : 2]];
  for (const [start, end] of ranges) {
    const eachName = (visit: (name: string) => void) => {
      for (const list of lists) for (let i = start; i < end && i < list.length; i++) visit(String(list[i]));
    };
    const spellings = new Map<string, string>();
    const compare = (name: string, other = name) => {
      if (other === name) return;
      throw new InputError(`${spelledOut(other)} and ${spelledOut(name)} look like one name: spell it in one way`);
    };
    eachName((name) => {
      if (!UNUSUAL.test(name)) return;
      const plain = plainly(name);
      compare(name, spellings.get(plain));
      spellings.set(plain, name);
    });
    if (spellings.size > 0) eachName((name) => compare(name, spellings.get(name)));
  }
}

function spelledOut(name: string): string {
  return quote(name).replace(/[\p{M}\p{Cf}]|[^\S ]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
}
