import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random.js';
import {
  CheckError,
  certify,
  createGraph,
  createInstance,
  generate,
  generateData,
  readLines,
  solve,
  verify,
} from '../../../src/index.js';
import { headerFor } from '../../../src/verify/certificate/check.js';
import { mostGranted, mutated } from '../../support/certificates.js';
import { oja, ROOT, scratch } from '../../support/cli.js';
import { awkwardGraph, example, seeds } from '../../support/graphs.js';

const FOLDER = join(ROOT, 'results/certificates');
const GRAPHS = { lion: createGraph(example('papers/lion')), bat: createGraph(example('papers/bat')) };
const PRODUCTS = {
  lion: { vertex: 12, edge: 11, face: 11, program: 11 },
  bat: { vertex: 24, edge: 23, face: 22, program: 22 },
};
const ADDITIONS = { lion: 1, bat: 2 };

function stored(name) {
  const certificate = [...readLines(join(FOLDER, `${name}.proof`))].filter(Boolean);
  const solution = JSON.parse(readFileSync(join(FOLDER, `${name}.json`), 'utf8'));
  return {
    graph: GRAPHS[name.split('-')[0]],
    solution,
    certificate,
    lines: certificate.map((line) => JSON.parse(line)),
  };
}
const names = readdirSync(FOLDER).flatMap((file) => /^(.*)\.proof$/.exec(file)?.[1] ?? []);

test('the lion and the bat are stored for every space and both objectives', () => expect(names).toHaveLength(16));

test.each(names)('the stored certificate %s proves the optimum, and no tampering proves more', (name) => {
  const [animal, within, minimize] = name.split('-');
  const optimum = PRODUCTS[animal][within] + (minimize === 'total' ? ADDITIONS[animal] : 0);
  const { graph, solution, certificate, lines } = stored(name);
  expect(verify(graph, solution, { certificate }).certifiedBound).toBe(optimum);
  const random = new Random(1);
  const granted = seeds(lines.length > 100 ? 8 : 40).map(() => mostGranted(graph, mutated(lines, random)));
  expect(Math.max(...granted)).toBeLessThanOrEqual(optimum);
  expect(Math.min(...granted)).toBeLessThan(optimum);
});

test('a proof for a coarser space or another graph fails even under the right first line', () => {
  const forged = (name, graph, solution) => {
    const [{ bound }, ...rest] = stored(name).lines;
    const certificate = [{ ...headerFor(graph, solution), bound }, ...rest].map((line) => JSON.stringify(line));
    return () => verify(graph, solution, { certificate });
  };
  const { graph, solution } = stored('bat-face-multiplications');
  expect(forged('bat-edge-multiplications', graph, solution)).toThrow(/does not hold in this space/);
  expect(forged('lion-face-multiplications', graph, solution)).toThrow(/not the vertices/);
  const program = stored('bat-program-multiplications').solution;
  expect(forged('bat-face-multiplications', graph, program)).toThrow(/does not hold in this space/);
  expect(forged('bat-program-multiplications', graph, { ...program, subtraction: true })).toThrow(/does not hold/);
  const unit = createGraph(example('papers/lion-unit-edge'));
  for (const within of ['face', 'program']) {
    expect(mostGranted(unit, stored(`lion-${within}-multiplications`).lines)).toBeLessThanOrEqual(8);
  }
});

test('a certificate is refused if it is for something else, cut short, or continued', () => {
  const { graph, solution, certificate } = stored('bat-face-total');
  const check = (lines) => () => verify(graph, solution, { certificate: lines });
  expect(check(stored('lion-face-total').certificate)).toThrow(/another instance/);
  expect(check(stored('bat-edge-total').certificate)).toThrow(/within "edge"/);
  expect(check(stored('bat-face-multiplications').certificate)).toThrow(/minimize/);
  expect(check([...certificate, '["end"]'])).toThrow(/after the end/);
  expect(check(certificate.with(0, certificate[0].replace('"bound":24', '"bound":25')))).toThrow(/says 25/);
  for (const length of certificate.keys()) expect(check(certificate.slice(0, length))).toThrow(CheckError);
  for (const junk of ['null', '{', '7', '[]']) expect(check([junk])).toThrow(CheckError);
});

