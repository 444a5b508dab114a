export { createJumpGraph, type JumpGraph, type JumpGraphOptions } from './jump-graph.js';
export type { Pilot, PilotStatus } from './pilot/pilot.js';
export type { StoredJumpGraph } from './stored.js';
