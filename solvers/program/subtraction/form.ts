/** A linear form with whole coefficients, none of them zero. Its variables are the nodes of a program. */
export type Form = Map<number, number>;

/** Adds a multiple of `other` to `form`, in place. */
export function addMultiple(form: Form, factor: number, other: Form): Form {
  for (const [variable, coefficient] of other) {
    const sum = (form.get(variable) ?? 0) + factor * coefficient;
    if (sum === 0) form.delete(variable);
    else form.set(variable, sum);
  }
  return form;
}

export const scaled = (factor: number, form: Form): Form => addMultiple(new Map(), factor, form);

/** The additions that the form takes on its own, plus one. */
export function weightOf(form: Form): number {
  let weight = 0;
  for (const coefficient of form.values()) weight += 1 + 2 * Math.log2(Math.abs(coefficient));
  return weight;
}

/** A name that the form shares with its negative alone, and which of the two it is. */
export function identify(form: Form): { name: string; sign: number } {
  const entries = [...form].sort((a, b) => a[0] - b[0]);
  const sign = Math.sign(entries[0][1]);
  return { name: entries.map(([variable, coefficient]) => `${variable}:${sign * coefficient}`).join(), sign };
}
