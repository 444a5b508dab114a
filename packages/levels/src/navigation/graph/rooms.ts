import type { Level, Point, Rect } from '@surefoot/controller';
import type { Game } from '@surefoot/controller/game';

/** A level as a part of a game. */
export interface Room {
  readonly name: string;
  readonly level: Level;
  readonly place: Point;
  readonly bounds: Rect;
  readonly layer: number;
}

export const roomOf = (game: Game): Room =>
  (game as { room?: Room }).room ?? { name: game.level.name, level: game.level, place: { x: 0, y: 0 }, bounds: game.world.bounds, layer: 0 };
export const roomsOf = (game: Game): readonly Room[] => (game as { rooms?: readonly Room[] }).rooms ?? [roomOf(game)];
