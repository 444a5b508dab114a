import { ancestry } from '../chart/states.js';
import { checkChoice } from '../checks/check.js';
import type { Point, Rect } from '../geometry.js';
import type { Direction } from '../level/level.js';
import type { Blueprint } from '../rules/blueprint.js';
import { type Context, positionOf } from '../rules/context.js';
import type { Env } from '../rules/env.js';
import type { Runtime } from '../runtimes/runtime.js';
import type { Tuning } from '../tuning/tuning.js';
import { toWorld, turnBox } from '../world/direction.js';
import type { WorldCore } from '../world/world-core.js';
import type { Character, Contacts } from './character.js';

/** The character that has this id among a world's bodies, if any. */
export const characterIn = (world: WorldCore, id: number): Character | undefined =>
  world.bodies?.byId.get(id)?.character as Character | undefined;

/** All that can be read of a character, in the world's frame. */
export abstract class Readings {
  abstract readonly blueprint: Blueprint;
  abstract readonly env: Env;
  abstract readonly runtime: Runtime;

  get world(): WorldCore {
    return this.env.world;
  }
  get actor(): Character['actor'] {
    return this.runtime.actor as Character['actor'];
  }
  get state(): string {
    return this.runtime.leaves[0]!.key;
  }
  get context(): Context {
    return this.runtime.context;
  }
  get tuning(): Tuning {
    this.env.follow(this.context);
    return this.env.tuning;
  }
  get baseTuning(): Tuning {
    return this.env.baseTuning;
  }
  get modifiers(): Character['modifiers'] {
    return Object.fromEntries(this.context.modifiers.map(([name, changes]) => [name, { ...changes }]));
  }
  get disabled(): readonly string[] {
    return this.context.disabled;
  }
  get position(): Point {
    return positionOf(this.context);
  }
  get previous(): Point {
    const { gravity, previousX: x, previousY: y } = this.context;
    return toWorld(gravity, { x, y });
  }
  get velocity(): Point {
    const { gravity, vx, carryX, vy } = this.context;
    return toWorld(gravity, { x: vx + carryX, y: vy });
  }
  get body(): Rect {
    const { gravity, x, y, width, height } = this.context;
    return gravity === 'down' ? { x, y, width, height } : turnBox(toWorld, gravity, this.context);
  }
  get gravityDirection(): Direction {
    return this.context.gravity;
  }
  get grounded(): boolean {
    return this.context.grounded;
  }
  get facing(): 1 | -1 {
    return this.context.facing < 0 ? -1 : 1;
  }
  get contacts(): Contacts {
    const { grounded, ceiling, wall, platform, pushing: pushed } = this.context;
    const contacts = { floor: grounded, ceiling, left: wall < 0, right: wall > 0, platform };
    const [standingOn, pushing] = [characterIn(this.world, platform), characterIn(this.world, pushed)];
    return standingOn || pushing
      ? { ...contacts, ...(standingOn && { standingOn }), ...(pushing && { pushing }) }
      : contacts;
  }
  get slope(): number {
    return this.context.slope;
  }
  get invulnerable(): boolean {
    return this.context.invulnerableTicks > 0;
  }

  isIn(name: string): boolean {
    const { states } = this.blueprint.chart;
    if (!Object.hasOwn(states, name)) checkChoice('state', name, Object.keys(states).slice(1));
    return this.runtime.leaves.some((leaf) => ancestry(leaf).includes(states[name]!));
  }
}
