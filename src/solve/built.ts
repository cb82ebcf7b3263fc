import { createRequire } from 'node:module';

/** The path of a compiled module. Threads load JavaScript even when the tests run the TypeScript source. */
export function builtPath(module: string): string {
  return createRequire(import.meta.url).resolve(`#built/${module}`);
}
