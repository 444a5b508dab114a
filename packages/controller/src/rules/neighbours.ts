import { checkBoolean, checkEach, checkNumber, checkString } from '../checks/check.js';
import type { Window } from '../collision/nearby.js';
import { type Owner, Piece } from '../collision/piece.js';
import type { Crowd } from '../mover/body.js';
import { type Bodies, FIRST_BODY, type Occupant } from '../world/bodies.js';
import { toWorld, turnBox } from '../world/direction.js';
import { setBox, TurnedView } from '../world/turned.js';
import type { Context } from './context.js';
import type { Env, Pusher } from './env.js';
import type { Shove } from './events.js';

/** How a character meets others. Two collide if at least one is solid. */
export interface BodyOptions {
  /** Others stop at it, stand on it and ride it. */
  readonly solid?: boolean;
  /** Others can push it along the ground. It makes the character solid too. */
  readonly pushable?: boolean;
  /** A pusher's speed is divided by 1 plus the weights of all that it pushes. Default 1. */
  readonly weight?: number;
  /** A name for its kind of body, and the groups that it does not collide with. */
  readonly group?: string;
  readonly passesThrough?: readonly string[];
}

export const BODY_OPTIONS = ['solid', 'pushable', 'weight', 'group', 'passesThrough'];

export function checkBody({
  pushable = false,
  solid = pushable,
  weight = 1,
  group = '',
  passesThrough = [],
}: BodyOptions) {
  return {
    pushable: checkBoolean('pushable', pushable),
    solid: checkBoolean('solid', solid) || pushable,
    weight: checkNumber('weight', weight, 0, 1e6),
    group: checkString('group', group),
    passesThrough: checkEach('passesThrough', passesThrough, checkString),
  };
}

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
  /** To the mover it has not moved, since it has done its own carrying. */
  readonly dx = 0;
  readonly dy = 0;
  vx = 0;
  vy = 0;
  /** It is in a step or a shove. Only then may it move others: a pure `transition` changes nothing. */
  #moving = false;
  /** A platform is behind its move, so every body gives way, pushable or not. */
  #forced = false;
  /** Where it was when its move began. */
  #left = 0;
  #top = 0;
  /** Its riders, each with where it must end relative to this piece. */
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

  meets(other: Occupant): boolean {
    const [ours, theirs] = [this.options, (other as Neighbour).options];
    if (other === this) return false;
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
    if (c.cause !== '') return this.bodies.remove(this);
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
    this.bodies.file(this);
  }

  #of(piece: Piece): Neighbour | undefined {
    return piece.id < FIRST_BODY ? undefined : (this.bodies.byId.get(piece.id) as Neighbour);
  }

  /** Before a step or a shove: notes those that stand on it or hold on to it. */
  begin(how?: Shove['how']): void {
    const { env, context: c } = this.character;
    const { probe } = env;
    this.#moving = true;
    this.#left = this.piece.left;
    this.#top = this.piece.top;
    if (this.#riders.length !== 0) this.#riders.length = 0;
    this.#forced = how === 'ride' || how === 'squeeze';
    env.look(c.gravity);
    probe.cover(c.x - 1, c.y - 1, c.x + c.width + 1, c.y + c.height + 1);
    for (let i = 0; i < probe.ownedCount; i++) {
      const piece = probe.owned[i]!;
      const body = piece.overlaps(c.x - 1, c.y - 1, c.x + c.width + 1, c.y + c.height + 1) && this.#of(piece);
      if (!body) continue;
      const { underfoot, grip, grounded } = body.character.context;
      const rides = (grip || underfoot) === this.id;
      // One that also stands on another is not carried sideways.
      if (!rides && !(grounded && piece.overlaps(c.x, c.y - 1, c.x + c.width, c.y))) continue;
      this.#riders.push({
        body,
        x: rides ? body.piece.left - this.piece.left : NaN,
        y: body.piece.top - this.piece.top,
      });
    }
  }

  /** After it: carries them, the foremost first. */
  end(): void {
    const { piece } = this;
    const riders = this.#riders;
    this.show(this.character.context);
    this.#moving = false;
    if (riders.length === 0) return;
    const lead = (body: Neighbour): number =>
      (piece.left - this.#left) * body.piece.left + (piece.top - this.#top) * body.piece.top;
    for (const { body, x, y } of riders
      .splice(0)
      .sort((a, b) => lead(b.body) - lead(a.body) || a.body.id - b.body.id)) {
      const by = { x: piece.left + x - body.piece.left || 0, y: piece.top + y - body.piece.top };
      if (!body.character.busy && (by.x !== 0 || by.y !== 0)) body.character.shove({ type: 'shove', how: 'carry', by });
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
    for (let i = 0; i < probe.ownedCount; i++) {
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
      if (this.#shove(body, this.#forced ? 'squeeze' : 'lift', 0, Math.min(0, c.y - pixels - piece.bottom)))
        lifted = true;
    }
    return lifted;
  }

  rank(): number | undefined {
    const { env, context: c } = this.character;
    const { left, top, right, bottom } = this.piece;
    let rank: number | undefined;
    const add = ({ id, owner, mask }: Piece): void => {
      const { dx, dy } = owner!;
      // Of those on one platform, the foremost goes first.
      if (id === (c.grip || c.platform)) rank = -Math.sign(dx) * left - Math.sign(dy) * top;
      else if (dx !== 0 || dy !== 0 || mask) rank ??= Infinity;
    };
    env.world.gatherBoxes({ left: left - 1, top: top - 1, right: right + 1, bottom: bottom + 1, add });
    return rank;
  }

  ride(): void {
    this.character.shove({ type: 'shove', how: 'ride', by: { x: 0, y: 0 } });
  }
}
