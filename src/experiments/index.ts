export { type BatchOptions, type BatchTally, batch } from './batch/batch.js';
export type { JobOptions } from './batch/setting.js';
export { type Benchmark, type BenchmarkOptions, type BenchmarkRow, benchmark } from './benchmark.js';
export { type Hunt, type HuntOptions, type HuntSettings, hunt } from './hunt/hunt.js';
export { type Report, report } from './report/report.js';
export { type Cells, latexTable, markdownTable } from './report/tables.js';
export { formatResults, isResultsFile, readResults } from './results/csv.js';
export { type Merge, type MergeOptions, mergeResults } from './results/merge.js';
export type { ResultRow } from './results/row.js';
