import { parentPort, workerData } from 'node:worker_threads';
import { runProofJob } from './proof-job.js';

parentPort?.postMessage(await runProofJob(workerData));
