import { Atlas, Batch, parseColor } from '@surefoot/babylon/pixels';
import { type Camera, cameraView } from '@surefoot/controller/camera';
import { grainOf } from '../art/terrain/survey.js';
import { atlasSizes } from './atlas-sizes.js';
import { drawBackdrop } from './backdrop.js';
import { Screen } from './screen.js';
import type { Ghost } from './hero.js';
import { LevelLook, type Subject, type Timing } from './level-look.js';
import { drawGravity } from './machinery.js';
import { Pen } from './pen.js';
import { drawMotes } from './scenery.js';
import { Stage } from './stage.js';
import type { View } from './view.js';

/** Draws a game with Babylon.js in at most five calls: backdrop, a map's art, terrain, sprites and its foreground. */
export class Renderer {
  readonly stage: Stage;
  /** What the latest frame showed. */
  view: View = { x: 0, y: 0, width: 320, height: 180, scale: 1, grain: 1, snap: false };
  /** Drawn behind the player while it is set. */
  ghost: Ghost | undefined;
  /** Called on each frame to draw over everything, in world pixels. */
  readonly overlays = new Set<(pen: Pen) => void>();
  private readonly screen: Screen;
  private readonly backdrop: Batch;
  private readonly sprites: Batch;
  private look: LevelLook | undefined;

  /** Throws `NoWebGLError`, and leaves the element empty, if the browser cannot draw. */
  constructor(element: HTMLElement) {
    this.stage = new Stage(element);
    try {
      this.screen = new Screen(this.stage.canvas);
    } catch (error) {
      this.stage.frame.remove();
      throw error;
    }
    this.backdrop = new Batch(new Atlas(this.screen.scene, ...atlasSizes.backdrop), 0);
    this.sprites = new Batch(new Atlas(this.screen.scene, ...atlasSizes.sprites), 3);
  }

  show(subject: Subject): void {
    const look = new LevelLook(this.screen, subject);
    for (const batch of this.look?.batches ?? []) batch.dispose();
    this.look = look;
  }

  draw(camera: Camera, timing: Timing, snap: boolean): void {
    const { look } = this;
    if (!look) return;
    const { level, game, view: size } = look.subject;
    const grain = grainOf(level);
    const map = look.art.here?.painter;
    // A map with small tiles is pixel art of its own, so its pixels are the ones to keep square.
    const unit = map && grain === 2 ? 1 : grain;
    const scale = this.stage.fit({ width: size.width / unit, height: size.height / unit }) / unit;
    this.screen.resize(Math.max(1, Math.floor(size.width * scale)), Math.max(1, Math.floor(size.height * scale)));
    this.view = { ...cameraView(camera, size, timing.alpha, snap ? 1 / grain : scale), scale, grain, snap };

    const background = parseColor(map?.art.background);
    const seconds = timing.calm ? 0 : (game.world.tick + timing.alpha) / game.world.tickRate;
    if (background === undefined) drawBackdrop(this.backdrop, look.theme, this.view, game.world.bounds, seconds);
    const [behind, pen] = [new Pen(this.backdrop, this.view), new Pen(this.sprites, this.view)];
    if (!map && !timing.calm) drawMotes(behind, look.theme, seconds);
    drawGravity(map ? pen : behind, game.world, timing.alpha, seconds);
    look.draw(pen, timing, this.ghost);
    for (const overlay of this.overlays) overlay(pen);
    for (const batch of [this.backdrop, ...look.batches, this.sprites]) batch.flush();
    this.screen.render(background ?? 0x14101f);
  }
}
