import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, ROOT, scratch } from './support/cli.js';

// Every `sh` block of a page is run, in order and in one folder, and so is every `js` block that imports the library.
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
    .filter(({ language, code }) => language === 'sh' || code.includes("from 'oja-solver'"));
}

function userFolder() {
  const folder = scratch();
  cpSync(join(ROOT, 'instances'), join(folder, 'instances'), { recursive: true });
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(ROOT, join(folder, 'node_modules/oja-solver'));
  writeFileSync(join(folder, 'node_modules/.bin/oja'), `#!/bin/sh\nexec node "${BIN}" "$@"\n`, { mode: 0o755 });
  return folder;
}

test.for(pages.filter(({ text }) => examplesOf(text).length > 0))('the examples of $page run', ({ text }) => {
  const cwd = userFolder();
  const env = { ...process.env, PATH: `${join(cwd, 'node_modules/.bin')}:${process.env.PATH}` };
  for (const { language, code, lines } of examplesOf(text)) {
    const [command, ...args] =
      language === 'sh' ? ['bash', '-eo', 'pipefail', '-c'] : ['node', '--input-type=module', '-e'];
    const { status, stdout, stderr } = spawnSync(command, [...args, code], { cwd, env, encoding: 'utf8' });
    expect(status, `${code}\n${stderr}`).toBe(0);
    for (const line of lines) expect(stdout, code).toContain(line);
  }
});

test('links between the pages lead somewhere', () => {
  const links = pages.flatMap(({ page, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) => join(dirname(page), path)),
  );
  expect(links.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});
