export type { CharacterEmitted, CharacterMachineSnapshot } from './character/character.js';
// This `createCharacter`, whose default is the actor, takes the place of the core's.
export { type CharacterMachine, createCharacter, createCharacterMachine } from './character/with-actor.js';
export { checkCollisionSource, type SourceFinding } from './conformance/check-source.js';
export * from './core.js';
// So does this `createWorld`, whose platforms can also be shaped, turn, swing and crumble.
export { createWorld } from './machinery/machinery.js';
export { platformOutline } from './machinery/outline.js';
export { type Figure, levelFromShapes, type ShapeLevelOptions } from './make-level/from-shapes.js';
export { createLoop, type Loop, type LoopOptions } from './loop/loop.js';
export { type LedgeOptions, ledgeAhead } from './queries/ledge-ahead.js';
export { type BoxContents, queryBox } from './queries/query-box.js';
export { type RayHit, type RayOptions, raycast } from './queries/raycast.js';
export type { Call, Subject } from './replay/calls.js';
export { openReplay, type Playback, type PlayOptions, playReplay } from './replay/play.js';
export { type Recorder, record } from './replay/record.js';
export { parseReplay, type Replay } from './replay/replay.js';
export { stateHash } from './replay/state-hash.js';
export type { CopiedTerrain } from './replay/terrain.js';
export { type ImageShapeOptions, type RgbaImage, shapesFromImage } from './shapes/from-image.js';
export type { ShapeTransform } from './shapes/orientation.js';
export { type ShapeName, shapeNames, tileShape } from './shapes/standard.js';
export { transformShape } from './shapes/transform.js';
export { type CentredBox, createUnits, type UnitOptions, type Units } from './units/units.js';
