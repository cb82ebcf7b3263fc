export { formatJson } from './json-writer.js';
export { readInstance, readText } from './read.js';
