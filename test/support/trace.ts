import { evaluator } from '../../src/ir/evaluate.js';

/** Evaluates a trace on the arguments of its source. The result is 'throws', 'strays', or the values. */
export function caller({ ir, values, throws, strays, scalars, optionals, parameters }) {
  const evaluate = evaluator(ir, [...values, throws, strays]);
  return (...args) => {
    const passed = parameters.map(({ rest }, index) => (rest ? args.slice(index) : args[index]));
    const find = ({ parameter, path }) => path.reduce((owner, key) => owner?.[key], passed[parameter]);
    const flag = (literal, holds) => [literal, holds ? 1 : -1];
    const point = scalars.flatMap((scalar) => {
      const given = find(scalar) === undefined ? scalar.preset : find(scalar);
      return [
        [scalar.literal, Number(given)],
        ...scalar.cases.map(({ keyword, flag: literal }) => flag(literal, given === keyword)),
        ...(scalar.truth === undefined ? [] : [flag(scalar.truth, given)]),
      ];
    });
    const omitted = optionals.map((holder) => flag(holder.flag, (find(holder) ?? null) === null));
    const at = evaluate([...point, ...omitted], 20_000_000);
    return at(strays) > 0 ? 'strays' : at(throws) > 0 ? 'throws' : values.map(at);
  };
}

export const countLoops = ({ ir, values }) =>
  ir.live(values).filter((operation) => ir.opcode(operation) === 'loop').length;
