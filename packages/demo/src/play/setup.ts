import type { Pixels } from '@surefoot/babylon/pixels';
import type { Size } from '@surefoot/controller/camera';
import type { Game, Room } from '@surefoot/controller/game';
import { gameOptionsFor, type LevelDocument, type LevelSettings } from '@surefoot/levels';

type Images = readonly (Pixels | undefined)[];

/** How to play a level, beyond what its own settings say. */
export interface LoadOptions extends Pick<LevelSettings, 'preset' | 'tuning' | 'abilities'> {
  /** The decoded `level.art.images`, with undefined for any that is missing. */
  readonly images?: Images;
  /** The world that the level is a room of. The game starts in the level. */
  readonly rooms?: readonly LevelDocument[];
  /** The `images` of those rooms, by name. */
  readonly roomImages?: ReadonlyMap<string, Images>;
  /** Restarting goes back to the last checkpoint, and keeps what was found. */
  readonly restartsAtCheckpoint?: boolean;
  /** The view in world pixels. Default 320 × 180, scaled with the tile size. */
  readonly view?: Size;
  /** A game of this level that is made already, such as a replay's. */
  readonly game?: Game;
}

/** The options of `createGame` for a level, or for the world that it is in. */
export function setupOf(level: LevelDocument, options: LoadOptions = {}): ReturnType<typeof gameOptionsFor> {
  return { ...gameOptionsFor(options.rooms ?? level, options), level };
}

/** A level and the rooms of its world, if it has one, each with the same change. */
export function changeRooms(
  level: LevelDocument,
  { rooms }: LoadOptions,
  change: (room: LevelDocument) => LevelDocument,
): { level: LevelDocument; rooms?: LevelDocument[] } {
  const changed = change(level);
  return { level: changed, rooms: rooms?.map((room) => (room === level ? changed : change(room))) };
}

export const isWorld = (game: Game): boolean => game.rooms.length > 1;

/** LDtk joins the words of a name with underscores. */
export const titleOf = ({ name }: Pick<Room, 'name'>): string => name.replaceAll('_', ' ');
