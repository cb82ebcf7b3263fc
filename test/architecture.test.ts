import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

/** A part may import from itself and from the layers before its own. */
const LAYERS = [
  ['src/core'],
  ['src/instance', 'src/ir'],
  ['src/verify'],
  ['solvers', 'reductions', 'src/frontend'],
  ['src/solve'],
  ['src/scarcity', 'src/emit'],
  ['src/derive'],
  ['src/formats', 'src/generators'],
  ['src/draw'],
  ['src/experiments'],
  ['src/index.ts'],
  ['src/cli'],
];

const isIn = (file, ...parts) => parts.some((part) => file === part || file.startsWith(`${part}/`));
const partOf = (file) => LAYERS.flat().find((part) => isIn(file, part));
const layerOf = (file) => LAYERS.findIndex((parts) => isIn(file, ...parts));

const sources = ['src', 'solvers', 'reductions']
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => posix.join(folder, file)))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => ({ file, text: readFileSync(join(ROOT, file), 'utf8') }));

const imports = sources.flatMap(({ file, text }) =>
  [...text.matchAll(/^(?:im|ex)port (type )?([^;']*?) from '(\.[^']*)'|import\('(\.[^']*)'/gm)].map(
    ([, typeOnly, names = '*', path, latePath]) => ({
      file,
      target: posix.join(posix.dirname(file), path ?? latePath).replace(/\.js$/, '.ts'),
      // What is imported besides types.
      values: typeOnly ? [] : (names.replace(/type \w+/g, '').match(/[\w*]+/g) ?? []),
    }),
  ),
);

const offending = (isWrong) =>
  imports
    .filter(({ file, target, values }) => isWrong(file, target, values))
    .map(({ file, target }) => `${file} → ${target}`);

/** The imports that lie on a cycle, where `endsOf` says which two nodes an import joins, if any. */
function onCycles(endsOf) {
  const successors = new Map();
  for (const { file, target } of imports) {
    const [from, to] = endsOf(file, target) ?? [];
    if (from) successors.set(from, (successors.get(from) ?? new Set()).add(to));
  }
  const reach = new Map(
    [...successors.keys()].map((start) => {
      const reached = new Set([start]);
      for (const node of reached) for (const next of successors.get(node) ?? []) reached.add(next);
      return [start, reached];
    }),
  );
  return offending((file, target) => {
    const [from, to] = endsOf(file, target) ?? [];
    return reach.get(to)?.has(from);
  });
}

test('imports flow one way through the layers', () => {
  expect(imports.length).toBeGreaterThan(1000);
  expect(sources.map(({ file }) => file).filter((file) => !partOf(file))).toEqual([]);
  expect(offending((file, target) => partOf(file) !== partOf(target) && layerOf(target) >= layerOf(file))).toEqual([]);
});

test('no files import each other in a cycle', () => {
  expect(onCycles((file, target) => [file, target])).toEqual([]);
});

test('no folders import each other in a cycle, at any depth', () => {
  // An import joins the two files or folders that stand side by side where its paths part.
  const siblings = (file, target) => {
    const paths = [file, target].map((path) => path.split('/'));
    const depth = paths[0].findIndex((name, i) => name !== paths[1][i]);
    return depth > 0 && paths.map((path) => path.slice(0, depth + 1).join('/'));
  };
  expect(onCycles((file, target) => siblings(file, target) || undefined)).toEqual([]);
});

test('printers know only the intermediate form, and front ends nothing of derivatives or graphs', () => {
  for (const part of ['src/emit', 'src/frontend']) {
    expect(offending((file, target) => isIn(file, part) && !isIn(target, part, 'src/ir', 'src/core'))).toEqual([]);
  }
});

test('the verifier and the certificate checker share no logic with the solvers', () => {
  // They may share messages, containers, types, and the functions that give an instance in its JSON form.
  const plumbing = /^src\/core\/(arrays|cost|errors|fields|limits|names|options|rows)\.ts$/;
  const isData = (target, values) =>
    !/\/(dag|program|topology)\.ts$/.test(target) &&
    values.every((name) => isIn(target, 'src/instance') && name.endsWith('Data'));
  const isShared = (target, values) => !isIn(target, 'src/verify') && !plumbing.test(target) && !isData(target, values);
  expect(offending((file, target, values) => isIn(file, 'src/verify') && isShared(target, values))).toEqual([]);
  expect(offending((file, target) => isIn(file, 'solvers') && isIn(target, 'src/verify'))).toEqual([]);
});

test('commands reach the solvers only through the public API', () => {
  const isLight = (path) =>
    /^src\/(cli\/|index\.|core\/(errors|files|rows|version)\.)|\/(options|catalogue|families|family)\.ts$/.test(path);
  expect(offending((file, target) => isIn(file, 'src/cli') && !isLight(target))).toEqual([]);
});

test('no type name is declared twice', () => {
  const homes = new Map();
  for (const { file, text } of sources) {
    for (const [, name] of text.matchAll(/^(?:export )?(?:abstract )?(?:class|enum|interface|type) (\w+)/gm)) {
      homes.set(name, [...(homes.get(name) ?? []), file]);
    }
  }
  expect(homes.size).toBeGreaterThan(300);
  expect([...homes].filter(([, files]) => files.length > 1).map(([name, files]) => `${name}: ${files}`)).toEqual([]);
});
