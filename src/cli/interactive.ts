import type { Controls, Progress } from '../index.js';

/** The seconds that any process takes to start. They are not charged to `--time`. */
const START_UP = 0.25;

/** The seconds of `--time` that have gone into reading the input. */
export const elapsed = (): number => Math.max(0, process.uptime() - START_UP);

/** Runs a search that Ctrl-C ends with its best result, and shows a progress line if there is a terminal. */
export async function interactively<Result>(search: (controls: Controls) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const started = performance.now();
  let latest: Progress = { count: undefined, lowerBound: 0 };
  const show = (line: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${line}`);
  const timer = setInterval(() => {
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    show(`${seconds} s  best ${latest.count ?? '…'}  bound ${latest.lowerBound}  (Ctrl-C takes the best so far)`);
  }, 100);

  // Only once, so that a second Ctrl-C ends the process.
  process.once('SIGINT', abort);
  try {
    return await search({ signal: controller.signal, onProgress: (progress) => (latest = progress) });
  } finally {
    process.off('SIGINT', abort);
    clearInterval(timer);
    show('');
  }
}
