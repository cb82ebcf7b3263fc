import { once } from 'node:events';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { createContext, Script } from 'node:vm';
import { isMainThread, Worker } from 'node:worker_threads';

// Runs a user's code so that it cannot hang the caller.

export const TIMED_OUT = 'ERR_SCRIPT_EXECUTION_TIMEOUT';
export const INTERRUPTED = 'ERR_SCRIPT_EXECUTION_INTERRUPTED';

const TRIAL = `const { parentPort, workerData } = require('node:worker_threads');
import(workerData).then(() => parentPort.postMessage('loaded'));`;

const awaiting = new Map<string, Promise<unknown>>();

let watchdog: { script: Script; context: Record<string, unknown> } | undefined;

/** Node can end a script that overruns, even in an endless loop, and with it whatever function the script has called. */
export function watched<Result>(action: () => Result, seconds: number): Result {
  watchdog ??= { script: new Script('action()'), context: createContext() };
  watchdog.context.action = action;
  const limits = { timeout: Math.max(1, Math.ceil(1000 * seconds)), breakOnSigint: isMainThread, displayErrors: false };
  return watchdog.script.runInContext(watchdog.context, limits);
}

/** Only `require` can be cut short, and only `import` takes a module that awaits. */
export function loadWatched(path: string, seconds: number): unknown {
  try {
    return awaiting.get(path) ?? watched(() => createRequire(path)(path), seconds);
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code !== 'ERR_REQUIRE_ASYNC_MODULE') throw error;
    return awaiting.set(path, importAfterTrial(pathToFileURL(path).href, seconds)).get(path);
  }
}

/** Nothing can end a loop that follows an `await`, except the end of its thread. So the module is tried on one first. */
async function importAfterTrial(url: string, seconds: number): Promise<unknown> {
  const trial = new Worker(TRIAL, { eval: true, workerData: url, execArgv: [], stdout: true, stderr: true });
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), 1000 * seconds);
  try {
    await once(trial, 'message', { signal: late.signal });
  } catch (error) {
    throw late.signal.aborted ? { code: TIMED_OUT } : error;
  } finally {
    clearTimeout(timer);
    void trial.terminate();
  }
  return import(url);
}
