export { FAMILIES, type FamilyName } from './families.js';
export type { Family } from './family.js';
export { type GenerateOptions, generate, generateData } from './generate.js';
