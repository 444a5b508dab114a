import { checkPoint, refuse, SurefootError } from '../checks/check.js';
import { clamp, type Point, round } from '../geometry.js';
import type { PlatformOptions, ZoneOptions } from '../level/level.js';
import { limits } from '../limits.js';
import type { Fixture } from './fixture.js';
import type { WorldBox } from './world.js';
import type { WorldCore } from './world-core.js';

/** What the host holds of a platform or zone. It goes by id, so it outlives a restore. */
export class BoxHandle implements WorldBox<PlatformOptions & ZoneOptions> {
  readonly id: number;
  readonly #world: WorldCore;
  #last: Fixture;

  constructor(world: WorldCore, fixture: Fixture) {
    this.id = fixture.id;
    this.#world = world;
    this.#last = fixture;
  }

  get #fixture(): Fixture {
    const live = this.#world.fixtures.get(this.id);
    live?.sync();
    return (this.#last = live ?? this.#last);
  }

  get x(): number {
    return this.#fixture.piece.left;
  }
  get y(): number {
    return this.#fixture.piece.top;
  }
  get width(): number {
    return round(this.options.width);
  }
  get height(): number {
    return round(this.options.height);
  }
  get options(): PlatformOptions & ZoneOptions {
    return this.#fixture.record.options;
  }
  get previous(): Point {
    const { piece, dx, dy } = this.#fixture;
    return { x: piece.left - dx, y: piece.top - dy };
  }

  /** Where its path must start for it to be at `position` on `tick`. */
  #baseFor(position: Point, tick: number): Point {
    if (!this.#world.fixtures.has(this.id)) throw new SurefootError(`Platform or zone ${this.id} has been removed.`);
    const { route, record } = this.#fixture;
    const { coordinate } = limits;
    route.seek(tick - record.start);
    return {
      x: clamp(position.x - round(route.x), -coordinate, coordinate),
      y: clamp(position.y - round(route.y), -coordinate, coordinate),
    };
  }

  moveTo(given: Point): void {
    const position = checkPoint('position', given);
    const { tick, tickRate } = this.#world;
    const base = this.#baseFor(position, tick + 1);
    const speed = Math.max(Math.abs(position.x - this.x), Math.abs(position.y - this.y)) * tickRate;
    if (speed > limits.speed) refuse('the speed of moveTo', speed, `at most ${limits.speed} px/s. Use teleport`);
    const fixture = this.#fixture;
    this.#world.put({ ...fixture.record, trail: [fixture.base(tick - 1), fixture.base(tick), base], at: tick + 1 });
    this.#world.report('moveBox', this.id, position);
  }

  teleport(given: Point): void {
    const position = checkPoint('position', given);
    const base = this.#baseFor(position, this.#world.tick);
    this.#world.put({ ...this.#fixture.record, trail: [base, base, base], at: 0 });
    this.#world.report('teleportBox', this.id, position);
  }

  remove(): void {
    if (!this.#world.fixtures.has(this.#fixture.id)) return;
    this.#world.drop(this.id);
    this.#world.report('removeBox', this.id);
  }
}
