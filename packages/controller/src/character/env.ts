import type { AnyTransitionDefinition } from 'xstate';
import { checkChoice } from '../checks/check.js';
import { fits, Probe } from '../collision/body.js';
import { downhill, gapBelow } from '../collision/footing.js';
import type { Piece } from '../collision/piece.js';
import { fall, rise } from '../collision/vertical.js';
import { FLYING, walk } from '../collision/walk.js';
import { type Rect, round } from '../geometry.js';
import type { WorldCore } from '../world/world-core.js';
import type { Tick } from './ability.js';
import type { Blueprint } from './blueprint.js';
import { Context, copyContext, newContext } from './context.js';
import type { CharacterEvent } from './events.js';
import { launch } from './jump.js';
import { resize } from './placement.js';
import type { AnySignal } from './signals.js';
import type { Tuning } from './tuning.js';

const away = (piece: Piece, twiceMiddle: number): number => Math.abs(piece.left + piece.right - twiceMiddle);

/** What guards and actions can reach besides the context. Nothing here is state: none of it is in a snapshot. */
export class Env implements Tick {
  readonly probe: Probe;
  tuning!: Tuning;
  tickRate: number;
  coyoteTicks = 0;
  bufferTicks = 0;
  /** The context and event that the running guard or action was given. */
  context!: Context;
  event: CharacterEvent = { type: 'tick' };
  /** Whether anyone can hear signals. If not, none is built, and a tick allocates nothing. */
  listening = true;
  /** Whether a `Character` is waiting on the present event, and will throw its error at the caller. */
  answered = false;
  /** Whether this tick took off from the ground, whose own move has then carried the body already. */
  leftGround = false;
  /** Only the compiled runtime takes short cuts, so comparing it with an actor shows that they change nothing. */
  shortCuts = false;
  /** Whether the ground is as the last `travel` left it: no platform, host call, spring or ability came between. */
  settled = false;
  /** Hears the transitions that an actor takes. */
  trace: ((transitions: readonly AnyTransitionDefinition[]) => void) | undefined = undefined;
  readonly self = (): Env => this;
  private plain: Context | undefined = undefined;
  private unwrapped: Context | undefined = undefined;
  private readonly found = { x: 0, y: 0, width: 0, height: 0 };

  constructor(
    public world: WorldCore,
    readonly blueprint: Blueprint,
    tuning: Tuning,
    readonly outbox: AnySignal[],
  ) {
    this.probe = new Probe(world);
    this.tickRate = world.tickRate;
    this.retune(tuning);
  }

  retune(tuning: Tuning): void {
    const { probe } = this;
    this.tuning = tuning;
    this.settled = false;
    this.coyoteTicks = this.ticks(tuning.coyoteTime);
    this.bufferTicks = this.ticks(tuning.jumpBufferTime);
    probe.maxSlope = tuning.maxSlope;
    probe.stepHeight = tuning.stepHeight | 0;
    probe.snapDepth = Math.max(tuning.stepHeight, Math.ceil(tuning.maxSlope) + 1) | 0;
    probe.cornerCorrection = tuning.cornerCorrection | 0;
    probe.slipDistance = tuning.slipDistance | 0;
    probe.hurtInset = tuning.hurtInset | 0;
  }

  /**
   * XState's `assign` turns a context into a plain object. The simulation slows down for every character once it
   * has met two layouts, so such a one is turned back first.
   */
  unwrap(context: Context): Context {
    if (context instanceof Context) return context;
    if (context !== this.plain) this.unwrapped = Object.assign(newContext(this.blueprint.memory), context);
    this.plain = context;
    return this.unwrapped!;
  }

  /** Makes an actor's context the current one, for guards to read. */
  adopt(context: Context): Context {
    return (this.context = this.unwrap(context));
  }

  /** Makes a copy of an actor's context the current one, for actions to change. */
  draft(context: Context): Context {
    const { memory, memoryKeys } = this.blueprint;
    this.context = copyContext(this.unwrap(context), newContext(memory), memoryKeys);
    this.context.env = this.self;
    return this.context;
  }

  /** XState's tools print a child's input, and this one leads to the whole world. */
  toJSON(): null {
    return null;
  }

  ticks(seconds: number): number {
    return round(seconds * this.tickRate) | 0;
  }

  signal(type: string, data?: object): void {
    if (this.listening) this.outbox.push({ ...data, type });
  }

  private bit(button: string): number {
    const { buttons } = this.blueprint;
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

  tagged(tag: string, x: number, y: number, width: number, height: number): Rect | undefined {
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
    found.x = best.left;
    found.y = best.top;
    found.width = best.right - best.left;
    found.height = best.bottom - best.top;
    return found;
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
    return resize(this.context, this, width | 0, height | 0, false);
  }

  kill(cause: string): void {
    this.context.cause ||= cause || 'killed';
  }
}
