import type { Domain, Method } from '../../solvers/method.js';
import { METHODS } from '../../solvers/methods.js';
import { InputError, quote } from '../core/errors.js';

export type MethodInfo = Omit<Method, 'run'>;

export function listMethods(): MethodInfo[] {
  return METHODS.map(({ name, within, kind, summary }) => ({ name, within, kind, summary }));
}

/** The method of that name in the first of the domains that has one. */
export function findMethod(name: string, domains: readonly Domain[]): Method {
  const named = METHODS.filter((method) => method.name === name);
  if (named.length === 0) throw new InputError(`unknown method ${quote(name)}: "oja methods" lists them`);
  for (const domain of domains) {
    const method = named.find(({ within }) => within === domain);
    if (method) return method;
  }
  const offered = named.map(({ within }) => within).join(', ');
  throw new InputError(`there is no method ${name} for ${domains[0]}, only for ${offered}`);
}
