export { createJumpGraph, type JumpGraph, type JumpGraphOptions } from './jump-graph.js';
export type { Pilot } from './pilot/pilot.js';
export type { PilotStatus } from './pilot/course.js';
export type { StoredJumpGraph } from './network/stored.js';
