import type { Entity, Platform, Point } from '@surefoot/controller';
import type { Size } from '@surefoot/controller/camera';
import type { Game, GameEntity } from '@surefoot/controller/game';
import type { ArtSprite, LevelDocument } from '@surefoot/levels';
import { frameAt } from '../art/noise.js';
import { particles } from '../art/sprites/particles.js';
import { type Theme, themeNamed } from '../art/themes.js';
import { Effects } from './effects.js';
import { drawSign, entityLooks } from './entities.js';
import type { Pixels } from './gpu/atlas.js';
import type { Batch } from './gpu/batch.js';
import type { Screen } from './gpu/screen.js';
import { type Ghost, GhostLook, HeroLook } from './hero.js';
import { LevelCells } from './level-cells.js';
import { drawPlatforms, drawZones } from './machinery.js';
import { MapLook } from './map-art.js';
import { centred, type Pen } from './pen.js';
import { dimOutside, drawScenery } from './scenery.js';
import { Terrain } from './terrain.js';
import { between, boxBetween, middleOf, overlap, widened } from './view.js';

/** A game to be drawn. */
export interface Subject {
  readonly level: LevelDocument;
  readonly game: Game;
  /** The size of the view in world pixels. */
  readonly view: Size;
  /** The decoded `level.art.images`, with undefined for any that is missing. */
  readonly images?: readonly (Pixels | undefined)[];
}

/** What a frame needs beside the game's state. */
export interface Timing {
  /** How far it is from the previous tick to the latest. */
  readonly alpha: number;
  /** The game time since the last frame, in seconds. */
  readonly elapsed: number;
  /** Leave out movement that is only decoration. */
  readonly calm: boolean;
}

const spentStates = new Set(['collected', 'broken']);

/** Everything in front of the backdrop, for one level. It reads the game afresh on each frame. */
export class LevelLook {
  readonly theme: Theme;
  readonly map: MapLook | undefined;
  readonly batches: readonly Batch[];
  private readonly cells: LevelCells;
  private readonly terrain: Terrain | undefined;
  private readonly hero: HeroLook;
  private readonly ghost = new GhostLook();
  private readonly effects: Effects;
  /** What the map's own art shows, so that it is not drawn twice. */
  private readonly pictured = new Set<GameEntity['id'] | Platform['id']>();
  private readonly signs: readonly Entity[];
  private raised: { id: GameEntity['id']; tick: number } | undefined;
  private lastTick = 0;

  constructor(
    screen: Screen,
    readonly subject: Subject,
  ) {
    const { level, game, images = [] } = subject;
    this.theme = themeNamed(level.settings?.properties?.theme);
    this.cells = new LevelCells(level, game.world);
    this.map = level.art && images.some(Boolean) ? new MapLook(screen, 1, level.art, images) : undefined;
    // With an image missing, some ground might be left unseen: the collision is then drawn over what art there is.
    this.terrain = this.map?.showsGround() ? undefined : new Terrain(screen, 2, this.cells, this.theme, subject.view);
    this.batches = [this.map?.batch, this.terrain?.batch].filter((batch) => batch !== undefined);
    for (const { tile, entity, platform } of this.map?.art.layers.flatMap((layer) => layer.sprites ?? []) ?? []) {
      const shown = this.entityAt(entity) ?? this.platformAt(platform);
      if (shown && this.map?.has(tile)) this.pictured.add(shown.id);
    }
    this.signs = level.entities?.filter(({ type }) => type === 'sign') ?? [];
    this.hero = new HeroLook(game.player);
    this.effects = new Effects(game, this.theme.dust);
    game.on('checkpointReached', ({ id }) => void (this.raised = { id, tick: game.world.tick }));
  }

  draw(pen: Pen, { alpha, elapsed, calm }: Timing, ghost: Ghost | undefined): void {
    const { world, player } = this.subject.game;
    if (world.tick < this.lastTick) this.effects.clear();
    this.lastTick = world.tick;
    this.effects.advance(elapsed);
    this.hero.advance(elapsed);
    const seconds = (world.tick + alpha) / world.tickRate;
    const idleSeconds = calm ? 0 : seconds;

    this.cells.revealAround(player.body);
    this.map?.draw(pen.view, (sprite) => this.placeOf(sprite, alpha));
    this.terrain?.draw(pen.view);
    if (this.terrain) drawScenery(pen, this.cells, this.theme, idleSeconds);
    drawZones(pen, world, alpha, idleSeconds, this.terrain !== undefined);
    drawPlatforms(pen, world, alpha, idleSeconds, (platform) => this.pictured.has(platform.id));
    this.drawEntities(pen, alpha, idleSeconds);
    if (ghost) this.ghost.draw(pen, ghost, alpha);
    this.hero.draw(pen, alpha, seconds, calm);
    dimOutside(pen, world.bounds);
    if (!calm) this.effects.draw(pen);
  }

  private drawEntities(pen: Pen, alpha: number, seconds: number): void {
    const { game } = this.subject;
    const { tick, tickRate } = game.world;
    const near = widened(pen.view, 48 * pen.view.grain);
    for (const sign of this.signs) if (overlap(sign, near)) drawSign(pen, sign);
    for (const entity of game.entitiesIn(near)) {
      if (this.pictured.has(entity.id)) continue;
      const box = boxBetween(entity, alpha);
      if (this.cells.hides(middleOf(box))) {
        // Now and then a glint gives the secret away.
        const glint = (seconds % 2) / 0.4;
        if (entity.state === 'idle' && glint < 1)
          pen.sprite(frameAt(particles.spark, glint * 3), middleOf(box), { anchor: centred });
      } else if (Object.hasOwn(entityLooks, entity.type)) {
        const sinceRaised = this.raised?.id === entity.id ? Math.abs(tick - this.raised.tick) / tickRate : Infinity;
        entityLooks[entity.type]?.(pen, { entity, box, seconds, sinceRaised });
      }
    }
  }

  /** The child that was made from the level's entity with this index. */
  private entityAt(index = -1): GameEntity | undefined {
    const start = this.subject.level.entities?.[index];
    return (
      start &&
      this.subject.game
        .entitiesIn(start)
        .find(({ type, x, y }) => type === start.type && x === start.x && y === start.y)
    );
  }

  private platformAt(index = -1): Platform | undefined {
    return index < 0 ? undefined : this.subject.game.world.platforms.find(({ id }) => id === index + 1);
  }

  private placeOf(sprite: ArtSprite, alpha: number): Point | undefined {
    if (spentStates.has(this.entityAt(sprite.entity)?.state ?? '')) return undefined;
    if (sprite.platform === undefined) return sprite;
    const platform = this.platformAt(sprite.platform);
    if (!platform) return undefined;
    const { x, y } = between(platform.previous, platform, alpha);
    return { x: sprite.x + x - platform.options.x, y: sprite.y + y - platform.options.y };
  }
}
