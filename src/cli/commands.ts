import type { Command } from './command.js';
import { batch } from './commands/batch.js';
import { benchmark } from './commands/benchmark.js';
import { convert } from './commands/convert.js';
import { derive } from './commands/derive.js';
import { draw } from './commands/draw.js';
import { exportModel } from './commands/export.js';
import { generate } from './commands/generate.js';
import { hunt } from './commands/hunt.js';
import { info } from './commands/info.js';
import { merge } from './commands/merge.js';
import { methods } from './commands/methods.js';
import { reduce } from './commands/reduce.js';
import { report } from './commands/report.js';
import { scarcity } from './commands/scarcity.js';
import { solve } from './commands/solve.js';
import { verify } from './commands/verify.js';

export const COMMANDS: readonly Command<never>[] = [
  solve,
  verify,
  methods,
  derive,
  scarcity,
  reduce,
  exportModel,
  info,
  convert,
  draw,
  generate,
  batch,
  merge,
  report,
  hunt,
  benchmark,
];
