import { checkInteger, checkPoint, refuse, SurefootError } from '../checks/check.js';
import { clamp, type Point, round } from '../geometry.js';
import type { PlatformOptions, ZoneOptions } from '../level/level.js';
import { limits } from '../limits.js';
import { LAST_TICK } from '../stored/fields.js';
import type { Fixture } from './fixture.js';
import type { Fixtures } from './fixture-set.js';
import type { Platform, WorldBox } from './world.js';

/** Options that were read from a snapshot. They are copies, so only their contents say whose they are. */
export const restoredOptions = /* @__PURE__ */ new WeakSet<object>();

/** What the host holds of a platform or zone. It outlives a restore, but never passes to another with the same id. */
export class BoxHandle implements WorldBox<PlatformOptions & ZoneOptions> {
  readonly id: number;
  readonly #all: Fixtures;
  #last: Fixture;

  constructor(all: Fixtures, fixture: Fixture) {
    this.id = fixture.id;
    this.#all = all;
    this.#last = fixture;
  }

  /** Whether it is in the world now. */
  get present(): boolean {
    return this.#catchUp();
  }

  #catchUp(): boolean {
    const live = this.#all.byId.get(this.id);
    if (!live) return false;
    const [ours, theirs] = [this.#last.record, live.record];
    if (ours.options !== theirs.options) {
      const copied = restoredOptions.has(theirs.options) || restoredOptions.has(ours.options);
      if (!copied || ours.start !== theirs.start || JSON.stringify(ours.options) !== JSON.stringify(theirs.options))
        return false;
    }
    live.sync();
    this.#last = live;
    return true;
  }

  get #fixture(): Fixture {
    this.#catchUp();
    return this.#last;
  }

  get x(): number {
    return this.#fixture.x;
  }
  get y(): number {
    return this.#fixture.y;
  }
  get width(): number {
    return round(this.options.width);
  }
  get height(): number {
    return round(this.options.height);
  }
  get options(): PlatformOptions & ZoneOptions {
    return this.#last.record.options;
  }
  get previous(): Point {
    const { x, y, dx, dy } = this.#fixture;
    return { x: x - dx, y: y - dy };
  }
  get angle(): number {
    return this.#fixture.angle;
  }
  get previousAngle(): number {
    return this.#fixture.previousAngle;
  }
  get state(): Platform['state'] {
    return this.#fixture.state;
  }
  get paused(): boolean {
    return !!this.#fixture.timer[4];
  }

  get #live(): Fixture {
    if (!this.present) throw new SurefootError(`Platform or zone ${this.id} has been removed.`);
    return this.#last;
  }

  #head(to: number, paused: number, method: string, ...args: unknown[]): void {
    const { world } = this.#all;
    const { timer } = this.#last;
    if (to !== timer[3] || paused !== timer[4]) this.#all.set(this.id, this.#last.heading(to, paused));
    world.calls.end(world, method, this.id, ...args);
  }

  pause(): void {
    this.#head(this.#live.timer[3], 1, 'pauseBox');
  }

  resume(): void {
    const to = this.#live.timer[3];
    this.#head(this.#last.time(this.#all.world.tick) === to ? LAST_TICK : to, 0, 'resumeBox');
  }

  goTo(stop: number): void {
    const fixture = this.#live;
    checkInteger('stop', stop, 0, this.options.path?.length ?? 0);
    this.#head(fixture.route.timeAt(stop, fixture.time(this.#all.world.tick)), 0, 'sendBox', stop);
  }

  /** Where its path must start for it to be at `position` on `tick`. */
  #baseFor(position: Point, tick: number): Point {
    const { route } = this.#live;
    const { coordinate } = limits;
    this.#last.seek(tick);
    return {
      x: clamp(position.x - round(route.x), -coordinate, coordinate),
      y: clamp(position.y - round(route.y), -coordinate, coordinate),
    };
  }

  moveTo(given: Point): void {
    const position = checkPoint('position', given);
    const { world } = this.#all;
    const { tick } = world;
    const base = this.#baseFor(position, tick + 1);
    const speed = Math.max(Math.abs(position.x - this.x), Math.abs(position.y - this.y)) * world.tickRate;
    if (speed > limits.speed) refuse('the speed of moveTo', speed, `at most ${limits.speed} px/s. Use teleport`);
    const fixture = this.#last;
    const trail = [fixture.base(tick - 1), fixture.base(tick), base] as const;
    this.#all.set(this.id, { ...fixture.record, trail, at: tick + 1 });
    world.calls.end(world, 'moveBox', this.id, position);
  }

  teleport(given: Point): void {
    const position = checkPoint('position', given);
    const { world } = this.#all;
    const base = this.#baseFor(position, world.tick);
    this.#all.set(this.id, { ...this.#last.record, trail: [base, base, base], at: 0 });
    world.calls.end(world, 'teleportBox', this.id, position);
  }

  remove(): void {
    if (!this.present) return;
    const { world } = this.#all;
    this.#all.set(this.id, null);
    world.calls.end(world, 'removeBox', this.id);
  }
}
