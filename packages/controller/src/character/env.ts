import type { AnyTransitionDefinition } from 'xstate';
import { Probe } from '../collision/body.js';
import { round } from '../geometry.js';
import type { WorldCore } from '../world/world-core.js';
import type { Blueprint } from './blueprint.js';
import { Context, copyContext, newContext } from './context.js';
import type { CharacterEvent } from './events.js';
import type { AnySignal } from './signals.js';
import type { Tuning } from './tuning.js';

/** What guards and actions can reach besides the context. Nothing here is state: none of it is in a snapshot. */
export class Env {
  readonly probe: Probe;
  tuning!: Tuning;
  tickRate = 0;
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
    // V8 takes a slow path for a spread that meets this many shapes.
    if (this.listening) this.outbox.push(Object.assign({}, data, { type }));
  }

  kill(cause: string): void {
    this.context.cause ||= cause || 'killed';
  }
}
