import { type Point, round } from '../geometry.js';
import type { Direction } from '../level/level.js';
import { Probe } from '../mover/body.js';
import { type Tuning, withChanges } from '../tuning/tuning.js';
import { toWorld } from '../world/direction.js';
import type { View } from '../world/turned.js';
import type { WorldCore } from '../world/world-core.js';
import { type Context, type Memory, type Modifiers, newContext } from './context.js';
import { type CharacterEvent, type Input, NO_INPUT, type Vocabulary } from './events.js';
import type { AnySignal } from './signals.js';

export type Guard = (context: Context, env: Env) => boolean;
export type Action = (context: Context, env: Env) => void;

/** Bits beside those that `screen` gives: one for each ability that can sleep, and the one that is always set. */
export const FIRST_ABILITY = 1 << 16;
export const ANYWAY = 1 << 29;
export const ALL_AWAKE = 2 * ANYWAY - FIRST_ABILITY;

/** What the rules must know of a character's abilities. */
export interface Additions extends Vocabulary {
  /** Jump and run, then the abilities' buttons. */
  readonly buttons: readonly string[];
  readonly memory: Memory;
  readonly memoryKeys: readonly string[];
}

/** What a tick asks about the bodies that it may push. */
export interface Pusher {
  readonly mayPush: boolean;
  /** The id of the body that it is pushing, or 0. */
  pushes(c: Context): number;
  /** The weight of the row of bodies on one side. */
  load(c: Context, way: number): number;
}

/** What guards and actions can reach besides the context. Nothing here is state: none of it is in a snapshot. */
export class Env {
  readonly probe: Probe;
  /** The world, turned with the context's gravity. */
  view: View;
  /** The view's, and the abilities' buttons: kept here because every tick reads them. */
  killLine: number;
  readonly buttons: readonly string[];
  /** Undefined in a world with no solid characters. */
  pusher: Pusher | undefined = undefined;
  readonly outbox: AnySignal[] = [];
  /** The tuning as it was set, and with the context's modifiers laid over it. */
  baseTuning!: Tuning;
  tuning!: Tuning;
  #modifiers: Modifiers;
  tickRate = 0;
  coyoteTicks = 0;
  bufferTicks = 0;
  /** The context that the running guard or action was given, the last tick's input, and the event being handled. */
  context: Context;
  input: Input = NO_INPUT;
  event: CharacterEvent | undefined = undefined;
  /** Whether anyone can hear signals. If not, none is built, and a tick allocates nothing. */
  listening = true;
  /** Whether this tick took off from the ground, whose own move has then carried the body already. */
  leftGround = false;
  /** The bits of the abilities that may have something to do, and whether the runtime lets the others sleep. */
  awake = ALL_AWAKE;
  maySleep = false;
  /** The last thing done was a move, and nothing near has changed since, so the ground need not be found again. */
  sensed = false;
  inputsRead = 0;
  /** The speed that gravity added on this tick. */
  pull = 0;

  constructor(
    public world: WorldCore,
    readonly additions: Additions,
    tuning: Tuning,
  ) {
    this.view = world;
    this.killLine = world.killLine;
    this.buttons = additions.buttons;
    this.probe = new Probe(world);
    this.tickRate = world.tickRate;
    this.context = newContext(additions.memory);
    this.#modifiers = this.context.modifiers;
    this.retune(tuning);
  }

  /** Brings the probe up to date with the world, as it is seen under this gravity. */
  look(gravity: Direction): void {
    const view = gravity === 'down' ? this.world : this.world.view(gravity);
    if (view !== this.view) this.killLine = (this.view = view).edges.killLine;
    if (this.probe.refresh(view)) this.sensed = false;
  }

  /** Brings the tuning in line with a context, which may be from another moment. */
  follow({ modifiers }: Context): void {
    if (modifiers === this.#modifiers) return;
    this.#modifiers = modifiers;
    this.retune(this.baseTuning);
  }

  retune(base: Tuning): void {
    const { probe } = this;
    this.baseTuning = base;
    this.sensed = false;
    const tuning = (this.tuning = this.#modifiers.reduce((sum, [, changes]) => withChanges(sum, changes), base));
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
   * Does work between a character's ticks. If the world has stepped and the character has not yet, platforms are
   * shown where it last saw them, so that it makes no difference on which side of `world.step()` a call comes.
   */
  atOwnTick<T>(c: Context, work: () => T): T {
    const { world } = this;
    const behind = c.worldTick === world.tick - 1 ? 1 : 0;
    world.tick -= behind;
    try {
      this.look(c.gravity);
      return work();
    } finally {
      world.tick += behind;
      if (behind) this.look(this.context.gravity);
    }
  }

  /** Handles an event other than a tick. One that moves the body sees the world as it is now. */
  between<T>(c: Context, { type }: { readonly type: string }, work: () => T): T {
    return type === 'teleport' || type === 'respawn' || type === 'shove' ? work() : this.atOwnTick(c, work);
  }

  /** Runs the abilities' counters, once a tick. */
  count(_c: Context): void {}

  ticks(seconds: number): number {
    return round(seconds * this.tickRate) | 0;
  }

  signal(type: string, data?: object): void {
    if (!this.listening) return;
    // V8 takes a slow path for a spread that meets this many shapes.
    const signal: Record<string, unknown> & AnySignal = Object.assign({}, data, { type });
    const { gravity } = this.context;
    if (gravity !== 'down') {
      for (const key of ['position', 'velocity']) if (signal[key]) signal[key] = toWorld(gravity, signal[key] as Point);
    }
    this.outbox.push(signal);
  }

  kill(cause: string): void {
    this.context.cause ||= cause || 'killed';
  }
}
