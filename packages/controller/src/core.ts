// A world and a character on the compiled runtime. Nothing here imports XState.
export type {
  Character,
  CharacterOptions,
  CharacterSnapshot,
  CharacterState,
  Contacts,
} from './character/character.js';
export { createCharacter } from './character/character-core.js';
export { SurefootError } from './checks/check.js';
export type { Json } from './checks/json.js';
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
  Tagged,
  Tick,
} from './extension/ability.js';
export { defineAbility } from './extension/define-ability.js';
export { scaleTuning } from './extension/scale-tuning.js';
export type { Point, Rect } from './geometry.js';
export { type GridLevelOptions, levelFromGrid } from './make-level/from-grid.js';
export type {
  Direction,
  Entity,
  FormerReading,
  Hazard,
  Level,
  Link,
  MovingBox,
  PlatformOptions,
  Shape,
  Surface,
  ZoneOptions,
} from './level/level.js';
export { limits } from './limits.js';
export type { CharacterStart } from './rules/blueprint.js';
export type { CharacterEvent, Input } from './rules/events.js';
export type { BodyOptions } from './rules/body-options.js';
export type { CharacterSignals, Signal } from './rules/signals.js';
export { jumpFromHeight, presets, presetTileSizes } from './tuning/presets.js';
export { type Tuning, type TuningField, tuningFields } from './tuning/tuning.js';
export type { BoxKind, Collector, CollisionSource } from './world/source.js';
export type { Platform, Saved, World, WorldBox, WorldOptions, WorldSnapshot, Zone } from './world/world.js';
export { createWorld } from './world/world-core.js';
