import { type Batch, MapLinks, MapPainter, type Pixels } from '@surefoot/babylon/pixels';
import type { Entity, Platform } from '@surefoot/controller';
import type { Size } from '@surefoot/controller/camera';
import type { Game, GameEntity } from '@surefoot/controller/game';
import type { LevelDocument } from '@surefoot/levels';
import { frameAt } from '../art/noise.js';
import { particles } from '../art/sprites/particles.js';
import { type Theme, themeNamed } from '../art/themes.js';
import { Effects } from './effects.js';
import { drawSign, entityLooks } from './entities.js';
import { drawFluids } from './fluids.js';
import type { Screen } from './screen.js';
import { type Ghost, GhostLook, HeroLook } from './hero.js';
import { LevelCells } from './level-cells.js';
import { drawPlatforms, drawZones } from './machinery.js';
import { centred, type Pen } from './pen.js';
import { dimOutside, drawScenery } from './scenery.js';
import { Terrain } from './terrain.js';
import { boxBetween, middleOf, overlap, widened } from './view.js';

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

/** Everything in front of the backdrop, for one level. It reads the game afresh on each frame. */
export class LevelLook {
  readonly theme: Theme;
  readonly map: MapPainter | undefined;
  readonly batches: readonly Batch[];
  private readonly links: MapLinks;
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
    this.map =
      level.art && images.some(Boolean)
        ? new MapPainter(screen.scene, level.art, images, { back: 1, front: 4 })
        : undefined;
    // With an image missing, some ground might be left unseen: the collision is then drawn over what art there is.
    this.terrain = this.map?.showsGround() ? undefined : new Terrain(screen, 2, this.cells, this.theme, subject.view);
    this.batches = [this.map?.back, this.terrain?.batch, this.map?.front].filter((batch) => batch !== undefined);
    this.links = new MapLinks(level, game);
    for (const sprite of this.map?.art.layers.flatMap((layer) => layer.sprites ?? []) ?? []) {
      const shown = this.links.subjectOf(sprite);
      if (shown && this.map?.has(sprite.tile)) this.pictured.add(shown.id);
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
    this.map?.draw(pen.view, idleSeconds, (sprite) => this.links.placeOf(sprite, alpha));
    this.terrain?.draw(pen.view);
    if (this.terrain) drawScenery(pen, this.cells, this.theme, idleSeconds);
    const overArt = this.terrain === undefined;
    drawFluids(pen, world, alpha, idleSeconds, { inFront: false, overArt });
    drawZones(pen, world, alpha, idleSeconds, this.terrain !== undefined);
    drawPlatforms(pen, world, alpha, idleSeconds, (platform) => this.pictured.has(platform.id));
    this.drawEntities(pen, alpha, idleSeconds);
    if (ghost) this.ghost.draw(pen, ghost, alpha);
    this.hero.draw(pen, alpha, seconds, calm);
    drawFluids(pen, world, alpha, idleSeconds, { inFront: true, overArt });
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
        entityLooks[entity.type]?.(pen, { entity, box, seconds, sinceRaised, others: game.entities });
      }
    }
  }
}
