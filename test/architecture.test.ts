import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

/** A file may import from its own layer and from those before it. */
const LAYERS = [
  /^src\/(core|instance|ir|verify)\//,
  /^(solvers|reductions)\//,
  /^src\/solve\//,
  /^src\/(formats|frontend|derive|emit|generators|draw|scarcity)\//,
  /^src\/experiments\//,
  /^src\/index\./,
  /^src\/cli\//,
];
const layerOf = (file) => LAYERS.findIndex((pattern) => pattern.test(file));

const imports = ['src', 'solvers', 'reductions']
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => posix.join(folder, file)))
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) =>
    [...readFileSync(join(ROOT, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']*)'/g)].map(([, path]) => ({
      file,
      target: posix.join(posix.dirname(file), path),
    })),
  );
const offending = (isWrong) => imports.filter(({ file, target }) => isWrong(file, target));

test('imports flow one way', () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(offending((file, target) => layerOf(target) < 0 || layerOf(target) > layerOf(file))).toEqual([]);
});

test('solvers and reductions do not know each other', () => {
  const top = (path) => path.split('/')[0];
  expect(
    offending((file, target) => layerOf(file) === 1 && layerOf(target) === 1 && top(file) !== top(target)),
  ).toEqual([]);
});

test('the verifier shares no code with the solvers', () => {
  const isVerifier = (path) => path.startsWith('src/verify/');
  expect(offending((file, target) => file.startsWith('solvers/') && isVerifier(target))).toEqual([]);
  expect(offending((file, target) => isVerifier(file) && /\/(dag|program|topology)\./.test(target))).toEqual([]);
});

test('commands reach the solvers only through the public API', () => {
  const isLight = (path) =>
    /^src\/(cli\/|index\.|core\/(errors|files|rows|version)\.)|\/(options|catalogue|families|family)\.js$/.test(path);
  expect(offending((file, target) => file.startsWith('src/cli/') && !isLight(target))).toEqual([]);
});
