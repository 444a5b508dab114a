export type { EntityCharacter, EntityInput, EntityKind, EntitySignal, GameEntity, TouchEvent } from './entity.js';
export { createGame, type Game, type GameOptions, type GameSignals, type GameSnapshot } from './game.js';
