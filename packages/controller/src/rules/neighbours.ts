import type { Window } from '../collision/nearby.js';
import { type Owner, Piece } from '../collision/piece.js';
import type { Rect } from '../geometry.js';
import type { Crowd } from '../mover/body.js';
import { type Bodies, FIRST_BODY, type Occupant } from '../world/bodies.js';
import { toOwn, toWorld, turnBox } from '../world/direction.js';
import { boxOf, setBox, TurnedView } from '../world/turned.js';
import type { BodyOptions } from './body-options.js';
import type { Context } from './context.js';
import type { Env, Pusher } from './env.js';
import type { Shove } from './events.js';

/** What a neighbour needs of its character. */
export interface Handle {
  readonly env: Env;
  readonly context: Context;
  readonly busy: unknown;
  shove(event: Shove): void;
}

/**
 * A character among solid bodies. Whoever moves shoves those in its way first and carries its riders after, so no two
 * ever overlap and no rider is left behind, in whatever order they step.
 */
export class Neighbour implements Occupant, Owner, Crowd, Pusher {
  readonly piece = new Piece();
  grid: Occupant['grid'] = undefined;
  cell = 0;
  next: Occupant | undefined = undefined;
  /** To the mover it has not moved, since it has done its own carrying. */
  readonly dx = 0;
  readonly dy = 0;
  vx = 0;
  vy = 0;
  /** It is in a step or a shove. Only then may it move others: a pure `transition` changes nothing. */
  #moving = false;
  /** A platform is behind its move, so every body gives way, pushable or not. */
  #forced = false;
  /** Where its middle was when its move began, doubled. */
  #x = 0;
  #y = 0;
  /** Its riders, each with where it must end relative to this body, in the rider's own frame. */
  readonly #riders: { readonly body: Neighbour; readonly x: number; readonly y: number }[] = [];

  constructor(
    readonly id: number,
    readonly options: Required<BodyOptions>,
    readonly solid: boolean,
    readonly character: Handle,
    readonly bodies: Bodies,
  ) {
    bodies.anyPushable ||= options.pushable;
    this.piece.id = id;
    this.piece.owner = this;
  }

  get mayPush(): boolean {
    return this.bodies.anyPushable;
  }

  sync(): void {}

  /** Two that overlap had no room to part, and pass through each other until they are clear. */
  meets(other: Occupant): boolean {
    const ours = this.options;
    const theirs = (other as Neighbour).options;
    const { left, top, right, bottom } = this.piece;
    if (other === this || other.piece.overlaps(left, top, right, bottom)) return false;
    if (ours.passesThrough.length + theirs.passesThrough.length === 0) return true;
    return !ours.passesThrough.includes(theirs.group) && !theirs.passesThrough.includes(ours.group);
  }

  gather(near: Window): void {
    const { view } = this.character.env;
    this.bodies.gather(view instanceof TurnedView ? view.through(near) : near, this);
  }

  /** Shows others where it is now. */
  show(c: Context): void {
    const { piece } = this;
    piece.left = c.x;
    piece.top = c.y;
    piece.right = c.x + c.width;
    piece.bottom = c.y + c.height;
    this.vx = c.vx + (c.grounded ? c.liftX : c.carryX);
    this.vy = c.grounded ? c.liftY : c.vy;
    if (c.gravity !== 'down') {
      setBox(piece, turnBox(toWorld, c.gravity, c));
      ({ x: this.vx, y: this.vy } = toWorld(c.gravity, { x: this.vx, y: this.vy }));
    }
    if (c.cause === '') this.bodies.file(this);
    else this.bodies.remove(this);
  }

