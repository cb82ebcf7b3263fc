import type { Goal } from './goal.js';
import { includes, overlap } from './traces.js';

/** The goals that are still to be met, each once, largest first. Its cost is that of the best program for them all. */
export type Agenda = readonly Goal[];

export const agendaOf = (goals: Goal[]): Agenda => goals.sort((a, b) => b.size - a.size || a.id - b.id);

/** What is left once a goal is met from the operands. */
export function replace(agenda: Agenda, goal: Goal, operands: readonly Goal[]): Agenda {
  const rest = agenda.filter((other) => other !== goal && !operands.includes(other));
  rest.push(...operands);
  return agendaOf(rest);
}

/** False only if no program for `whole` can have a use for `part`. */
export function mayServe(part: Goal, whole: Goal): boolean {
  return part.size < whole.size && part.terms.length <= whole.terms.length && includes(whole.trace, part.trace);
}

/** The goals that no other can use. Any one of them may be the last statement. */
export function lastGoals(agenda: Agenda): Agenda {
  const last: Goal[] = [];
  // What serves a goal also passes the test for all that this goal serves.
  for (const goal of agenda) if (!last.some((other) => mayServe(goal, other))) last.push(goal);
  return last;
}

/** Parts that can share no statement, so that their costs add up. */
export function independentParts(agenda: Agenda): Agenda[] {
  const parts: Agenda[] = [];
  const rest = [...agenda];
  while (rest.length > 0) {
    const part = rest.splice(0, 1);
    for (const { trace } of part) {
      for (let i = rest.length - 1; i >= 0; i--) if (overlap(rest[i].trace, trace)) part.push(...rest.splice(i, 1));
    }
    parts.push(agendaOf(part));
  }
  return parts;
}
