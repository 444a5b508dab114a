import { type Batch, MapLinks, MapPainter, type Pixels } from '@surefoot/babylon/pixels';
import type { Platform } from '@surefoot/controller';
import type { Game, GameEntity, Room } from '@surefoot/controller/game';
import type { LevelDocument } from '@surefoot/levels';
import type { Screen } from './screen.js';
import type { View } from './view.js';

/** The decoded `level.art.images` of a room, with undefined for any that is missing. */
export type ImagesOf = (level: LevelDocument) => readonly (Pixels | undefined)[];

interface Painted {
  readonly painter: MapPainter;
  readonly links: MapLinks;
  readonly showsGround: boolean;
}

/** Rooms whose pictures stay on the graphics card after they have left the view. */
const mostKept = 4;

/** The pictures that imported maps bring with them, for the rooms in view. */
export class RoomArt {
  /** What the pictures show, so that it is not drawn twice. */
  readonly pictured = new Set<GameEntity['id'] | Platform['id']>();
  /** The room that was drawn longest ago is first. */
  private readonly rooms = new Map<Room, Painted | undefined>();
  private present: Room | undefined;

  constructor(
    private readonly screen: Screen,
    private readonly game: Game,
    private readonly imagesOf: ImagesOf,
  ) {}

  get batches(): Batch[] {
    return [...this.rooms.values()].flatMap((room) => (room ? [room.painter.back, room.painter.front] : []));
  }

  /** The pictures of the player's room, if it has any. */
  get here(): Painted | undefined {
    const { room } = this.game;
    const painted = this.paintedOf(room);
    if (room === this.present) return painted;
    // Only now are this room's entities awake.
    this.present = room;
    for (const sprite of painted?.painter.art.layers.flatMap((layer) => layer.sprites ?? []) ?? []) {
      const shown = painted?.links.subjectOf(sprite);
      if (shown && painted?.painter.has(sprite.tile)) this.pictured.add(shown.id);
    }
    return painted;
  }

  draw(rooms: readonly Room[], view: View, seconds: number, alpha: number): void {
    for (const room of rooms) {
      const painted = this.paintedOf(room);
      const own = { ...view, x: view.x - room.place.x, y: view.y - room.place.y };
      painted?.painter.draw(own, seconds, (sprite) => painted.links.placeOf(sprite, alpha));
    }
    for (const [room, painted] of [...this.rooms].slice(0, -(rooms.length + mostKept))) {
      painted?.painter.dispose();
      this.rooms.delete(room);
    }
  }

  private paintedOf(room: Room): Painted | undefined {
    const painted = this.rooms.has(room) ? this.rooms.get(room) : this.paint(room.level);
    this.rooms.delete(room);
    this.rooms.set(room, painted);
    return painted;
  }

  private paint(level: LevelDocument): Painted | undefined {
    const images = this.imagesOf(level);
    if (!level.art || !images.some(Boolean)) return undefined;
    const painter = new MapPainter(this.screen.scene, level.art, images, { back: 1, front: 4 });
    return { painter, links: new MapLinks(level, this.game), showsGround: painter.showsGround() };
  }
}
