import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/core/errors.js';
import { Random } from '../../../src/core/random.js';
import { unroll } from '../../../src/frontend/js/unroll.js';
import { CALLS } from '../../../src/ir/operators.js';
import { caller, countLoops } from '../../support/trace.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 80);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const words = (text) => fc.constantFrom(...text.split(' '));
const [N, T, S, B, I, L, K, M] = ['number', 'test', 'statement', 'block', 'index', 'list', 'text', 'maybe'];

/** In a template, a capital after # is a nonterminal, and #{a b} is one of the words. */
const GRAMMAR = {
  number: [
    '#{a b x y x y n u[0] v[1] o.p t[1] h[0] box.value box.twice 0 (-0) 1 (-1) 2 0.3 NaN Infinity}',
    '(#N #{+ - * / % + - *} #N)',
    '(#N ** #{2 3 0.5 -1 n})',
    `Math.#{${CALLS.filter((name) => Math[name].length === 1).join(' ')}}(#N)`,
    'Math.#{min max atan2 hypot pow}(#N, #N)',
    '(#T ? #N : #N)',
    '(#N #{|| &&} #N)',
    '(#M ?? #N)',
    '(#{- + ~ ~~}(#N))',
    '(#{+ 2*}(#{w m}))',
    '(+(#T))',
    '(#N #{| & ^ << >> >>>} #{0 1 3 5 (-2) 255})',
    '(#{x y n}#{++ --})',
    '(#{x y} #{= += *= ||= &&=} #N)',
    '#L.length',
    '#L.#{reduce reduceRight}((sum, item, i) => sum / 2 + item * (i + 1), #N)',
    '#L.#{findIndex findLastIndex}((item) => item < #N)',
    '#L.indexOf(#N)',
    'Math.max(...#{u v t})',
    'Object.values(o).reduce((sum, item) => sum / 2 + item, 0)',
    '(({ p, q = #N }) => p - q)(o)',
    '((first = #N, ...rest) => first * rest.length)(#M, 1)',
    '(function () { return this.p + arguments.length * arguments[0]; }).#{call(o, bind(o)(} #N)',
    'guarded(#N)',
    '(function twice(z, left) { return left && z #{< <= > >=} #{0 1 y} ? 1 + twice(#{-z 1-z 2*z z/y 1/z}, left - 1) : z; })(#N, 3)',
    'box.scaled(#N).value',
  ],
  maybe: [
    '#{m w o.q opts?.k opts?.inner?.k undefined null}',
    '#L[#I]',
    '#L.at(#I)',
    '#L.find((item) => item > #N)',
    'TABLE[#K]',
    'rates.get(#K)',
    '(#T ? #M : #N)',
    '(#T ? box : null)?.scaled(#N).value',
  ],
  index: ['#{0 1 2 n g.length}', '(#T ? #I : #I)', 'Math.floor(#N)', '(#I - 1)'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is source text
  text: ['#{kind s "up" "down"}', '(#T ? #K : #K)', '`${#T ? "u" : "dow"}${#{"p" "n"}}`'],
  list: [
    '#{u v g t [1,,3]}',
    '[#N, #N]',
    '(#T ? #{u v} : #{u v g})',
    '#L.map((item, i) => item * #N + i)',
    '#L.filter((item) => item > #N)',
    '[...#{u v g}, #N]',
    '#{u v}.#{slice(1) concat(v,1) toReversed() flatMap((e)=>[e,e])}',
    '[Math.atan(x) || 0, Math.atan(y) || 0, 0.5].sort((p, q) => #{p-q q-p})',
  ],
  test: [
    '#{a b x y n} #{< >= <= >} #{a b x y 0 1}',
    '#N #{< >= === !== ==} #N',
    '(#T #{&& || === !==} (#T))',
    '!(#T)',
    '!#{x flag opts m w s}',
    '#M #{=== !== == !=} #{undefined null}',
    '#K #{=== !== ==} #{"up" "down" s}',
    'flag #{=== !==} #{true false}',
    'typeof #M === #{"number" "undefined"}',
    '#{Number.isNaN Number.isFinite Number.isInteger isNaN isFinite}(#N)',
    '#L.#{some every}((item) => item < #N)',
    '#{u v g}.includes(#N)',
    '["up", "left"].includes(#K)',
    '#{"q" "p" "r"} in o',
    'u === v',
    'Object.is(#N, #{0 (-0) NaN y})',
  ],
  statement: [
    '#{x y x y u[0] v[1] o.p t[1] h[0] box.value box.twice} #{= += *= -=} #N;',
    '#{m o.q} #{= ??=} #M ?? #N;',
    '#{u t g h}[#{0 1 n}] = #N;',
    't[#I] #{= +=} #N;',
    'n = #{0 1 n+1 (n+1)%2};',
    's = #{"up" "down"};',
    '#{[u,v]=[v,u] u=v v=[x,y] o={p:a} o={...o,r:x} [x,y]=[y,x] u.reverse() v.fill(y,1) box=box.scaled(y) g.length=0 m=g.pop() m=undefined};',
    'u = u.map((item) => #N - item);',
    'g.push(#N);',
    'try { y = guarded(#{a b x}) + guarded(y); #{x=y; ;} } catch { #S }',
    'delete o.#{q r};',
    'o.r = #N;',
    'if (#T) { #B } else { #B }',
    'if (#T) { #B return result(#N); }',
    'if (#T) #{throw(0) return(null)};',
    '{ let x = y + 1; #B y = x; }',
    'for (let i = 0; i < #{2 3}; i++) { #S if (#T) #{break continue}; #S }',
    'for (let i = 0; i < 20; i++) { #B if (#T) #{break continue return(result(i))}; x += 0.25; }',
    'for (let fuel = 12; #T && fuel-- > 0; ) { #B }',
    '{ let fuel = 15; do { #B y *= 0.5; } while (#T && --fuel); }',
    '(() => { outer: for (var i = 0; i < #{2 11}; i++) for (var j = 0; j < #{2 11}; j++) { x += j; if (#T) #{break continue} outer; y -= x; } n = i % 2; })();',
    'for (const item of #{u v [...g]}) { if (#T) #{break continue}; y += item; }',
    'for (const key in o) x = x / 2 + o[key];',
    'switch (#K) { case "up": #B case "down": #S break; default: #S case "left": #S }',
    'switch (#I) { case 0: #S break; case 1: #S default: #S }',
  ],
  block: ['#S', '#S #S', '#S #S #S'],
  program: ['#B #B', '#B for (let k = 0; k < 12 && k < 4 * a; k++) { #S #B } #B'],
};

const { program } = fc.letrec((tie) => {
  const parts = { N, T, S, B, I, L, K, M };
  const expand = (template) =>
    fc
      .tuple(
        ...template.split(/(#\{(?:[^{}]|\{[^{}]*\})*\}|#[A-Z])/).map((piece, index) => {
          if (index % 2 === 0) return fc.constant(piece);
          return piece[1] === '{' ? words(piece.slice(2, -1)) : tie(parts[piece[1]]);
        }),
      )
      .map((pieces) => pieces.join(''));
  const rule = ([name, templates]) => {
    const weighted = templates.map((template, index) => ({
      arbitrary: expand(template),
      weight: index ? 1 : Math.ceil(templates.length / 2),
    }));
    const choice = fc.oneof({ maxDepth: 2, withCrossShrink: true }, ...weighted);
    return [name, name === 'test' ? choice.map((text) => `(${text})`) : choice];
  };
  return Object.fromEntries(Object.entries(GRAMMAR).map(rule));
});

const PRELUDE = `const TABLE = { up: 2, down: -3 }, rates = new Map([['up', 5], ['left', 7]]);
  class Base { constructor(value) { this.value = value; } get twice() { return 2 * this.value; } set twice(z) { this.value = z / 2; } }
  class Box extends Base { scaled(k) { return new Box(k * super.twice); } }
  function guarded(z) { if (z > 2) throw new Error('large'); return z; }
  const result = (z) => [z, x, y, n, u[0], v[1], o.p, t[0], t[1], h[0], box.value, g.length, m ?? 9, s === 'up' ? 1 : 0];
  let x = a * b, y = a - b, n = 0, m, s = 'up', u = [a, y], v = [x, b], g = [], o = { p: 0.7 }, box = new Box(b);
  const t = new Float32Array([a, 1]), h = new Int8Array(2);`;

function someArguments(random) {
  const special = [0, -0, 1, -1, 2, 0.5, Number.NaN, Infinity, -Infinity, 1e300, 5e-324, 2 ** 31];
  const number = () => (random.below(4) ? 6 * random.fraction() - 3 : random.pick(special));
  const options = [undefined, {}, { k: number() }, { k: null, inner: { k: number() } }];
  const flag = random.pick([true, false, undefined]);
  return [
    number(),
    number(),
    random.pick(['up', 'down', 'left', '']),
    flag,
    random.pick([undefined, null, number(), 0]),
    random.pick(options),
  ];
}

test('random programs give exactly the values that Node gives, and throw where it does', async () => {
  const tally = { refused: 0, rolled: 0, compared: 0 };
  const property = fc.asyncProperty(program, async (body) => {
    const text = `function f(a, b, kind, flag, w, opts) { 'use strict'; ${PRELUDE}\n${body}\nreturn result(opts?.k ?? 0); }`;
    const trace = await unroll(`export default ${text}`).catch((error) => error);
    if (trace instanceof Error && !(trace instanceof InputError)) throw trace;
    if (trace instanceof Error && process.env.FUZZ_LOG)
      console.log(trace.message, process.env.FUZZ_LOG > 1 ? text.split('\n').slice(7) : '');
    if (trace instanceof Error) return void tally.refused++;
    tally.rolled += Math.sign(countLoops(trace));
    const [f, g, random] = [new Function(`return ${text}`)(), caller(trace), new Random(SEED)];
    const run = (args) => {
      try {
        return f(...args)?.map(Number) ?? 'throws';
      } catch {
        return 'throws';
      }
    };
    for (let point = 0; point < 30; point++) {
      const args = someArguments(random);
      const values = g(...args);
      if (values === 'strays') continue;
      expect({ args, values }).toEqual({ args, values: run(args) });
      tally.compared++;
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS });
  if (process.env.FUZZ_LOG) console.log(tally);
  expect(tally.refused).toBeLessThan(0.15 * RUNS);
  expect(tally.rolled).toBeGreaterThan(0.05 * RUNS);
  expect(tally.compared).toBeGreaterThan(24 * RUNS);
}, 600_000);
