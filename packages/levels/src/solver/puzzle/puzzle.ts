import {
  type Ability,
  createCharacter,
  createWorld,
  type Level,
  type Point,
  type Rect,
  type Tuning,
} from '@surefoot/controller';
import type { Game, GameOptions, Room } from '@surefoot/controller/game';
import { unitOf } from '../../navigation/graph/simulation.js';
import { listMoves, type Move } from './moves.js';
import type { Target } from './report.js';
import { listEntities, listTargets, type Placed } from './targets.js';

/** What is to be solved. Nothing in it changes. */
export interface Puzzle {
  readonly options: GameOptions<Ability>;
  readonly level: Level;
  /** Where the feet start. */
  readonly start: Point;
  readonly bounds: Rect;
  readonly tuning: Tuning;
  readonly tickRate: number;
  readonly rooms: readonly Room[];
  readonly entities: readonly Placed[];
  readonly targets: readonly Target[];
  readonly moves: readonly Move[];
  /** The fields that abilities add to the context. */
  readonly memory: readonly string[];
  readonly unit: number;
  /** The types of entity that have been made to do nothing. */
  readonly absent: ReadonlySet<string>;
}

export function puzzleOf(options: GameOptions<Ability>, game: Game, collect: readonly string[]): Puzzle {
  const rooms = game.rooms;
  const entities = listEntities(rooms);
  const turns = rooms.some((room) => room.level.zones?.some((zone) => zone.gravityDirection));
  const { level, world, player } = game;
  const { tuning } = player;
  const plain = createCharacter({ world: createWorld(level), position: level.spawn, runtime: 'compiled' }).context;
  return {
    options,
    level,
    start: game.respawnPoint,
    absent: new Set(),
    bounds: world.bounds,
    tuning,
    tickRate: world.tickRate,
    rooms,
    entities,
    targets: listTargets(entities, collect, rooms.length > 1),
    moves: listMoves(tuning, options.abilities ?? [], turns),
    memory: Object.keys(player.context).filter((key) => !(key in plain)),
    unit: unitOf(tuning),
  };
}
