import type { Routine } from '../ir/routine.js';
import { printC } from './c/print.js';
import { printJavaScript } from './javascript.js';
import { printPython } from './python.js';

const PRINTERS = {
  js: (routine: Routine) => printJavaScript(routine, false),
  ts: (routine: Routine) => printJavaScript(routine, true),
  c: printC,
  python: printPython,
};

export function printRoutine(routine: Routine, language: keyof typeof PRINTERS): string {
  return PRINTERS[language](routine);
}
