import { checkEach, checkList, checkObject, checkPoint, refuse } from '../checks/check.js';
import { AREA, ONE_WAY, SOLID } from '../collision/mask.js';
import { type Owner, Piece } from '../collision/piece.js';
import { clamp, type Point, round } from '../geometry.js';
import type { PlatformOptions, ZoneOptions } from '../level/level.js';
import { type Declaration, FLAG, LAST_TICK, NUMBER, whole } from '../stored/fields.js';
import { Route } from './route.js';
import type { Platform } from './world.js';

/**
 * How far along its motion it is, in ticks: `before` until tick `at`, and `from` on that tick. Then, unless paused,
 * it goes one tick each tick towards `to`.
 */
export type Timer = readonly [at: number, before: number, from: number, to: number, paused: number];

/** All that there is to know of a platform or zone, as immutable JSON. */
export interface FixtureRecord {
  readonly id: number;
  readonly zone: boolean;
  readonly options: PlatformOptions & ZoneOptions;
  /** The tick on which it was added, and its path began. */
  readonly start: number;
  /** Where the host has put the start of its path: before tick `at - 1`, on that tick, and from tick `at` on. */
  readonly trail: readonly [Point, Point, Point];
  readonly at: number;
  /** Null until it is first paused, resumed or sent to a stop. */
  readonly timer: Timer | null;
  /** The ticks on which it vanishes and comes back, once it has been stood on. */
  readonly crumbling: readonly [gone: number, back: number] | null;
}

const numbers = (count: number) => ({
  check(name: string, value: unknown): never {
    const list = checkEach(name, value, NUMBER.check);
    return list.length === count ? (list as never) : refuse(name, value, `${count} numbers`);
  },
  initial: null,
  since: 2,
});

export const fixtureFields: Declaration<FixtureRecord> = {
  id: whole(1),
  zone: FLAG,
  // What the options may hold depends on `zone`, so the reader checks them further.
  options: { check: (name, value) => checkObject(name, value) as unknown as PlatformOptions },
  start: whole(0),
  trail: {
    check: (name, value) => [0, 1, 2].map((i) => checkPoint(`${name}[${i}]`, checkList(name, value)[i])) as never,
  },
  at: whole(0),
  timer: numbers(5),
  crumbling: numbers(2),
};

export interface Clock {
  readonly tick: number;
  readonly tickRate: number;
}

/** A platform or zone. It works out its place only when asked, so far-off ones cost nothing. */
export class Fixture implements Owner {
  readonly id: number;
  readonly piece = new Piece();
  readonly route: Route;
  readonly gravityScale: number | undefined;
  readonly gravityDirection: ZoneOptions['gravityDirection'];
  /** The top left corner of its box. */
  x = 0;
  y = 0;
  dx = 0;
  dy = 0;
  vx = 0;
  vy = 0;
  timer!: Timer;
  /** These three change only with machinery. */
  angle = 0;
  previousAngle = 0;
  state: Platform['state'] = 'whole';
  #syncedAt = -1;
  /** The tick whose offset `route` holds. */
  #soughtAt = -2;
  /** The trail's x and y in turn, in whole pixels. */
  private corners: readonly number[] = [];

  constructor(
    public record: FixtureRecord,
    protected readonly clock: Clock,
  ) {
    const { piece } = this;
    const { options } = record;
    this.id = piece.id = record.id;
    this.route = new Route(options, clock.tickRate);
    this.gravityScale = options.gravityScale;
    this.gravityDirection = options.gravityDirection;
    piece.kind = record.zone ? AREA : options.oneWay ? ONE_WAY : SOLID;
    piece.surface = options.surface;
    piece.hazard = options.hazard;
    piece.tag = options.tag;
    piece.flow = options.flow;
    piece.owner = this;
    piece.right = round(options.width) | 0;
    piece.bottom = round(options.height) | 0;
    this.update(record);
  }

  update(record: FixtureRecord): void {
    const { start, options } = (this.record = record);
    this.timer = record.timer ?? [start, 0, 0, options.startWhenStoodOn ? 0 : LAST_TICK, +!!options.paused];
    this.corners = record.trail.flatMap(({ x, y }) => [round(x) | 0, round(y) | 0]);
    this.#syncedAt = -1;
    this.#soughtAt = -2;
  }

  #stage(tick: number): 0 | 1 | 2 {
    const { at } = this.record;
    return tick >= at ? 2 : tick === at - 1 ? 1 : 0;
  }

  base(tick: number): Point {
    return this.record.trail[this.#stage(tick)];
  }

  time(tick: number): number {
    const { timer } = this;
    const passed = tick - timer[0];
    return passed < 0 ? timer[1] : timer[2] + (timer[4] ? 0 : clamp(timer[3] - timer[2], -passed, passed));
  }

  /** Its record if, from the next step on, it heads for the time `to`. */
  heading(to: number, paused = 0): FixtureRecord {
    const { tick } = this.clock;
    return { ...this.record, timer: [tick, this.time(tick - 1), this.time(tick), to, paused] };
  }

  /** Puts into `route` its offset on this tick. */
  seek(tick: number): void {
    this.route.seek(this.time((this.#soughtAt = tick)));
  }

  sync(): void {
    if (this.clock.tick !== this.#syncedAt) this.place(this.clock.tick);
  }

  protected place(tick: number): void {
    const { piece, route, corners } = this;
    const { trail } = this.record;
    const before = this.#stage(tick - 1);
    const now = this.#stage(tick);
    if (this.#soughtAt !== tick - 1) this.seek(tick - 1);
    const { x, y, wholeX, wholeY } = route;
    this.seek(tick);
    this.x = corners[2 * now]! + route.wholeX;
    this.y = corners[2 * now + 1]! + route.wholeY;
    piece.shift(this.x - piece.left, this.y - piece.top);
    this.dx = this.x - corners[2 * before]! - wholeX;
    this.dy = this.y - corners[2 * before + 1]! - wholeY;
    this.vx = route.x - x;
    this.vy = route.y - y;
    if (now !== before) {
      this.vx += trail[now].x - trail[before].x;
      this.vy += trail[now].y - trail[before].y;
    }
    this.vx = this.vx * this.clock.tickRate + 0;
    this.vy = this.vy * this.clock.tickRate + 0;
    this.#syncedAt = tick;
  }

  /** The box that holds every place where it can be, until its record changes. */
  range(): [left: number, top: number, right: number, bottom: number] {
    const { trail, options } = this.record;
    const { xs, ys } = this.route;
    const end = (pick: (...all: number[]) => number, axis: 'x' | 'y', offsets: number[]): number =>
      pick(...trail.map((point) => point[axis])) + offsets.reduce((a, b) => pick(a, b));
    return [
      Math.floor(end(Math.min, 'x', xs)) - 1,
      Math.floor(end(Math.min, 'y', ys)) - 1,
      Math.ceil(end(Math.max, 'x', xs) + options.width) + 1,
      Math.ceil(end(Math.max, 'y', ys) + options.height) + 1,
    ];
  }
}
