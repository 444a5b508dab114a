export * from './cases/index.js';
export * from './mirror.js';
export * from './scenario.js';
export * from './showing.js';
export * from './stage.js';
export * from './trace.js';
export * from './verdict.js';
