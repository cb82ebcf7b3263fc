import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, ROOT, scratch } from './support/cli.js';

// Every `sh` block of a page is run, in order and in one folder, and so is every `js` block that imports something.
// A `text` block that follows a block holds lines of its output. `console` blocks are too slow, or are about set-up.

const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((file) => `docs/${file}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => ({ page, text: readFileSync(join(ROOT, page), 'utf8') }));

function examplesOf(text) {
  return [...text.matchAll(/^```(sh|js)\n([\s\S]*?)^```\n(?:\n```text\n([\s\S]*?)^```)?/gm)]
    .map(([, language, code, output = '']) => ({
      language,
      code,
      lines: output.split('\n').filter((line) => line !== '…'),
    }))
    .filter(({ language, code }) => language === 'sh' || /^import /m.test(code));
}

// Programs that follow the released manual must keep working, so its examples run too once no page holds them.
const current = new Set(pages.flatMap(({ text }) => examplesOf(text)).map(({ code }) => code));
const released = readFileSync(join(ROOT, 'test/release/examples.md'), 'utf8').split(/^## /m).slice(1);
const droppedFrom = (page) =>
  examplesOf(released.find((section) => section.startsWith(page)) ?? '').filter(({ code }) => !current.has(code));
const runs = pages
  .map(({ page, text }) => ({ page, examples: [...examplesOf(text), ...droppedFrom(page)] }))
  .filter(({ examples }) => examples.length > 0);

function userFolder() {
  const folder = scratch();
  cpSync(join(ROOT, 'instances'), join(folder, 'instances'), { recursive: true });
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(ROOT, join(folder, 'node_modules/oja-solver'));
  writeFileSync(join(folder, 'node_modules/.bin/oja'), `#!/bin/sh\nexec node "${BIN}" "$@"\n`, { mode: 0o755 });
  return folder;
}

test.for(runs)('the examples of $page run', ({ examples }) => {
  const cwd = userFolder();
  const env = { ...process.env, PATH: `${join(cwd, 'node_modules/.bin')}:${process.env.PATH}` };
  for (const { language, code, lines } of examples) {
    const [command, ...args] =
      language === 'sh' ? ['bash', '-eo', 'pipefail', '-c'] : ['node', '--input-type=module', '-e'];
    const { status, stdout, stderr } = spawnSync(command, [...args, code], { cwd, env, encoding: 'utf8' });
    expect(status, `${code}\n${stderr}`).toBe(0);
    for (const line of lines) expect(stdout, code).toContain(line);
  }
});

test('no released example is left out, and none runs twice', () => {
  const codes = runs.flatMap(({ examples }) => examples.map(({ code }) => code));
  expect(codes).toEqual([...new Set(codes)]);
  expect(codes).toEqual(expect.arrayContaining(released.flatMap(examplesOf).map(({ code }) => code)));
});

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('links lead to a file, and to a heading in it', () => {
  const broken = pages.flatMap(({ page, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, path, anchor]) => {
        const file = join(ROOT, path ? join(dirname(page), path) : page);
        return !existsSync(file) || (anchor && !anchorsOf(readFileSync(file, 'utf8')).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
