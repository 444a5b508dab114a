import { GHOST, SOLID } from '../collision/mask.js';
import type { Piece } from '../collision/piece.js';
import { type Body, fits, type Probe } from '../mover/body.js';
import { gapBelow, ignores } from '../mover/footing.js';
import { shove } from '../mover/ride.js';
import { advance } from '../mover/touch.js';
import { fall, rise } from '../mover/vertical.js';
import { CARRIED } from '../mover/walk.js';

/** One shaped platform's move against one body. The piece has no collision meanwhile, so it cannot block its own push. */
export class ShapeRide {
  readonly #solid: boolean;
  readonly #riding: boolean;

  constructor(
    private readonly probe: Probe,
    private readonly body: Body,
    private readonly piece: Piece,
    private readonly rising: boolean,
  ) {
    this.#solid = piece.kind % GHOST === SOLID;
    this.#riding = piece.id === (body.grip || body.platform);
  }

  /** Whether the body, moved by so much, is in the piece. Only the soles can be in a one-way piece. */
  #inside(dx = 0, dy = 0): boolean {
    const { x, y, width, height } = this.body;
    const feet = y + dy + height;
    return this.piece.overlaps(x + dx, this.#solid ? y + dy : feet - 1, x + dx + width, feet);
  }

  /** Lifts the body out of the piece, if that takes `most` pixels or less. */
  #lift(most: number): boolean {
    let up = 1;
    while (up <= most && this.#inside(0, -up)) up++;
    return up <= most && rise(this.probe, this.body, up, false) === 0;
  }

  /** Takes the shortest free way out of the piece, to a place that is not against a surface moving by `wayX`, `wayY`. */
  squeezeOut(most: number, wayX: number, wayY: number): boolean {
    const { probe, body } = this;
    const open: [x: number, y: number, far: number][] = [[0, 0, 0]];
    const seen = new Set([0]);
    const steps = [0, -1, body.facing, 0, -body.facing, 0, 0, 1];
    for (const [x, y, far] of open) {
      if (x * wayX + y * wayY >= 0 && !this.#inside(x, y)) {
        body.x += x;
        body.y += y;
        return true;
      }
      for (let i = 0; i < steps.length && far < most; i += 2) {
        const [nextX, nextY] = [x + steps[i]!, y + steps[i + 1]!];
        const key = nextX * 0x4000 + nextY;
        if (!seen.has(key) && seen.add(key) && fits(probe, body, nextX, nextY)) open.push([nextX, nextY, far + 1]);
      }
    }
    return false;
  }

  /** Answers a turn of so many radians, which moved no pixel farther than `sweep`. False when the body is crushed. */
  turn(radians: number, sweep: number): boolean {
    const { probe, body, piece } = this;
    // A slope that moves along its normal moves farther than that straight up or down.
    const most = Math.ceil(sweep * (1 + probe.maxSlope)) + probe.snapDepth;
    const standing = this.#riding && body.grip === 0;
    if (!this.#inside()) {
      if (!standing) return true;
      piece.kind -= GHOST;
      const gap = gapBelow(probe, body, body.x, body.y + body.height, most);
      piece.kind += GHOST;
      if (gap <= most) advance(probe, body, 0, gap);
      return true;
    }
    if (!this.#solid) {
      if (!this.rising && !ignores(body, piece)) this.#lift(most);
      return true;
    }
    if (standing && this.#lift(most)) return true;
    const x = body.x + (body.width - piece.left - piece.right) / 2;
    const y = body.y + (body.height - piece.top - piece.bottom) / 2;
    const reach = 2 * Math.ceil(sweep + 1) + probe.slipDistance;
    // Rounding may put a pixel into the body on a side that moves away from it.
    return this.squeezeOut(1, 0, 0) || this.squeezeOut(reach, -y * radians, x * radians) || this.squeezeOut(2, 0, 0);
  }

  /** Moves the piece along one axis, pixel by pixel. False when the body is crushed. */
  slide(sideways: boolean, by: number): boolean {
    const { probe, body, piece } = this;
    const way = Math.sign(by);
    const [dx, dy] = sideways ? [way, 0] : [0, way];
    let free = true;
    probe.shoving = true;
    for (let left = Math.abs(by); left > 0; left--) {
      const clear = !this.#inside();
      const standing = clear && this.#inside(0, 1) && (this.#solid || !ignores(body, piece));
      const carried = this.#riding && (standing || body.grip !== 0);
      piece.shift(dx, dy);
      const struck = clear && this.#inside();
      if (carried && dy > 0 && !struck) fall(probe, body, 1, false);
      else if (carried || (struck && this.#solid)) shove(probe, body, sideways, way, CARRIED);
      if (!clear || !this.#inside()) continue;
      if (this.#solid) free &&= this.squeezeOut(probe.slipDistance + 1, dx, dy);
      else if (dy <= 0 && !ignores(body, piece)) this.#lift(probe.snapDepth);
    }
    probe.shoving = false;
    return free;
  }
}
