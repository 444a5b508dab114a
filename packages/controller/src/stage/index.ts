export { checkChoice, checkKeys, checkNumber } from '../checks/check.js';
export { between } from './between.js';
export { type Binding, characterOf, createStage, type PlayerOptions, type Stage, type StagePart } from './stage.js';
