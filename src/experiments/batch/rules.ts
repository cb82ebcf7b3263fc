import { isAbsolute, join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { readText } from '../../formats/files.js';
import { isRuleFile } from '../../solve/rule.js';
import type { ExperimentPart, Grid } from './experiment.js';
import { digest } from './sources.js';

/** Where a user's rule lies, and the hash of its text: a rule that has changed runs its jobs again. */
export interface RuleFile {
  readonly path: string;
  readonly hash: string;
}

/**
 * The rules of a part of an experiment, by the names that its rows give them. An experiment file may come from anyone
 * and looks like an instance, so a module that only the file names is refused: the caller has to `allow` it.
 */
export async function rulesOf(
  part: ExperimentPart,
  overrides: Grid,
  allowed: readonly string[],
): Promise<Map<string, RuleFile>> {
  const isOverridden = overrides.method !== undefined;
  const methods = (isOverridden ? [overrides] : part.settings).flatMap(({ method }) => method);
  const rules = new Map<string, RuleFile>();
  for (const method of methods) {
    if (typeof method !== 'string' || !isRuleFile(method)) continue;
    const path = isOverridden || isAbsolute(method) ? method : join(part.base, method);
    if (!isOverridden && !allowed.some((name) => resolve(name) === resolve(path))) {
      throw new InputError(`the experiment would run the code in ${path}: if you trust it, add --allow ${path}`);
    }
    rules.set(method, { path, hash: digest(await readText(path)) });
  }
  return rules;
}
