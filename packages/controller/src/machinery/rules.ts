import { AREA, GHOST, SOLID } from '../collision/mask.js';
import type { Piece } from '../collision/piece.js';
import { fits, type Probe } from '../mover/body.js';
import { ride } from '../mover/ride.js';
import type { Context } from '../rules/context.js';
import { toWorld, turnBox } from '../world/direction.js';
import type { Fixtures, MachineRules } from '../world/fixture-set.js';
import { Mechanism } from './mechanism.js';
import { ShapeRide } from './ride-shape.js';

/** What a world's mechanisms do to characters, and what characters set off in them. */
export class MechanismRules implements MachineRules {
  constructor(private readonly all: Fixtures) {}

  #find(id: number): Mechanism | undefined {
    const fixture = this.all.byId.get(id);
    return fixture instanceof Mechanism ? fixture : undefined;
  }

  /** Whether the piece has moved, and may have met the body on its way. */
  #meets(piece: Piece, c: Context): boolean {
    const { dx, dy } = piece.owner!;
    if (piece.kind === AREA) return false;
    const turn = piece.mask === null ? 0 : this.#sweep(piece);
    if (dx === 0 && dy === 0 && turn === 0) return false;
    const left = c.x + Math.min(dx, 0) - 1;
    const top = c.y + Math.min(dy, 0);
    const meets = piece.overlaps(left, top, left + c.width + Math.abs(dx) + 2, top + c.height + Math.abs(dy) + 1);
    return meets || piece.id === (c.grip || c.platform);
  }

  /** The radians that it turned, clockwise as this character sees it. Under `up` and `right` it sees a mirror image. */
  #turn(piece: Piece, { gravity }: Context): number {
    return this.#find(piece.id)!.turn * (gravity === 'up' || gravity === 'right' ? -1 : 1);
  }

  /** The most that turning moved any of its pixels. */
  #sweep(piece: Piece): number {
    const { turn, radius, round, state } = this.#find(piece.id)!;
    return round || state === 'gone' ? 0 : Math.abs(turn) * radius;
  }

  ride(probe: Probe, c: Context): boolean {
    probe.cover(c.x - 1, c.y, c.x + c.width + 1, c.y + c.height + 1);
    let shaped = false;
    for (let i = 0; i < probe.ownedCount; i++) shaped ||= probe.owned[i]!.mask !== null;
    if (!shaped) return ride(probe, c);

    const carrier = c.grip || c.platform;
    const meeting = probe.owned.slice(0, probe.ownedCount).filter((piece) => this.#meets(piece, c));
    // One that is merely near must change nothing: how far the probe sees is no part of the state.
    if (meeting.every((piece) => piece.mask === null)) return ride(probe, c);
    meeting.sort((a, b) => +(b.id === carrier) - +(a.id === carrier) || a.id - b.id);
    // Those that have yet to push the body must not block it from where they ended. Plain boxes push afterwards.
    for (const piece of meeting) piece.kind += GHOST;
    const wasClear = fits(probe, c, 0, 0) && !meeting.some((piece) => this.#wasIn(piece, c));
    let free = true;
    for (const piece of meeting) {
      if (piece.mask === null) continue;
      free = this.#play(probe, c, piece) && free;
      piece.kind -= GHOST;
    }
    for (const piece of meeting) if (piece.mask === null) piece.kind -= GHOST;
    return free && ride(probe, c) && (!wasClear || this.#escape(probe, c, meeting));
  }

  /** Whether the body was in a solid piece before that moved. Only the host can have put it there. */
  #wasIn(piece: Piece, { x, y, width, height }: Context): boolean {
    const { dx, dy } = piece.owner!;
    if (piece.kind % GHOST !== SOLID || (piece.mask !== null && this.#sweep(piece) !== 0)) return false;
    return piece.overlaps(x + dx, y + dy, x + dx + width, y + dy + height);
  }

  /** One piece may have pushed the body into another that was waiting its turn. False if it cannot slip out. */
  #escape(probe: Probe, c: Context, meeting: readonly Piece[]): boolean {
    const around = meeting.filter((it) => it.kind === SOLID && it.overlaps(c.x, c.y, c.x + c.width, c.y + c.height));
    let free = true;
    for (const piece of around) piece.kind += GHOST;
    for (const piece of around) {
      const { dx, dy } = piece.owner!;
      free &&= new ShapeRide(probe, c, piece, false).squeezeOut(
        probe.slipDistance + 1 + Math.abs(dx) + Math.abs(dy),
        0,
        0,
      );
      piece.kind -= GHOST;
    }
    return free;
  }

  #play(probe: Probe, c: Context, piece: Piece): boolean {
    const { dx, dy } = piece.owner!;
    const sweep = this.#sweep(piece);
    const shape = new ShapeRide(probe, c, piece, c.vy < 0);
    piece.shift(0 - dx, 0 - dy);
    const turned = sweep === 0 || shape.turn(this.#turn(piece, c), sweep);
    // Up before sideways and sideways before down: the rider clears what the platform clears.
    const first = shape.slide(dy >= 0, dy >= 0 ? dx : dy);
    return shape.slide(dy < 0, dy < 0 ? dx : dy) && first && turned;
  }

  /** Under the feet, a turning surface moves sideways as a conveyor does. */
  stand(c: Context, piece: Piece): void {
    const turn = this.#turn(piece, c);
    const rate = turn * this.all.world.tickRate;
    const x = c.x + (c.width - piece.left - piece.right) / 2;
    // The height of the feet half a tick ago. With their present height, a rider would creep to the middle.
    const along = rate * ((piece.top + piece.bottom) / 2 - c.y - c.height + turn * x * (0.5 + c.slope * c.slope)) + 0;
    c.conveyor += along;
    c.liftX += along;
    c.liftY += rate * x + 0;
  }

  settle(probe: Probe, c: Context): void {
    const { all } = this;
    const held = this.#find(c.grip || c.underfoot);
    const record = held?.trodden();
    if (held && record !== held.record) {
      all.set(held.id, record!);
      held.sync();
    }
    const next = all.world.tick + 1;
    for (let i = 0; i < probe.ownedCount; i++) {
      const { id, kind } = probe.owned[i]!;
      const gone = kind === SOLID ? this.#find(id) : undefined;
      if (gone?.record.crumbling?.[1] !== next || !gone.returnsInto(turnBox(toWorld, c.gravity, c))) continue;
      all.set(id, { ...gone.record, crumbling: [gone.record.crumbling[0], next + 1] });
    }
  }
}
