import { DualGraph } from '../../solvers/elimination/graph/dual-graph.js';
import { InputError } from '../core/errors.js';
import { checkOption, type Settings } from '../core/options.js';
import type { Claim } from '../core/solution.js';
import { sizeOf } from '../formats/info.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Instance } from '../instance/instance.js';
import { solve } from '../solve/solve.js';
import { verifyBlocks } from '../verify/blocks.js';
import { parseClaim } from '../verify/claim.js';
import { verifySolution } from '../verify/solution.js';
import { drawBlockProgram, drawBlocks } from './blocks.js';
import { drawComparability, drawDual } from './derived-graphs.js';
import { drawCombinatorial, drawGraph } from './instances.js';
import { DRAW_OPTIONS, type PictureFormat, type View } from './options.js';
import { checkPictureSize, Picture } from './picture.js';
import { drawProgram } from './program.js';
import { render } from './render.js';
import { Stage } from './stage.js';
import { drawSteps } from './steps.js';

export interface DrawOptions extends Partial<Pick<Settings, 'problem' | 'within' | 'method'>> {
  readonly view?: View;
  readonly to?: PictureFormat;
  /** For the views `program` and `steps`. It is verified first. Without it, a short repeatable search finds one. */
  readonly solution?: unknown;
}

const SEARCH = { iterations: 500_000, threads: 1 };

/** A picture of an instance or of its solution, as SVG, DOT or TikZ. */
export async function draw(instance: Instance, options: DrawOptions = {}): Promise<string> {
  const { view = DRAW_OPTIONS.view.default, to = 'svg', problem = 'oja' } = options;
  checkOption('view', DRAW_OPTIONS.view, view);
  checkOption('to', DRAW_OPTIONS.to, to);
  const showsSolution = view === 'program' || view === 'steps';
  if (!showsSolution && (options.solution ?? options.within ?? options.method)) {
    throw new InputError('--solution, --within and --method need --view program or --view steps');
  }
  const { vertices, edges } = sizeOf(instance);
  checkPictureSize(vertices + edges, to);
  const picture = new Picture(to);
  if (instance.kind === 'blocks') {
    const { within, method, solution } = options;
    if (view === 'graph') drawBlocks(picture, instance);
    else if (view !== 'program') throw new InputError(`a block graph has the views graph and program, not ${view}`);
    else
      drawBlockProgram(
        picture,
        verifyBlocks(instance, solution ?? (await solve(instance, { within, method, ...SEARCH }))),
      );
  } else if (instance.kind !== 'graph') {
    if (view !== 'graph') throw new InputError(`--view ${view} needs a graph, not an instance of ${instance.kind}`);
    drawCombinatorial(picture, instance);
  } else if (showsSolution) {
    const solution = await solutionFor(instance, options);
    if (view === 'steps') return render(drawSteps(instance, solution, to));
    drawProgram(picture, solution);
  } else if (view === 'graph') drawGraph(picture, instance);
  else {
    const stage = new Stage(instance, problem);
    if (view === 'dual') drawDual(picture, stage, new DualGraph(stage.dag, stage.builder));
    else drawComparability(picture, stage);
  }
  return render([picture]);
}

async function solutionFor(instance: GraphInstance, options: DrawOptions): Promise<Claim> {
  const { view, solution, problem, within, method } = options;
  const usual = view === 'steps' && method === undefined ? 'vertex' : undefined;
  const given = solution === undefined ? undefined : parseClaim(solution);
  if (given) verifySolution(instance, given);
  const found = given ?? (await solve(instance, { problem, within: within ?? usual, method, ...SEARCH }));
  if (view === 'program' && found.built === false) throw new InputError('the solution holds no program to draw');
  return found;
}