test('every way to claim more than is proven is refused', async () => {
  const graph = GRAPHS.bat;
  const found = await solve(graph, { within: 'face', method: 'forward', threads: 1 });
  const { solution, certificate } = await certify(graph, found);
  const { lowerBound, gap, optimal, ...bare } = solution;
  expect([lowerBound, optimal, verify(graph, bare, { certificate }).certifiedBound]).toEqual([24, false, 24]);
  for (const claim of [
    { lowerBound: 25 },
    { optimal: true },
    { gap: 0 },
    { stopped: 'proven' },
    { decision: { atMost: 24, answer: 'no' } },
  ]) {
    expect(() => verify(graph, { ...bare, ...claim }, { certificate })).toThrow(/but the certificate proves 24/);
  }
});

test('a count that a problem does not have cannot be added in', async () => {
  const cover = createInstance(example('vertex-covers/petersen'));
  const { certificate } = await certify(cover, await solve(cover, { threads: 1 }));
  const [header, [, rule, , bound], ...rest] = certificate.map((line) => JSON.parse(line)).slice(0, -1);
  const twice = ['multiplications', 'additions'].flatMap((count) => [['section', rule, count, bound], ...rest]);
  expect([bound, mostGranted(cover, [header, ...twice])]).toEqual([6, 0]);
});

test('an objective that does not exist proves nothing', async () => {
  const cover = createInstance(example('vertex-covers/petersen'));
  const solution = { ...(await solve(cover, { threads: 1 })), minimize: 'other' };
  const certificate = [JSON.stringify(headerFor(cover, solution)), '["end"]'];
  expect(() => verify(cover, solution, { certificate })).toThrow(/is not a count/);
});

test('a run cut short certifies the bound that it reached', async () => {
  const graph = generate('program', { intermediates: 30, seed: 3 });
  for (const within of ['edge', 'face']) {
    const found = await solve(graph, { within, threads: 1, iterations: 20_000 });
    const { solution } = await certify(graph, found, { iterations: 20_000 });
    expect([found.optimal, solution.lowerBound >= found.lowerBound]).toEqual([false, true]);
  }
});

test('whatever the options, a solution and its certificate agree', async () => {
  for (const seed of seeds(24)) {
    const random = new Random(seed);
    const graph = createGraph(awkwardGraph(seed, 3));
    const options = {
      within: random.pick(['edge', 'face', 'program']),
      minimize: random.pick(['total', 'multiplications', 'additions']),
      ...random.pick([{}, { subtraction: true }, { refill: false }, { atMost: 3 }]),
      threads: 1,
      iterations: 5000,
    };
    const { solution, certificate } = await certify(graph, await solve(graph, options), options);
    expect(verify(graph, solution, { certificate }).certifiedBound).toBe(solution.lowerBound);
  }
});

test('the commands write and check a certificate, and say what they could not certify', () => {
  const folder = scratch();
  const [power, proof, result] = ['power.json', 'proof', 'solution.json'].map((name) => join(folder, name));
  writeFileSync(power, JSON.stringify(generateData('path', { length: 7, labels: 1 })));
  const check = () => oja(['verify', power, result, '--certificate', proof, '--json']);
  const run = oja(['solve', power, '--subtraction', '--certificate', proof, '--out', result]);
  expect(run.stderr).toMatch(/lower bound of 4 could not be certified/);
  const { lowerBound, ...rest } = JSON.parse(readFileSync(result, 'utf8'));
  expect(rest).toMatchObject({ optimal: false, uncertifiedBound: 4, stopped: 'finished' });

  writeFileSync(proof, `\ufeff${readFileSync(proof, 'utf8').replaceAll('\n', '\r\n')}`);
  expect(JSON.parse(check().stdout).certifiedBound).toBe(lowerBound);
  writeFileSync(result, JSON.stringify({ ...rest, lowerBound: 4, optimal: true, gap: 0 }));
  expect(check()).toMatchObject({ status: 1, stdout: '' });
  expect(oja(['verify', power, result, '--certificate', `${proof}.missing`]).status).toBe(2);
});
