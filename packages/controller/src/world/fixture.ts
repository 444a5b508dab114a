import { AREA, ONE_WAY, SOLID } from '../collision/mask.js';
import { type Owner, Piece } from '../collision/piece.js';
import { type Point, round } from '../geometry.js';
import type { PlatformOptions, ZoneOptions } from '../level/level.js';
import { Route } from './route.js';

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
}

interface Clock {
  readonly tick: number;
  readonly tickRate: number;
}

/** A platform or zone. It works out its place only when asked, so far-off ones cost nothing. */
export class Fixture implements Owner {
  readonly id: number;
  readonly piece = new Piece();
  readonly route: Route;
  readonly gravityScale: number | undefined;
  dx = 0;
  dy = 0;
  vx = 0;
  vy = 0;
  private syncedAt = -1;

  constructor(
    public record: FixtureRecord,
    private readonly clock: Clock,
  ) {
    const { piece } = this;
    const { options } = record;
    this.id = piece.id = record.id;
    this.route = new Route(options, clock.tickRate);
    this.gravityScale = options.gravityScale;
    piece.kind = record.zone ? AREA : options.oneWay ? ONE_WAY : SOLID;
    piece.surface = options.surface;
    piece.hazard = options.hazard;
    piece.tag = options.tag;
    piece.owner = this;
  }

  update(record: FixtureRecord): void {
    this.record = record;
    this.syncedAt = -1;
  }

  base(tick: number): Point {
    const { trail, at } = this.record;
    return trail[tick >= at ? 2 : tick === at - 1 ? 1 : 0];
  }

  sync(): void {
    const { tick, tickRate } = this.clock;
    if (tick === this.syncedAt) return;
    this.syncedAt = tick;
    const { piece, route, record } = this;
    const before = this.base(tick - 1);
    const now = this.base(tick);
    route.seek(tick - 1 - record.start);
    const fromX = route.x;
    const fromY = route.y;
    route.seek(tick - record.start);
    piece.left = (round(now.x) + round(route.x)) | 0;
    piece.top = (round(now.y) + round(route.y)) | 0;
    piece.right = (piece.left + round(record.options.width)) | 0;
    piece.bottom = (piece.top + round(record.options.height)) | 0;
    this.dx = (piece.left - round(before.x) - round(fromX)) | 0;
    this.dy = (piece.top - round(before.y) - round(fromY)) | 0;
    this.vx = (now.x - before.x + (route.x - fromX)) * tickRate + 0;
    this.vy = (now.y - before.y + (route.y - fromY)) * tickRate + 0;
  }

  /** The box that holds every place where it can be, until its record changes. */
  range(): [left: number, top: number, right: number, bottom: number] {
    const { trail, options } = this.record;
    const { xs, ys } = this.route;
    const span = (bases: number[], offsets: number[], size: number): [number, number] => [
      Math.floor(Math.min(...bases) + offsets.reduce((a, b) => Math.min(a, b))) - 1,
      Math.ceil(Math.max(...bases) + offsets.reduce((a, b) => Math.max(a, b)) + size) + 1,
    ];
    const [left, right] = span(
      trail.map((point) => point.x),
      xs,
      options.width,
    );
    const [top, bottom] = span(
      trail.map((point) => point.y),
      ys,
      options.height,
    );
    return [left, top, right, bottom];
  }
}
