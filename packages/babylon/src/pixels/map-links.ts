import type { Level, Platform, Point, Subject } from '@surefoot/controller';
import type { Game, GameEntity } from '@surefoot/controller/game';
import { between, isSpent, platformPose } from '@surefoot/controller/stage';
import type { ArtSprite } from '@surefoot/levels';
import type { SpritePlace } from './map-painter.js';

/** A game keeps one list of entities until it changes, so each list is indexed once. */
const indexes = new WeakMap<readonly GameEntity[], Map<string, GameEntity>>();

function entityWithId({ entities }: Game, id: string): GameEntity | undefined {
  if (!indexes.has(entities)) indexes.set(entities, new Map(entities.map((entity) => [entity.id, entity])));
  return indexes.get(entities)!.get(id);
}

/** Ties the sprites of a map, or of one room of a world, to the platforms and entities that they picture. */
export class MapLinks {
  private readonly game: Game | undefined;
  private readonly place: Point = { x: 0, y: 0 };
  /** A game numbers its entities and platforms through all its rooms. */
  private readonly before = { entities: 0, platforms: 0 };
  /** Whether each entity was spent when it was last seen awake. */
  private readonly spent = new Map<number, boolean>();

  constructor(
    private readonly level: Level,
    private readonly played: Subject,
  ) {
    this.game = 'rooms' in played ? played : undefined;
    const rooms = this.game?.rooms ?? [];
    const room = rooms.find((each) => each.level === level) ?? rooms.find(({ name }) => name === level.name);
    if (!room) return;
    this.place = room.place;
    for (const { level: earlier } of rooms.slice(0, rooms.indexOf(room))) {
      this.before.entities += earlier.entities?.length ?? 0;
      this.before.platforms += earlier.platforms?.length ?? 0;
    }
  }

  /** What a sprite pictures, if anything. */
  subjectOf(sprite: ArtSprite): GameEntity | Platform | undefined {
    return this.entityOf(sprite) ?? this.platformOf(sprite);
  }

  /** Where a sprite is now, in its map's own pixels, or undefined if it is gone. */
  placeOf(sprite: ArtSprite, alpha: number): SpritePlace | undefined {
    if (sprite.platform !== undefined) return this.onPlatform(sprite, alpha);
    return sprite.entity === undefined ? sprite : this.onEntity(sprite, sprite.entity, alpha);
  }

  private onEntity(sprite: ArtSprite, index: number, alpha: number): Point | undefined {
    const entity = this.entityOf(sprite);
    if (!entity) {
      const removed = this.spent.has(index) && this.game?.room.name === this.level.name;
      return removed || this.spent.get(index) ? undefined : sprite;
    }
    this.spent.set(index, isSpent(entity));
    if (isSpent(entity)) return undefined;
    // A character's body may be smaller than its box in the map. The two share the middle of their bottom edge.
    const start = this.level.entities![index]!;
    const { x, y } = between(entity.previous, entity, alpha);
    return {
      x: sprite.x + x - this.place.x - start.x + (entity.width - start.width) / 2,
      y: sprite.y + y - this.place.y - start.y + entity.height - start.height,
    };
  }

  private onPlatform(sprite: ArtSprite, alpha: number): SpritePlace | undefined {
    const platform = this.platformOf(sprite);
    const pose = platform && platformPose(platform, this.played.world.tick, alpha);
    if (!pose) return undefined;
    const x = sprite.x + this.place.x - platform.options.x - platform.width / 2;
    const y = sprite.y + this.place.y - platform.options.y - platform.height / 2;
    const [cos, sin] = [Math.cos(pose.angle), Math.sin(pose.angle)];
    return {
      x: pose.middle.x - this.place.x + x * cos + y * sin,
      y: pose.middle.y - this.place.y - x * sin + y * cos,
      rotation: (sprite.rotation ?? 0) - (pose.angle * 180) / Math.PI,
    };
  }

  private entityOf({ entity = -1 }: ArtSprite): GameEntity | undefined {
    const start = this.level.entities?.[entity];
    return start && this.game && entityWithId(this.game, `${start.type}-${this.before.entities + entity + 1}`);
  }

  private platformOf({ platform }: ArtSprite): Platform | undefined {
    if (platform === undefined) return undefined;
    return this.played.world.platforms.find(({ id }) => id === this.before.platforms + platform + 1);
  }
}
