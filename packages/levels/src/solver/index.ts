export type { Finding, Missed, Progress, Reach, Reached, Report, SolveOptions, Target } from './report.js';
export { solve } from './solve.js';
