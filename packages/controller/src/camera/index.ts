export type { Camera, CameraRules, CameraTarget } from './rules.js';
export { followCamera, startCamera } from './follow.js';
export type { Size, ViewFit } from './view.js';
export { cameraView, fitView } from './view.js';
