import { changedPlatforms } from '@surefoot/controller/tools';
import { mix, mixText } from '../../navigation/graph/hash.js';
import { displacementOf } from '../models/machinery.js';
import type { Model } from '../models/model.js';
import { type Mover, moversOf } from '../../navigation/graph/movers.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import { Vicinity } from '../../navigation/graph/vicinity.js';

/** The passes of a search, coarse to fine. Each halves the steps of the one before. */
export const PASSES = 4;

// In seconds: the wait for several movers to line up, and the longest wait for any one.
const LINING_UP = 45;
const LONGEST_WAIT = 300;

/** How one pass tells states apart. Two with the same key count as one, and only the first is kept. */
export class Grain {
  /** Ticks between the states that are kept while a move is held. */
  readonly stride: number;
  /** Whether the last `key` depended on the time, so that waiting may lead somewhere. */
  timed = false;
  /** A rough hash of where the movers near the player were for the last key. */
  scene = 0;
  private readonly cell: number;
  private readonly speedX: number;
  private readonly speedY: number;
  /** In seconds: the step of a mover's phase. */
  private readonly moment: number;
  /** In pixels: how near a mover must be to count. */
  private readonly near: number;
  private readonly above: number;
  private readonly movers: readonly Mover[];
  private readonly vicinity: Vicinity;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly model: Model,
    readonly pass: number,
  ) {
    const { unit, tuning, tickRate, bounds } = puzzle;
    const fineness = 1 << pass;
    this.stride = Math.max(1, Math.round((0.09 * tickRate) / fineness));
    this.cell = unit / 2 / fineness;
    this.speedX = Math.max(tuning.runSpeed, unit) / 1.4 / fineness;
    this.speedY = Math.max(tuning.jumpSpeed, unit) / 2.5 / fineness;
    this.moment = 0.25 / fineness;
    this.near = Math.max(3 * unit, 0.7 * tuning.runSpeed) * (1 + pass);
    this.movers = moversOf(model.player.world);
    // The last place to wait for a mover may be at the top of a long fall.
    const above = (this.above = pass > 0 ? bounds.height : 0);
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

  /** The key of a place to wait in: a patch of ground, or a whole platform. */
  placeKey(stage: number): number {
    const { x, y, platform } = this.model.player.context;
    const riding = this.movers.some(({ box }) => box.id === platform);
    const size = 4 * this.cell;
    return riding
      ? mix(mix(stage, -7), platform)
      : mix(mix(mix(stage, -8), Math.floor(x / size)), Math.floor(y / size));
  }

  /** The ticks that it may pay to wait here. */
  patience(): number {
    const {
      body,
      context: { platform },
    } = this.model.player;
    const nearby = this.vicinity.at(body.x, body.y);
    const several = nearby.length > 1 || (platform !== 0 && nearby.length > 0 && this.movers.length > 1);
    const seconds = nearby.reduce((most, mover) => Math.max(most, this.movers[mover]!.period), several ? LINING_UP : 0);
    return Math.min(seconds, LONGEST_WAIT) * this.puzzle.tickRate;
  }

  /** The phase of each mover that is near now, and what has become of the others. The time makes no other difference. */
  private surroundings(coarseness: number): number {
    const { body, world } = this.model.player;
    const { near, above, cell } = this;
    const patch = 2 * this.puzzle.unit;
    const nearby = this.vicinity.at(body.x, body.y);
    let hash = this.model.company(near, 2 * cell * coarseness);
    const changed = changedPlatforms(world);
    this.scene = 0;
    for (let i = 0; i < nearby.length; i++) {
      const { box, speed, period } = this.movers[nearby[i]!]!;
      const { x, y } = box;
      if (body.x + body.width < x - near || body.x > x + box.width + near) continue;
      if (body.y + body.height < y - near - above || body.y > y + box.height + near) continue;
      const moment = Math.min(Math.max(this.moment, cell / speed), period / 4);
      hash = mix(mix(hash, box.id), Math.floor(((world.tick / world.tickRate) % period) / (moment * coarseness)));
      // The clock does not tell the phase of one that has been started, stopped or stood on.
      if (changed.some(({ id }) => id === box.id)) {
        const step = 2 * cell * coarseness;
        hash = mixText(mix(mix(hash, Math.floor(x / step)), Math.floor(y / step)), 'state' in box ? box.state : '');
      }
      this.scene = mix(mix(this.scene, Math.floor(x / patch)), Math.floor(y / patch));
    }
    this.timed = hash !== 0;
    return hash ^ displacementOf(world, this.puzzle.unit);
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
