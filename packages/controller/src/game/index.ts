export type { Destination, Room } from '../rooms/atlas.js';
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
  Loss,
  PlayerOptions,
  PlayerStanding,
  Progress,
  TouchEvent,
} from './game.js';
export { createGame } from './game-core.js';
