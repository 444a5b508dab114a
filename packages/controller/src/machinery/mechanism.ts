import { type Point, type Rect, round } from '../geometry.js';
import { LAST_TICK } from '../stored/fields.js';
import { type Clock, Fixture, type FixtureRecord } from '../world/fixture.js';
import { cornersOf } from './outline.js';
import { PolygonMask } from './polygon-mask.js';
import { cosine, sine, turned } from './sine.js';

/** Below every world: where the piece of a crumbled platform waits. */
const AWAY = 1 << 28;
const RADIANS_A_DEGREE = 0.017453292519943295;

const lengthOf = ({ x, y }: Point): number => Math.sqrt(x * x + y * y);

/** A platform or zone that is more than a box on a path. Like one, it is a pure function of its record and the tick. */
export class Mechanism extends Fixture {
  /** Radians turned in the world's last step, clockwise. */
  turn = 0;
  /** From its middle to its farthest corner. */
  readonly radius: number;
  /** Undefined for an upright box. */
  readonly #corners: readonly Point[] | undefined;
  /** A wheel has the same pixels at every angle. */
  readonly round: boolean;
  #mask: PolygonMask | null = null;
  #maskAngle = 0;

  constructor(record: FixtureRecord, clock: Clock) {
    super(record, clock);
    const { outline, angle, spin, width, height } = record.options;
    const corners = cornersOf(record.options);
    this.#corners = outline || angle || spin ? corners : undefined;
    this.piece.restless = !!this.#corners || record.options.crumble !== undefined;
    this.radius = Math.max(...corners.map(lengthOf));
    this.round = outline === 'ellipse' && round(width) === round(height);
  }

  /** The turns made on this tick by a motion that takes `seconds`, and goes round or else `degrees` to each side. */
  #turns(tick: number, seconds: number, degrees: number | undefined): number {
    const cycles =
      this.time(tick) / this.clock.tickRate / seconds + (this.record.options.phase ?? 0) * Math.sign(seconds);
    return degrees === undefined ? cycles : (sine(cycles) * degrees) / 360;
  }

  #angleOn(tick: number): number {
    const { angle = 0, spin, tilt } = this.record.options;
    return spin ? angle + 360 * this.#turns(tick, spin, tilt) : angle;
  }

  override seek(tick: number): void {
    const { route } = this;
    const { orbit, pivot, swing } = this.record.options;
    route.x = route.y = 0;
    super.seek(tick);
    if (!orbit) return;
    const turns = this.#turns(tick, orbit, swing);
    const [sin, cos] = [sine(turns), cosine(turns)];
    route.x += pivot!.x * (1 - cos) + pivot!.y * sin;
    route.y += pivot!.y * (1 - cos) - pivot!.x * sin;
    route.wholeX = round(route.x) | 0;
    route.wholeY = round(route.y) | 0;
  }

  protected override place(tick: number): void {
    super.place(tick);
    const { piece, record } = this;
    const [gone, back] = record.crumbling ?? [0, 0];
    this.state = tick >= back ? 'whole' : tick < gone ? 'crumbling' : 'gone';
    this.angle = this.#angleOn(tick);
    this.previousAngle = this.#angleOn(tick - 1);
    this.turn = (this.angle - this.previousAngle) * RADIANS_A_DEGREE;
    if (this.#corners) this.#pose(this.#corners, this.round ? 0 : this.angle);
    if (this.state === 'gone') piece.shift(0, AWAY);
  }

  /** Gives the piece its pixels at this angle, in a box that has the same middle as the platform's. */
  #pose(upright: readonly Point[], angle: number): void {
    const { piece } = this;
    const [width, height] = [round(this.record.options.width), round(this.record.options.height)];
    if (!this.#mask || angle !== this.#maskAngle) {
      const corners = turned(upright, angle / 360);
      const side = (size: number, axis: 'x' | 'y'): number =>
        size + 2 * Math.ceil(Math.max(...corners.map((corner) => Math.abs(corner[axis]))) - size / 2);
      this.#mask = new PolygonMask(corners, side(width, 'x'), side(height, 'y'));
      this.#maskAngle = angle;
    }
    const mask = (piece.mask = this.#mask);
    piece.left = (this.x + (width - mask.width) / 2) | 0;
    piece.top = (this.y + (height - mask.height) / 2) | 0;
    piece.right = (piece.left + mask.width) | 0;
    piece.bottom = (piece.top + mask.height) | 0;
  }

  override range(): [left: number, top: number, right: number, bottom: number] {
    const [left, top, right, bottom] = super.range();
    const { pivot = { x: 0, y: 0 } } = this.record.options;
    const reach = Math.ceil(lengthOf(pivot) + (this.#corners ? this.radius : 0)) + 2;
    const [x, y] = [round(pivot.x), round(pivot.y)];
    return [left + x - reach, top + y - reach, right + x + reach, bottom + y + reach];
  }

  /** Its record once a character has stood on it on this tick, or the present one if that changes nothing. */
  trodden(): FixtureRecord {
    const { tick, tickRate } = this.clock;
    const { startWhenStoodOn, crumble, returnAfter = 2, orbit, spin } = this.record.options;
    const now = this.time(tick);
    let { record } = this;
    if (startWhenStoodOn && now === this.timer[3] && !this.timer[4]) {
      const trip = this.route.ticks || Math.abs(orbit ?? spin ?? 0) * tickRate;
      if (trip) record = this.heading(now + trip);
    }
    if (crumble !== undefined && this.state === 'whole') {
      const gone = tick + Math.max(1, round(crumble * tickRate));
      record = { ...record, crumbling: [gone, returnAfter ? gone + Math.ceil(returnAfter * tickRate) : LAST_TICK] };
    }
    return record;
  }

  /** Whether it would come back into this box, if it came back now. */
  returnsInto({ x, y, width, height }: Rect): boolean {
    return this.piece.overlaps(x, y + AWAY, x + width, y + height + AWAY);
  }
}
