import { straightGradient } from '../collision/gradient.js';
import { type Mask, ShapeMask } from '../collision/mask.js';
import type { Space, Window } from '../collision/nearby.js';
import { type Owner, Piece } from '../collision/piece.js';
import type { Rect } from '../geometry.js';
import type { Direction } from '../level/level.js';
import { toOwn, toWorld, turnBox } from './direction.js';
import { Edges } from './edges.js';

/** The world as a character sees it. */
export interface View extends Space {
  readonly edges: Edges;
}

/** A world, which is also the view under ordinary gravity. */
export interface Upright extends View {
  /** As `gather`, without the edges. Rooms add the walls that they have under this gravity. */
  gatherInside(near: Window, gravity: Direction): void;
}

export const boxOf = ({ left, top, right, bottom }: Window | Piece): Rect => ({
  x: left,
  y: top,
  width: right - left,
  height: bottom - top,
});

export function setBox<T extends Window | Piece>(target: T, { x, y, width, height }: Rect): T {
  return Object.assign(target, { left: x | 0, top: y | 0, right: (x + width) | 0, bottom: (y + height) | 0 });
}

/** Shows the mover a world turned so that its gravity points down. */
export class TurnedView implements View {
  readonly edges: Edges;
  readonly #pieces = new WeakMap<Piece, Piece>();
  readonly #masks = new WeakMap<Mask, Mask>();

  constructor(
    readonly world: Upright,
    readonly gravity: Direction,
  ) {
    this.edges = new Edges(turnBox(toOwn, gravity, world.edges.bounds), world.edges.openSides);
  }

  get version(): number {
    return this.world.version;
  }

  get volatile(): boolean {
    return this.world.volatile;
  }

  gather(near: Window): void {
    this.world.gatherInside(this.through(near), this.gravity);
    this.edges.gather(near);
  }

  /** The same window in the world's frame. What is added to it reaches `near` turned. */
  through(near: Window): Window {
    const add = (piece: Piece): void => near.add(this.#turn(piece));
    return setBox({ add } as Window, turnBox(toWorld, this.gravity, boxOf(near)));
  }

  #turn(source: Piece): Piece {
    let piece = this.#pieces.get(source);
    if (!piece) {
      this.#pieces.set(source, (piece = Object.assign(new Piece(), source)));
      this.#place(piece, source);
      if (source.flow) piece.flow = toOwn(this.gravity, source.flow);
      if (source.owner) piece.owner = this.#owner(piece, source, source.owner);
    }
    piece.owner?.sync();
    return piece;
  }

  #place(piece: Piece, source: Piece): void {
    const box = turnBox(toOwn, this.gravity, boxOf(source));
    const { mask } = source;
    if (mask && !this.#masks.has(mask)) {
      this.#masks.set(mask, mask.turned?.((point) => toOwn(this.gravity, point)) ?? this.#redraw(source, box));
    }
    setBox(piece, box).mask = mask && this.#masks.get(mask)!;
  }

  /** The mask of a tile, drawn pixel by pixel in its turned box. */
  #redraw(source: Piece, box: Rect): Mask {
    const letter = (x: number, y: number): string => {
      const pixel = turnBox(toWorld, this.gravity, { x: box.x + x, y: box.y + y, width: 1, height: 1 });
      return source.overlaps(pixel.x, pixel.y, pixel.x + 1, pixel.y + 1) ? '#' : '.';
    };
    const row = (_: unknown, y: number): string => Array.from({ length: box.width }, (_, x) => letter(x, y)).join('');
    const pixels = Array.from({ length: box.height }, row);
    // A shape states the gradient of its top alone. That of another side is read from its pixels.
    const made = (gradient?: number): ShapeMask =>
      new ShapeMask({ pixels, gradient }, '#', 0, 0, box.width, box.height);
    return made(source.mask!.fitted ? undefined : straightGradient([...made(0).tops].filter((top) => top >= 0)));
  }

  #owner(piece: Piece, source: Piece, owner: Owner): Owner {
    let last: unknown[] = [];
    const sync = (): void => {
      owner.sync();
      const now = [source.left, source.top, source.right, source.bottom, source.mask, source.kind];
      // In the middle of a ride, the mover has moved the piece itself.
      if (now.some((each, i) => each !== last[i])) this.#place(Object.assign(piece, { kind: source.kind }), source);
      last = now;
      ({ x: turned.dx, y: turned.dy } = toOwn(this.gravity, { x: owner.dx, y: owner.dy }));
      ({ x: turned.vx, y: turned.vy } = toOwn(this.gravity, { x: owner.vx, y: owner.vy }));
    };
    const { id, gravityScale, gravityDirection } = owner;
    const turned = { id, gravityScale, gravityDirection, dx: 0, dy: 0, vx: 0, vy: 0, sync };
    return turned;
  }
}
