export { instanceFiles, readText } from './files.js';
export { formatJson } from './json-writer.js';
export { readInstance, readJson } from './read.js';
