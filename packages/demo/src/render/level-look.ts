import type { Batch } from '@surefoot/babylon/pixels';
import type { Size } from '@surefoot/controller/camera';
import type { Game, GameEntity } from '@surefoot/controller/game';
import type { LevelDocument } from '@surefoot/levels';
import { frameAt } from '../art/noise.js';
import { particles } from '../art/sprites/particles.js';
import { grainOf } from '../art/terrain/survey.js';
import { type Theme, themeNamed } from '../art/themes.js';
import { Effects } from './effects.js';
import { drawSign, entityLooks, signsIn } from './entities.js';
import { drawFluids } from './fluids.js';
import type { Screen } from './screen.js';
import { type Ghost, GhostLook, HeroLook } from './hero.js';
import { LevelCells, type SeenCells } from './level-cells.js';
import { drawPlatforms, drawZones } from './machinery.js';
import { centred, type Pen } from './pen.js';
import { type ImagesOf, RoomArt } from './room-art.js';
import { dimOutside, drawScenery } from './scenery.js';
import { Terrain } from './terrain.js';
import { boxBetween, middleOf, widened } from './view.js';
import { WorldCells } from './world-cells.js';

/** A game to be drawn. */
export interface Subject {
  readonly level: LevelDocument;
  readonly game: Game;
  /** The size of the view in world pixels. */
  readonly view: Size;
  readonly imagesOf: ImagesOf;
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

/** Everything in front of the backdrop, for one level or world. It reads the game afresh on each frame. */
export class LevelLook {
  readonly theme: Theme;
  readonly art: RoomArt;
  private readonly cells: SeenCells;
  /** Only a lone level has false ground. */
  private readonly secrets: LevelCells | undefined;
  private terrain: Terrain | undefined;
  private readonly hero: HeroLook;
  private readonly ghost = new GhostLook();
  private readonly effects: Effects;
  private raised: { id: GameEntity['id']; tick: number } | undefined;
  private lastTick = 0;

  constructor(
    private readonly screen: Screen,
    readonly subject: Subject,
  ) {
    const { level, game } = subject;
    this.theme = themeNamed(level.settings?.properties?.theme);
    this.secrets = game.world.level && new LevelCells(level, game.world);
    this.cells = this.secrets ?? new WorldCells(game, grainOf(level));
    this.art = new RoomArt(screen, game, subject.imagesOf);
    this.hero = new HeroLook(game.player);
    this.effects = new Effects(game, this.theme.dust);
    game.on('checkpointReached', ({ id }) => void (this.raised = { id, tick: game.world.tick }));
  }

  get batches(): Batch[] {
    return [...this.art.batches, ...(this.terrain ? [this.terrain.batch] : [])];
  }

  draw(pen: Pen, { alpha, elapsed, calm }: Timing, ghost: Ghost | undefined): void {
    const { game, view } = this.subject;
    const { world, player } = game;
    if (world.tick < this.lastTick) this.effects.clear();
    this.lastTick = world.tick;
    this.effects.advance(elapsed);
    this.hero.advance(elapsed);
    const seconds = (world.tick + alpha) / world.tickRate;
    const idleSeconds = calm ? 0 : seconds;

    this.secrets?.revealAround(player.body);
    this.art.draw(pen.view, idleSeconds, alpha);
    // With an image missing, some ground might be left unseen: the collision is then drawn over what art there is.
    const overArt = this.art.here?.showsGround ?? false;
    if (!overArt) {
      this.terrain ??= new Terrain(this.screen, 2, this.cells, this.theme, view);
      this.terrain.draw(pen.view);
      drawScenery(pen, this.cells, this.theme, idleSeconds);
    }
    const coat = { overArt, origin: this.cells.origin };
    drawFluids(pen, world, alpha, idleSeconds, { ...coat, inFront: false });
    drawZones(pen, world, alpha, idleSeconds, !overArt);
    drawPlatforms(pen, world, alpha, idleSeconds, (platform) => this.art.pictured.has(platform.id));
    this.drawEntities(pen, alpha, idleSeconds);
    if (ghost) this.ghost.draw(pen, ghost, alpha);
    this.hero.draw(pen, alpha, seconds, calm);
    drawFluids(pen, world, alpha, idleSeconds, { ...coat, inFront: true });
    dimOutside(pen, world.bounds);
    if (!calm) this.effects.draw(pen);
  }

  private drawEntities(pen: Pen, alpha: number, seconds: number): void {
    const { game } = this.subject;
    const { tick, tickRate } = game.world;
    const near = widened(pen.view, 48 * pen.view.grain);
    for (const sign of signsIn(game, near)) drawSign(pen, sign);
    for (const entity of game.entitiesIn(near)) {
      if (this.art.pictured.has(entity.id)) continue;
      const box = boxBetween(entity, alpha);
      if (this.secrets?.hides(middleOf(box))) {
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
