export type {
  EntityCharacter,
  EntityInput,
  EntityKind,
  EntitySignal,
  Game,
  GameData,
  GameEntity,
  GameOptions,
  GameSignals,
  GameSnapshot,
  TouchEvent,
} from './game.js';
export { createGame } from './game-core.js';
