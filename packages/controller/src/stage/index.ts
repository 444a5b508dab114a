export { checkChoice, checkKeys, checkList, checkNumber, checkPoint, refuse } from '../checks/check.js';
export { between } from './between.js';
export { type DrivenPlatform, drawnPosition, drivePlatform } from './driven-platform.js';
export { type Binding, characterOf, createStage, type PlayerOptions, type Stage, type StagePart } from './stage.js';
export { type Stance, stanceOf } from './stance.js';
export { isSpent } from './spent.js';
export { type PlatformPose, platformPose } from './platform-pose.js';
