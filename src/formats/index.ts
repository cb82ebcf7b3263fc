export { instanceFiles, readText } from './files.js';
export { formatJson } from './json-writer.js';
export { FORMATS, type Format, type ReadOptions } from './options.js';
export { readInstance, readJson } from './read.js';
