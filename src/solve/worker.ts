import { parentPort, workerData } from 'node:worker_threads';
import { type JobReport, runJob } from './job.js';

let latest: JobReport<unknown> = { best: undefined, lowerBound: 0 };

const stopped = await runJob(workerData, (state) => {
  // A witness can be large: send it only when it is new.
  parentPort?.postMessage(state.best === latest.best ? { ...state, best: undefined } : state);
  latest = state;
});
parentPort?.postMessage({ best: undefined, lowerBound: latest.lowerBound, stopped } satisfies JobReport<unknown>);
