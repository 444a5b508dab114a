export { importLimits, type ListFolder, type ReadFile } from './files.js';
export { mappingFileName, parseMapping, writeMapping } from './mapping.js';
export { type ImportOptions, readLevels } from './read-levels.js';
export type { Mapping } from './roles/judge.js';
export { type Role, roles } from './roles/vocabulary.js';
