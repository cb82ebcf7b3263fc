import type { Language } from '../derive/options.js';
import type { Routine } from '../derive/routine.js';
import { emitC } from './c.js';
import { emitJavaScript } from './javascript.js';
import { emitPython } from './python.js';

export function emitRoutine(routine: Routine, language: Language): string {
  if (language === 'c') return emitC(routine);
  return language === 'python' ? emitPython(routine) : emitJavaScript(routine, language === 'ts');
}