  #of(piece: Piece): Neighbour | undefined {
    return piece.id < FIRST_BODY ? undefined : (this.bodies.byId.get(piece.id) as Neighbour);
  }

  /** Before a step or a shove: notes those that stand on it or hold on to it. */
  begin(how?: Shove['how']): void {
    const { env, context: c } = this.character;
    const { probe } = env;
    this.#moving = true;
    this.#x = this.piece.left + this.piece.right;
    this.#y = this.piece.top + this.piece.bottom;
    if (this.#riders.length !== 0) this.#riders.length = 0;
    if (how === 'squeeze') this.bodies.squeezed.add(this);
    this.#forced = how === 'ride' || how === 'squeeze';
    env.look(c.gravity);
    probe.cover(c.x - 1, c.y - 1, c.x + c.width + 1, c.y + c.height + 1);
    for (let i = probe.fixtureCount; i < probe.ownedCount; i++) {
      const piece = probe.owned[i]!;
      const body = piece.overlaps(c.x - 1, c.y - 1, c.x + c.width + 1, c.y + c.height + 1) && this.#of(piece);
      if (!body) continue;
      env.sensed = false;
      const rider = body.character.context;
      const { x, y, width } = this.#seenBy(rider);
      const rides = (rider.grip || rider.underfoot) === this.id;
      const rests = rider.grounded && rider.y + rider.height === y && rider.x < x + width && rider.x + rider.width > x;
      // One that also stands on another is not carried sideways.
      if (rides || rests) this.#riders.push({ body, x: rides ? rider.x - x - width / 2 : NaN, y: rider.y - y });
    }
  }

  #seenBy({ gravity }: Context): Rect {
    const box = boxOf(this.piece);
    return gravity === 'down' ? box : turnBox(toOwn, gravity, box);
  }

  /** After it: carries them, the foremost first. One that has no way to go still feels for its ground anew. */
  end(): void {
    this.show(this.character.context);
    this.#moving = false;
    if (this.#riders.length !== 0) this.#carry();
  }

  #carry(): void {
    const { piece } = this;
    const { context } = this.character;
    const dx = piece.left + piece.right - this.#x;
    const dy = piece.top + piece.bottom - this.#y;
    const lead = ({ piece: { left, top, right, bottom } }: Neighbour): number =>
      dx * (left + right) + dy * (top + bottom);
    for (const { body, x, y } of this.#riders
      .splice(0)
      .sort((a, b) => lead(b.body) - lead(a.body) || a.body.id - b.body.id)) {
      const { context: rider, busy } = body.character;
      const box = this.#seenBy(rider);
      // To carry what it now stands on or holds would pull away its own support. A busy one has set off this move by
      // carrying another, and feels for its ground when its call has ended.
      const own =
        busy || body.id === context.underfoot || body.id === context.grip
          ? { x: 0, y: 0 }
          : { x: (box.x + box.width / 2 + x - rider.x) | 0, y: box.y + y - rider.y };
      if (!body.#moving && (dx || dy || own.x || own.y || context.cause))
        body.character.shove({ type: 'shove', how: 'carry', by: toWorld(rider.gravity, own) });
    }
  }

  /** Shoves a body by so many pixels of this one's frame. True if it moved. */
  #shove(body: Neighbour, how: Shove['how'], x: number, y: number): boolean {
    const { env } = this.character;
    const { left, top } = body.piece;
    if (!this.#moving || body.character.busy) return false;
    this.show(env.context);
    body.character.shove({ type: 'shove', how, by: toWorld(env.context.gravity, { x, y }) });
    env.look(env.context.gravity);
    return body.piece.left !== left || body.piece.top !== top;
  }

  /** The lowest body that touches one side and would give way. Uphill, a wide one may stand clear above the head. */
  #ahead(c: Context, way: number): Neighbour | undefined {
    const { probe } = this.character.env;
    const edge = way > 0 ? c.x + c.width : c.x;
    let best: Piece | undefined;
    probe.cover(c.x - 1, c.y - c.height, c.x + c.width + 1, c.y + c.height);
    for (let i = probe.fixtureCount; i < probe.ownedCount; i++) {
      const piece = probe.owned[i]!;
      const body = (way > 0 ? piece.left : piece.right) === edge && piece.top < c.y + c.height && this.#of(piece);
      if (!body || !(this.#forced || body.options.pushable)) continue;
      if (piece.bottom <= (Math.max(c.slope * way, body.character.context.slope * way) > 0 ? c.y - c.height : c.y))
        continue;
      if (!best || (piece.bottom - best.bottom || best.id - piece.id) > 0) best = piece;
    }
    return best && this.#of(best);
  }

  pushes(c: Context): number {
    return (this.mayPush && c.grounded && c.moveX !== 0 && this.#ahead(c, c.moveX < 0 ? -1 : 1)?.id) || 0;
  }

  load(c: Context, way: number): number {
    const body = this.#ahead(c, way);
    if (!body) return 0;
    const { env, context } = body.character;
    if (context.gravity !== c.gravity) return body.options.weight;
    env.look(context.gravity);
    return body.options.weight + body.load(context, way);
  }

  makeRoom(way: number): boolean {
    const { context } = this.character.env;
    for (let body; (body = this.#ahead(context, way)); ) {
      if (!this.#shove(body, this.#forced ? 'squeeze' : 'push', way, 0)) return false;
    }
    return true;
  }

  lift(pixels: number): boolean {
    if (this.#riders.length === 0 && !this.#forced) return false;
    const { probe, context: c } = this.character.env;
    probe.cover(c.x, c.y - pixels, c.x + c.width, c.y);
    const above = probe.owned
      .slice(0, probe.ownedCount)
      .filter((piece) => piece.bottom <= c.y && piece.overlaps(c.x, c.y - pixels, c.x + c.width, c.y));
    let lifted = false;
    for (const piece of above.sort((a, b) => a.id - b.id)) {
      const body = this.#of(piece);
      if (!body || !(this.#forced || this.#riders.some((rider) => rider.body === body))) continue;
      // One that was lifted before may have lifted this one, which a turned piece does not show.
      const { y, height } = body.#seenBy(c);
      if (this.#shove(body, this.#forced ? 'squeeze' : 'lift', 0, Math.min(0, c.y - pixels - y - height)))
        lifted = true;
    }
    return lifted;
  }

  rank(): number | undefined {
    const { env, context: c } = this.character;
    const { left, top, right, bottom } = this.piece;
    let rank: number | undefined;
    const add = (piece: Piece): void => {
      const { id, owner, mask } = piece;
      const { dx, dy } = owner!;
      // Of those on one platform, the foremost goes first.
      if (id === (c.grip || c.platform)) rank = -Math.sign(dx) * (left + right) - Math.sign(dy) * (top + bottom);
      // The world also gives some that are only near, and not the same ones after a restore.
      else if (
        (dx || dy || mask) &&
        piece.overlaps(
          left + Math.min(dx, 0) - 1,
          top + Math.min(dy, 0) - 1,
          right + Math.max(dx, 0) + 1,
          bottom + Math.max(dy, 0) + 1,
        )
      )
        rank ??= Infinity;
    };
    env.world.gatherBoxes({ left: left - 1, top: top - 1, right: right + 1, bottom: bottom + 1, add });
    return rank;
  }

  ride(): void {
    if (!this.grid || this.character.context.respawnTicks) return;
    this.character.shove({ type: 'shove', how: 'ride', by: { x: 0, y: 0 } });
  }
}
