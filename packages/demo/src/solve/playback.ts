import type { Entity, Input } from '@surefoot/controller';
import { createGame, type Game } from '@surefoot/controller/game';
import type { LevelDocument } from '@surefoot/levels';
import type { Driver } from '../play/session.js';
import { changeRooms, setupOf } from '../play/setup.js';
import type { Feel } from './messages.js';
import { inputsByTick } from './outcome.js';
import type { Way } from './ways.js';

/** How much is shown before a move begins, and before a trap is reached, in seconds. */
const RUN_UP = { move: 0.75, trap: 3 };

/** A game that stands just before a way, and the driver that plays it from there. */
export interface Playback {
  readonly level: LevelDocument;
  readonly rooms?: readonly LevelDocument[];
  readonly game: Game;
  readonly driver: Driver;
  /** For the player to read. */
  readonly caption: string;
}

function playedTo(level: LevelDocument, feel: Feel, inputs: readonly Input[], runtime?: 'compiled'): Game {
  const game = createGame({ ...setupOf(level, feel), runtime });
  for (const input of inputs) game.step(input);
  return game;
}

const isEnemy = ({ type }: Entity): boolean => type === 'walker' || type === 'chaser';

function withoutEnemies(level: LevelDocument): LevelDocument {
  return { ...level, entities: level.entities?.filter((entity) => !isEnemy(entity)) };
}

/** The graph knows no enemies, so they are taken out of the level if they would spoil the way. */
export function playbackOf(whole: LevelDocument, feel: Feel, way: Way): Playback {
  const inputs = inputsByTick(way.inputs);
  const { player, deaths, world } = playedTo(whole, feel, inputs, 'compiled');
  const end = way.path.at(-1)!;
  const arrives = deaths === 0 && Math.hypot(player.position.x - end.x, player.position.y - end.y) < 1;
  const spoilt = !arrives && (feel.rooms ?? [whole]).some(({ entities }) => entities?.some(isEnemy));
  const { level, rooms } = spoilt ? changeRooms(whole, feel, withoutEnemies) : { level: whole, rooms: feel.rooms };
  const from = way.startTick - Math.round(RUN_UP[way.grade === 'trap' ? 'trap' : 'move'] * world.tickRate);
  return {
    level,
    rooms,
    game: playedTo(level, { ...feel, rooms }, inputs.slice(0, Math.max(0, from))),
    driver: (game) => inputs[game.world.tick],
    caption: spoilt ? `${way.name}, without enemies` : way.name,
  };
}
