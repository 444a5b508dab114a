import type { Character, World } from '@surefoot/controller';
import { platformOf } from '@surefoot/controller/tools';
import { mix, mixText } from './hash.js';
import { along, below, downOf } from './inputs.js';
import { boxesOf, crumblesForGood, type Mover, moverOf } from './movers.js';

/** What bears a character: the ground, something that it holds on to or swims in, a spring, or nothing. */
export type Stance = 'ground' | 'hold' | 'spring' | 'air';

/** Any other ability's state counts as a hold if it sets `foothold`. */
const HOLDS = new Set(['climb', 'hang', 'wallSlide', 'wallClimb', 'swim']);

export function stanceOf(character: Character): Stance {
  const { context, state } = character;
  if (state === 'fall') return 'air';
  if (context.grounded) return 'ground';
  if (state === 'jump') return context.foothold && context.jumpTicks < 0 ? 'spring' : 'air';
  return context.foothold || HOLDS.has(state) ? 'hold' : 'air';
}

/** Cuts a world into spots: squares of about a body's size that line up with the tiles. */
export class Spots {
  readonly size: number;
  readonly movers: Mover[] = [];
  private readonly moving = new Set<number>();
  private readonly fragile: Mover['box'][] = [];

  constructor(world: World, unit: number) {
    const ratio = world.tileSize / unit;
    this.size = ratio >= 1 ? world.tileSize / Math.round(ratio) : world.tileSize * Math.round(1 / ratio);
    this.notice(boxesOf(world));
  }

  /** Takes in platforms and zones that it has not seen yet, such as those of a room that has just been entered. */
  notice(boxes: readonly Mover['box'][]): void {
    for (const mover of boxes.filter(({ id }) => !this.moving.has(id)).flatMap(moverOf)) {
      this.movers.push(mover);
      this.moving.add(mover.box.id);
      if (crumblesForGood(mover.box)) this.fragile.push(mover.box);
    }
  }

  /** A hash of the platforms that have crumbled for good. */
  ruins(): number {
    return this.fragile.reduce((hash, box) => ('state' in box && box.state === 'whole' ? hash : mix(hash, box.id)), 0);
  }

  rides({ context }: Character): boolean {
    return context.platform !== 0 && this.moving.has(context.platform);
  }

  /** The platform on a path that a character rides. */
  rideOf(character: Character): Mover['box'] | undefined {
    return this.rides(character) ? platformOf(character.world, character.context.platform) : undefined;
  }

  /**
   * A hash of a character's spot and stance, or of the spot `offset` further along the floor. On a moving platform a
   * spot is a part of the platform, at a part of its trip.
   */
  of(character: Character, offset = 0): number {
    const { size } = this;
    const { position, world, tuning } = character;
    const down = downOf(character);
    const stance = stanceOf(character);
    let hash = mix(down.x, down.y);
    if (stance === 'hold') hash = mixText(hash, character.state);
    if (stance === 'spring') hash = mix(hash, (3 * below(down, character.velocity)) / (tuning.jumpSpeed || size));
    const ride = this.rideOf(character);
    const across = Math.floor((along(down, position) - along(down, ride ?? world.bounds)) / size) + offset;
    if (!ride) return mix(mix(hash, across), Math.ceil((below(down, position) - below(down, world.bounds) - 1) / size));
    hash = mix(mix(hash, ride.id), across);
    hash = mix(mix(hash, Math.floor(ride.x / (2 * size))), Math.floor(ride.y / (2 * size)));
    return mix(mix(hash, Math.sign(ride.x - ride.previous.x)), Math.sign(ride.y - ride.previous.y));
  }
}
