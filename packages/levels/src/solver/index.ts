export type {
  Finding,
  GraphMove,
  GraphView,
  Jump,
  Missed,
  Progress,
  Reach,
  Reached,
  Report,
  SolveOptions,
  Target,
  Trap,
} from './puzzle/report.js';
export { solve } from './solve.js';
