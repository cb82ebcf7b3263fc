export { instanceFiles, readText } from './files.js';
export { fromGraphology } from './graphology.js';
export { type CombinatorialInfo, type GraphInfo, instanceInfo, labelCounts } from './info.js';
export { formatJson, jsonPieces } from './json-writer.js';
export { FORMAT_LIMITS } from './limits.js';
export { readLines } from './lines.js';
export { FORMATS, type Format, formatOfFile, type ReadOptions, type WritableFormat } from './options.js';
export { parseInstance, readInstance, readJson } from './read.js';
export { formatInstance } from './write.js';
