export { REDUCTIONS, type ReductionName, type Variant } from './catalogue.js';
export { type ReduceOptions, type Reduction, reduce } from './reduce.js';
