import { type Batch, MapBatches, MapLinks, MapPainter, type Pixels } from '@surefoot/babylon/pixels';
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

/** The pictures that an imported map brings with it. All its rooms share one texture. */
export class RoomArt {
  readonly batches: readonly Batch[];
  /** What the pictures show, so that it is not drawn twice. */
  readonly pictured = new Set<GameEntity['id'] | Platform['id']>();
  private readonly shared: MapBatches | undefined;
  private readonly rooms = new Map<Room, Painted | undefined>();
  private present: Room | undefined;

  constructor(
    private readonly screen: Screen,
    private readonly game: Game,
    private readonly imagesOf: ImagesOf,
  ) {
    const images = game.rooms.flatMap(({ level }) => imagesOf(level));
    this.shared = images.some(Boolean) ? new MapBatches(screen.scene, images, { back: 1, front: 4 }) : undefined;
    this.batches = this.shared ? [this.shared.back, this.shared.front] : [];
  }

  /** The pictures of the player's room, if it has any. */
  get here(): Painted | undefined {
    return this.paintedOf(this.game.room);
  }

  draw(view: View, seconds: number, alpha: number): void {
    const { game } = this;
    if (this.present !== game.room) this.notePictured();
    // A lone level's art may lie outside its bounds.
    const isLone = game.rooms.length === 1;
    for (const room of isLone ? game.rooms : game.roomsIn(view)) {
      const { painter, links } = this.paintedOf(room) ?? {};
      painter?.draw(view, seconds, (sprite) => links?.placeOf(sprite, alpha), isLone ? undefined : room);
    }
  }

  /** It waits for the player to come, since only then are a room's entities awake. */
  private notePictured(): void {
    this.present = this.game.room;
    const { painter, links } = this.here ?? {};
    for (const sprite of painter?.art.layers.flatMap((layer) => layer.sprites ?? []) ?? []) {
      const shown = links?.subjectOf(sprite);
      if (shown && painter?.has(sprite.tile)) this.pictured.add(shown.id);
    }
  }

  private paintedOf(room: Room): Painted | undefined {
    if (!this.rooms.has(room)) this.rooms.set(room, this.paint(room.level));
    return this.rooms.get(room);
  }

  private paint(level: LevelDocument): Painted | undefined {
    const images = this.imagesOf(level);
    if (!this.shared || !level.art || !images.some(Boolean)) return undefined;
    const painter = new MapPainter(this.screen.scene, level.art, images, this.shared);
    return { painter, links: new MapLinks(level, this.game), showsGround: painter.showsGround() };
  }
}
