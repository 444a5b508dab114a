import { round } from '../geometry.js';
import type { MovingBox } from '../level/level.js';

/** A path, as the offset from its start at any tick. A pure function of the tick, so rewinding costs nothing. */
export class Route {
  /** The result of the last `seek`. Fields, so that a tick allocates nothing. */
  x = 0;
  y = 0;
  /** The same in whole pixels, halves rounded away from the start. */
  wholeX = 0;
  wholeY = 0;
  readonly xs: number[];
  readonly ys: number[];
  /** The distance from the start to each point. */
  private readonly marks = [0];
  private readonly length: number;
  readonly #speed: number;
  /** A wait, as the distance that would be covered meanwhile. */
  private readonly rest: number;
  private readonly period: number;
  readonly #head: number;
  readonly #ease: boolean;

  constructor(
    box: MovingBox,
    private readonly tickRate: number,
  ) {
    const points = [box, ...(box.path ?? []), ...(box.loop ? [box] : [])];
    this.xs = points.map((point) => round(point.x) - round(box.x));
    this.ys = points.map((point) => round(point.y) - round(box.y));
    for (let i = 1; i < points.length; i++) {
      const dx = this.xs[i]! - this.xs[i - 1]!;
      const dy = this.ys[i]! - this.ys[i - 1]!;
      this.marks.push(this.marks[i - 1]! + Math.sqrt(dx * dx + dy * dy));
    }
    this.length = this.marks.at(-1)!;
    this.#speed = box.speed ?? 60;
    this.rest = (box.wait ?? 0) * this.#speed;
    this.period = (box.loop ? 1 : 2) * (this.length + this.rest);
    this.#head = (box.phase ?? 0) * this.period;
    this.#ease = !!box.ease;
  }

  /** The ticks of one round trip, or 0. */
  get ticks(): number {
    return this.length && this.#speed && (this.period * this.tickRate) / this.#speed;
  }

  /** The time nearest to `now`, in ticks, at which it is at this point of the path. It may be in the past. */
  timeAt(stop: number, now: number): number {
    const { ticks, period, length, rest } = this;
    const mark = this.marks[stop]!;
    // The second mark is where it passes again: on the way back, or for a loop's start, at its end.
    const [a, b] = [mark, period > length + rest ? 2 * length + rest - mark : mark || length].map((far) => {
      const time = ((far - this.#head) / period) * ticks;
      return time + Math.floor((now - time) / ticks + 0.5) * ticks;
    }) as [number, number];
    return ticks ? (Math.abs(b - now) < Math.abs(a - now) ? b : a) : now;
  }

  /** Sets `x` and `y` to the offset after so many ticks. */
  seek(ticks: number): void {
    const { length, marks, xs, ys } = this;
    if (length === 0) return;
    let far = (this.#head + (ticks * this.#speed) / this.tickRate) % this.period;
    if (far < 0) far += this.period;
    if (far > length) far = Math.max(0, Math.min(length, 2 * length + this.rest - far));
    let i = 1;
    while (marks[i]! < far || marks[i] === marks[i - 1]) i++;
    let along = far - marks[i - 1]!;
    const leg = marks[i]! - marks[i - 1]!;
    if (this.#ease) along *= (along / leg) * (3 - (2 * along) / leg);
    this.x = xs[i - 1]! + ((xs[i]! - xs[i - 1]!) * along) / leg;
    this.y = ys[i - 1]! + ((ys[i]! - ys[i - 1]!) * along) / leg;
    this.wholeX = (this.x + (this.x < 0 ? -0.5 : 0.5)) | 0;
    this.wholeY = (this.y + (this.y < 0 ? -0.5 : 0.5)) | 0;
  }
}
