export { SurefootError } from './checks/check.js';
export type { Point, Rect } from './geometry.js';
export type {
  Entity,
  Hazard,
  Json,
  Level,
  MovingBox,
  PlatformOptions,
  Shape,
  Surface,
  ZoneOptions,
} from './level/level.js';
export { limits } from './limits.js';
export { createLoop, type Loop, type LoopOptions } from './loop/loop.js';
export { type GridLevelOptions, levelFromGrid } from './level/from-grid.js';
export { type Figure, levelFromShapes, type ShapeLevelOptions } from './level/from-shapes.js';
export { type ImageShapeOptions, type RgbaImage, shapesFromImage } from './shapes/from-image.js';
export type { ShapeTransform } from './shapes/orientation.js';
export { type ShapeName, shapeNames, tileShape } from './shapes/standard.js';
export { transformShape } from './shapes/transform.js';
export type {
  Ability,
  AbilityDefinition,
  AbilityField,
  AbilityState,
  AbilityTransition,
  BuiltInAction,
  BuiltInGuard,
  CharacterContext,
  Extras,
  ExtrasOf,
  Tick,
} from './character/ability.js';
export type {
  Character,
  CharacterOptions,
  CharacterSnapshot,
  CharacterState,
  Contacts,
} from './character/character.js';
export { createCharacter } from './character/character.js';
export { defineAbility } from './character/define-ability.js';
export type { CharacterEvent, Input } from './character/events.js';
export type {
  CharacterEmitted,
  CharacterMachine,
  CharacterMachineSnapshot,
  CharacterStart,
} from './character/machine.js';
export { createCharacterMachine } from './character/machine.js';
export { jumpFromHeight, presets, presetTileSizes } from './character/presets.js';
export { scaleTuning } from './character/scale-tuning.js';
export type { CharacterSignals, Signal } from './character/signals.js';
export type { Tuning, TuningField } from './character/tuning.js';
export { tuningFields } from './character/tuning.js';
export type { BoxKind, Collector, CollisionSource } from './world/source.js';
export type { Platform, Saved, World, WorldBox, WorldOptions, WorldSnapshot, Zone } from './world/world.js';
export { createWorld } from './world/world.js';
export type { Call, Subject } from './replay/calls.js';
export { openReplay, type Playback, type PlayOptions, playReplay } from './replay/play.js';
export { type Recorder, record } from './replay/record.js';
export { parseReplay, type Replay, stateHash } from './replay/replay.js';
export type { CopiedTerrain } from './replay/terrain.js';
export { type LedgeOptions, ledgeAhead } from './queries/ledge-ahead.js';
export { type BoxContents, queryBox } from './queries/query-box.js';
export { type RayHit, type RayOptions, raycast } from './queries/raycast.js';
export { type CentredBox, createUnits, type UnitOptions, type Units } from './units/units.js';
export { checkCollisionSource, type SourceFinding } from './conformance/check-source.js';
