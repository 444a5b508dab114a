export type { InspectorHost, InspectorLoop } from './history/host.js';
export { type HistoryRecorder, recordHistory } from './history/record-history.js';
export { explainJumps, type JumpVerdict } from './jumps/explain.js';
export { type Inspector, mountInspector } from './mount.js';
export type { InspectorOptions } from './options.js';
export type { OverlayOptions } from './overlay/overlay.js';
