import { mix, mixText } from './hash.js';
import type { Model } from './model.js';
import { type Mover, moversOf } from './movers.js';
import type { Puzzle } from './puzzle.js';
import { Vicinity } from './vicinity.js';

/** The passes of a search, coarse to fine. Each halves the steps of the one before. */
export const PASSES = 4;

/** How one pass tells states apart. Two with the same key count as one, and only the first is kept. */
export class Grain {
  /** Ticks between the states that are kept while a move is held. */
  readonly stride: number;
  /** Whether the last `key` depended on the time, so that waiting may lead somewhere. */
  timed = false;
  private readonly cell: number;
  private readonly speedX: number;
  private readonly speedY: number;
  /** In seconds: the step of a mover's phase. */
  private readonly moment: number;
  /** In pixels: how near a mover must be to count. */
  private readonly near: number;
  private readonly movers: readonly Mover[];
  private readonly vicinity: Vicinity;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly model: Model,
    readonly pass: number,
  ) {
    const { unit, tuning, tickRate, level, bounds } = puzzle;
    const fineness = 1 << pass;
    this.stride = Math.max(1, Math.round((0.09 * tickRate) / fineness));
    this.cell = unit / 2 / fineness;
    this.speedX = Math.max(tuning.runSpeed, unit) / 1.4 / fineness;
    this.speedY = Math.max(tuning.jumpSpeed, unit) / 2.5 / fineness;
    this.moment = 0.25 / fineness;
    this.near = 3 * unit * fineness;
    this.movers = moversOf(level);
    // The last place to wait for a mover may be at the top of a long fall.
    const above = pass > 0 ? bounds.height : 0;
    const ranges = this.movers.map(({ range }) => ({ ...range, y: range.y - above, height: range.height + above }));
    this.vicinity = new Vicinity(bounds, unit, ranges, this.near);
  }

  /** The key of the present state. `buttons` are those held, since a press needs a release first. */
  key(buttons: number, stage: number): number {
    const { context, state } = this.model.player;
    const { grounded, coyote } = context;
    // Where a jump starts matters more than any one point of its arc.
    const across = grounded || coyote > 0 ? this.cell / 2 : this.cell;
    let key = mix(mix(stage, Math.floor(context.x / across)), Math.floor(context.y / this.cell));
    key = mix(key, Math.round((context.vx + context.carryX) / this.speedX));
    key = mix(key, Math.floor(context.vy / this.speedY));
    key = mix(mix(key, grounded ? -1 : Math.max(coyote, 0)), buttons);
    key = mix(mixText(key, state), context.lockTicks > 0 ? 1 : 0);
    if (this.puzzle.memory.length > 0) key = this.mixMemory(mix(key, context.facing), false);
    return mix(key, this.surroundings(grounded ? 1 : 2));
  }

  /** The key of the tick before this one, on which the body still stood on a ledge. */
  ledgeKey(buttons: number, stage: number): number {
    const { context, previous } = this.model.player;
    let key = mix(mix(~stage, Math.floor((previous.x * 4) / this.cell)), Math.floor(previous.y / this.cell));
    key = mix(mix(key, Math.round((4 * context.vx) / this.speedX)), buttons);
    return mix(this.mixMemory(key, false), this.surroundings(1));
  }

  /** A hash that differs wherever the player's motion does, to tell whether a move has had any effect. */
  exact(): number {
    const { context, state } = this.model.player;
    let hash = mix(mix(context.x, context.y), context.height);
    hash = mix(mix(hash, context.vx * 1024), context.vy * 1024);
    return this.mixMemory(mixText(hash, state), true);
  }

  private surroundings(coarseness: number): number {
    const { context, world } = this.model.player;
    const nearby = this.vicinity.at(context.x, context.y);
    let hash = this.model.company(this.near + this.puzzle.unit, 2 * this.cell * coarseness);
    this.timed = hash !== 0 || nearby.length > 0;
    for (let i = 0; i < nearby.length; i++) {
      const phase = (world.tick / world.tickRate) % this.movers[nearby[i]!]!.period;
      hash = mix(hash, Math.floor(phase / (this.moment * coarseness)));
    }
    return hash;
  }

  /** What abilities' numbers mean is unknown. Small counts are kept, and larger ones by their order of size. */
  private mixMemory(hash: number, exact: boolean): number {
    const context = this.model.player.context as unknown as Readonly<Record<string, number | boolean | string>>;
    let mixed = hash;
    for (const field of this.puzzle.memory) {
      const value = context[field]!;
      if (typeof value === 'string') mixed = mixText(mixed, value);
      else if (typeof value === 'boolean') mixed = mix(mixed, value ? 1 : 0);
      else if (exact) mixed = mix(mixed, value * 1024);
      else {
        const size = Math.ceil(Math.abs(value));
        const dropped = Math.max(0, 31 - Math.clz32(size) - this.pass);
        mixed = mix(mixed, Math.sign(value) * (size < 4 ? size : (size >>> dropped) << dropped));
      }
    }
    return mixed;
  }
}
