// The Python of the tests, in the ignored folder .python. It comes from conda-forge, and is installed at first need.
//   node test/python/environment.js               installs it
//   node test/python/environment.js TOOL ARG...   runs one of its tools
// Without it the tests and checks of Python are skipped, or fail if OJA_SKIP_NOTHING is set.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PACKAGES = `python=3.11 casadi=3.7 sympy=1.14 numpy=2 jax=0.10 jaxlib=*=cpu* eigen pip setuptools pytest ruff=0.16 mypy=2.3`;
export const PREFIX = fileURLToPath(new URL('../../.python', import.meta.url));
const STAMP = join(PREFIX, 'oja-packages');

const isInstalled = () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === PACKAGES;

/** The path of a tool, if the environment is there. */
export const toolOf = (name) => (isInstalled() ? join(PREFIX, 'bin', name) : undefined);

/** Returns why it could not be done. */
function install() {
  console.error('Installing Python, CasADi, IPOPT, SymPy, JAX and Eigen from conda-forge into .python');
  rmSync(PREFIX, { recursive: true, force: true });
  const create = ['create', '--yes', '--quiet', '--prefix', PREFIX, '--override-channels', '--channel', 'conda-forge'];
  const { error, status } = spawnSync('micromamba', [...create, ...PACKAGES.split(' ')], { stdio: ['ignore', 2, 2] });
  if (error) return 'micromamba is not on the path';
  if (status !== 0) return 'micromamba failed';
  writeFileSync(STAMP, PACKAGES);
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const [tool, ...args] = process.argv.slice(2);
  const obstacle = isInstalled() ? undefined : install();
  if (obstacle) {
    console.error(`SKIPPED: ${tool ?? 'the tests of src/python, of docs/python.md and of Eigen'}, since ${obstacle}.`);
    process.exitCode = process.env.OJA_SKIP_NOTHING ? 1 : 0;
  } else if (tool) process.exitCode = spawnSync(toolOf(tool), args, { stdio: 'inherit' }).status ?? 1;
}
