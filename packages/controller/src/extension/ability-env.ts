import { checkChoice } from '../checks/check.js';
import { fits } from '../mover/body.js';
import { downhill, gapBelow } from '../mover/footing.js';
import { SOLID } from '../collision/mask.js';
import type { Piece } from '../collision/piece.js';
import { fall, rise } from '../mover/vertical.js';
import { FLYING, walk } from '../mover/walk.js';
import type { Point, Rect } from '../geometry.js';
import type { Tagged, Tick } from './ability.js';
import type { Context } from '../rules/context.js';
import { type Additions, Env } from '../rules/env.js';
import { launch } from '../rules/jump.js';
import { resize } from '../rules/placement.js';
import type { Sleep } from './sleep.js';

export interface WithSleep {
  readonly sleep: Sleep;
}

/** Adding this and taking it away rounds a speed to 2⁻²⁰ px/s, so that a sum is the same in any order. */
const GRAIN = 6_442_450_944;

const away = (piece: Piece, twiceMiddle: number): number => Math.abs(piece.left + piece.right - twiceMiddle);

/** The env of a character with abilities: what only they ask for is bundled only with them. */
export class AbilityEnv extends Env implements Tick {
  busy = 0;
  private readonly sleep = (this.additions as Additions & WithSleep).sleep;
  private readonly found = { x: 0, y: 0, width: 0, height: 0, id: 0 };
  private readonly drift = { x: 0, y: 0 };

  get bounds(): Rect {
    return this.view.edges.bounds;
  }

  override count(c: Context): void {
    this.sleep.count(c, this);
  }

  private bit(button: string): number {
    const { buttons } = this;
    const index = buttons.indexOf(button);
    if (index < 0) checkChoice('button', button, buttons);
    return 1 << index;
  }

  held(button: string): boolean {
    return (this.context.held & this.bit(button)) !== 0;
  }

  pressed(button: string): boolean {
    return (this.context.pressed & this.bit(button)) !== 0;
  }

  fits(dx: number, dy: number): boolean {
    return fits(this.probe, this.context, dx | 0, dy | 0);
  }

  solid(x: number, y: number, width: number, height: number): boolean {
    return this.probe.solid(x | 0, y | 0, (x + width) | 0, (y + height) | 0);
  }

  hazard(x: number, y: number, width: number, height: number): boolean {
    const { probe } = this;
    const right = (x + width) | 0;
    const bottom = (y + height) | 0;
    probe.cover(x | 0, y | 0, right, bottom);
    for (let i = 0; i < probe.areaCount; i++) {
      const area = probe.areas[i]!;
      if (area.hazard && area.overlaps(x | 0, y | 0, right, bottom)) return true;
    }
    return false;
  }

  groundWithin(pixels: number): boolean {
    const { context } = this;
    return gapBelow(this.probe, context, context.x, context.y + context.height, pixels | 0) <= pixels;
  }

  aboutToLand(): boolean {
    const { context: c, tuning, tickRate, probe } = this;
    if (c.vy < 0) return false;
    let drop = c.remainderY;
    for (let i = 0; i < c.buffer; i++) {
      drop +=
        Math.min(c.vy + (i * tuning.gravity * tuning.fallGravityScale) / tickRate, tuning.maxFallSpeed) / tickRate;
    }
    const feet = c.y + c.height;
    const gap = gapBelow(probe, c, c.x, feet, drop | 0);
    for (let i = 0; i < probe.areaCount; i++) {
      const area = probe.areas[i]!;
      if (area.hazard && area.overlaps(c.x, feet, c.x + c.width, feet + gap)) return false;
    }
    return gap <= drop && downhill(probe, c, c.x, feet + gap) === 0;
  }

  tagged(tag: string, x: number, y: number, width: number, height: number): Tagged | undefined {
    const { probe, found } = this;
    // A quarter pixel ahead of the middle, so that `facing` breaks ties.
    const middle = 2 * x + width + this.context.facing / 2;
    let best: Piece | undefined;
    probe.cover(x | 0, y | 0, (x + width) | 0, (y + height) | 0);
    for (let i = 0; i < probe.areaCount; i++) {
      const area = probe.areas[i]!;
      if (area.tag !== tag || !area.overlaps(x, y, x + width, y + height)) continue;
      if (!best || (away(area, middle) - away(best, middle) || area.top - best.top || area.id - best.id) < 0)
        best = area;
    }
    if (!best) return undefined;
    found.id = best.id;
    found.x = best.left;
    found.y = best.top;
    found.width = best.right - best.left;
    found.height = best.bottom - best.top;
    return found;
  }

  flow(tag: string): Point {
    const { probe, context: c, drift } = this;
    // In half pixels. A border belongs to the zone ahead, so that left mirrors right and no place has both.
    const x = 2 * c.x + c.width + c.facing / 2;
    const y = 2 * c.y + c.height + 0.5;
    drift.x = drift.y = 0;
    probe.cover(c.x, c.y, c.x + c.width, c.y + c.height);
    for (let i = 0; i < probe.areaCount; i++) {
      const { flow, tag: own, left, top, right, bottom } = probe.areas[i]!;
      if (flow === undefined || own !== tag || x < 2 * left || x > 2 * right || y < 2 * top || y > 2 * bottom) continue;
      drift.x += flow.x + GRAIN - GRAIN;
      drift.y += flow.y + GRAIN - GRAIN;
    }
    return drift;
  }

  received(type: string): never {
    return (this.event?.type === type ? this.event : undefined) as never;
  }

  stop(): void {
    const { context: c } = this;
    c.vx = c.vy = c.carryX = c.remainderX = c.remainderY = this.pull = 0;
    c.jumpTicks = -1;
  }

  cancelGravity(): void {
    // Between ticks there is nothing to take back.
    if (!this.additions.calls.includes(this.event?.type ?? '')) this.context.vy -= this.pull;
    this.pull = 0;
  }

  platformIn(x: number, y: number, width: number, height: number): number {
    const { probe } = this;
    let id = 0;
    probe.cover(x | 0, y | 0, (x + width) | 0, (y + height) | 0);
    for (let i = 0; i < probe.blockCount; i++) {
      const piece = probe.blocks[i]!;
      if (piece.id === 0 || piece.kind !== SOLID || (id !== 0 && id < piece.id)) continue;
      if (piece.overlaps(x | 0, y | 0, (x + width) | 0, (y + height) | 0)) id = piece.id;
    }
    return id;
  }

  attach(id: number): void {
    this.context.grip = Math.max(0, id | 0);
  }

  shift(dx: number, dy: number): boolean {
    const { probe, context } = this;
    const rest = walk(probe, context, dx | 0, FLYING);
    if (dx !== 0) context.remainderX = 0;
    return rest + (dy < 0 ? rise(probe, context, -dy | 0, false) : fall(probe, context, dy | 0, false)) === 0;
  }

  jump(speed: number, kind: string): void {
    launch(this.context, this, speed, kind);
  }

  resize(width: number, height: number): boolean {
    if (height > this.context.height) this.probe.crowd?.lift((height | 0) - this.context.height);
    return resize(this.context, this, width | 0, height | 0, false);
  }
}
