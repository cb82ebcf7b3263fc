// The check of the front end. Every later check reads the trace, and so cannot see that the trace misreads the source.
// This one runs the source itself in a real engine, and compares the values.
import { CheckError, InputError } from '../../core/errors.js';
import { EndlessLoop, evaluator } from '../../ir/evaluate.js';
import { givenAt } from '../../ir/points.js';
import type { Keyword, Point, Shape } from '../../ir/trace.js';
import { type Answer, openSandbox } from './sandbox.js';
import type { SourceTrace } from './unroll.js';

const TOLERANCE = 1e-10;
/** A function of very many arguments is compared at fewer points, so that about this many numbers are passed. */
const WORK = 20_000;
const FEWEST_POINTS = 3;
/** The operations that the loops of one call may take. */
const LOOP_WORK = 20_000_000;
/** The characters of a list of numbers that a message shows. */
const SHOWN = 120;

/** Throws a `CheckError` if the source's values differ from the trace's. Returns the number of points compared. */
export async function compareWithEngine(trace: SourceTrace, points: readonly Point[]): Promise<number> {
  if (points.length === 0) return 0;
  const opening = openSandbox(trace.source, trace.exportPath);
  const { calls, expected } = callsAt(trace, points.slice(0, Math.max(FEWEST_POINTS, WORK / trace.scalars.length)));
  const sandbox = await opening;
  const firstWrong = (answers: Answer[]) => answers.findIndex((answer, index) => !agree(answer, expected[index]));

  // The engine's own maths is fast, but rounds differently, which chaos, cancellation or a branch can make large.
  const { answers: quick, hindrance = 'a call takes too long' } = sandbox(calls, false);
  if (quick.length === 0) trace.onWarning?.(`the values were not compared with a real engine's: ${hindrance}`);
  if (firstWrong(quick) < 0) return quick.length;
  const { answers } = sandbox(calls, true);
  const wrong = firstWrong(answers);
  if (wrong < 0) return answers.length;
  const [answer, [alone]] = [answers[wrong], sandbox([calls[wrong]], true).answers];
  if (alone && agree(alone, expected[wrong]))
    throw new InputError(
      `${trace.source.name}: the result of ${trace.name} depends on earlier calls: pass that state as an argument`,
    );
  const cut = (text: unknown) => (String(text).length > SHOWN ? `${String(text).slice(0, SHOWN)}…` : String(text));
  const outcome = typeof answer === 'string' ? `throws ${JSON.stringify(cut(answer))}` : `gives [${cut(answer)}]`;
  throw new CheckError(
    `the function was misread: ${trace.name}(${cut(calls[wrong])}) ${outcome}, not [${cut(expected[wrong])}]`,
  );
}

/** The calls at which the function returns, up to the first that takes too long, and the trace's values for each. */
function callsAt(trace: SourceTrace, points: readonly Point[]): { calls: string[]; expected: number[][] } {
  const evaluate = evaluator(trace.ir, [...trace.values, trace.throws]);
  const [calls, expected]: [string[], number[][]] = [[], []];
  try {
    for (const point of points) {
      const at = evaluate(point, LOOP_WORK);
      if (at(trace.throws) > 0) continue;
      calls.push(argumentsAt(trace, point));
      expected.push(trace.values.map(at));
    }
  } catch (error) {
    if (!(error instanceof EndlessLoop)) throw error;
  }
  return { calls, expected };
}

/** A field that is missing is NaN in the trace, so NaNs are passed over on both sides. A null may be 0 there. */
function agree(answer: Answer, expected: readonly number[]): boolean {
  if (typeof answer === 'string') return false;
  const hasNull = answer.includes(null);
  const [a, b] = [answer, expected].map((numbers) =>
    numbers.filter((x): x is number => Boolean(x) || (x === 0 && !hasNull)),
  );
  return (
    a.length === b.length &&
    a.every((x, i) => x === b[i] || Math.abs(x - b[i]) <= TOLERANCE * Math.min(Math.abs(x), Math.abs(b[i])))
  );
}

/** The arguments at a point, as source text. What is undefined or has its default is left out. */
function argumentsAt({ parameters, scalars, optionals }: SourceTrace, point: Point): string {
  const omitted = new Map(
    optionals
      .filter(({ flag }) => point.get(flag) === 1)
      .map(({ parameter, path, isNull }) => [String([parameter, ...path]), isNull]),
  );
  const spell = (given: number | Keyword) =>
    typeof given === 'string' ? JSON.stringify(given) : Object.is(given, -0) ? '-0' : String(given);
  let next = 0;
  const write = (shape: Shape, path: readonly (number | string)[]): string => {
    if (shape === 'number') {
      const scalar = scalars[next++];
      const given = givenAt(scalar, point);
      return spell(path.length === 1 && given === scalar.preset ? undefined : given);
    }
    const parts = [...shape.entries()].map(([key, part]) => [key, write(part, [...path, key])]);
    if (omitted.has(String(path))) return omitted.get(String(path)) ? 'null' : 'undefined';
    if (Array.isArray(shape)) return `[${parts.map(([, text]) => text).join(', ')}]`;
    return `{ ${parts.flatMap(([key, text]) => (text === 'undefined' ? [] : [`[${JSON.stringify(key)}]: ${text}`])).join(', ')} }`;
  };
  const texts = parameters.map(({ shape, rest }, index) => (rest ? '...' : '') + write(shape, [index]));
  return texts.slice(0, texts.findLastIndex((text) => text !== 'undefined') + 1).join(', ');
}
