export { type Benchmark, type BenchmarkOptions, type BenchmarkRow, benchmark } from './benchmark.js';
