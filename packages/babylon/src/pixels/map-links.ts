import type { Level, Platform, Point, Subject } from '@surefoot/controller';
import type { GameEntity } from '@surefoot/controller/game';
import { between, isSpent } from '@surefoot/controller/stage';
import type { ArtSprite } from '@surefoot/levels';

/** Ties a map's sprites to the platforms and entities that they picture. */
export class MapLinks {
  constructor(
    private readonly level: Level,
    private readonly played: Subject,
  ) {}

  /** What a sprite pictures, if anything. */
  subjectOf(sprite: ArtSprite): GameEntity | Platform | undefined {
    return this.entityOf(sprite) ?? this.platformOf(sprite);
  }

  /** Where a sprite is now, or undefined if it is gone. */
  placeOf(sprite: ArtSprite, alpha: number): Point | undefined {
    const entity = this.entityOf(sprite);
    if (entity && isSpent(entity)) return undefined;
    if (sprite.platform === undefined) return sprite;
    const platform = this.platformOf(sprite);
    if (!platform) return undefined;
    const { x, y } = between(platform.previous, platform, alpha);
    return { x: sprite.x + x - platform.options.x, y: sprite.y + y - platform.options.y };
  }

  private entityOf({ entity = -1 }: ArtSprite): GameEntity | undefined {
    const start = this.level.entities?.[entity];
    if (!start || !('entitiesIn' in this.played)) return undefined;
    return this.played
      .entitiesIn(start)
      .find(({ type, x, y }) => type === start.type && x === start.x && y === start.y);
  }

  private platformOf({ platform }: ArtSprite): Platform | undefined {
    return platform === undefined ? undefined : this.played.world.platforms.find(({ id }) => id === platform + 1);
  }
}
