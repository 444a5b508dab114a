import type { Character, Platform, PlatformOptions, Point, World } from '../index.js';
import { between } from './between.js';
import type { Binding } from './stage.js';

/** A platform that follows something which the host moves. */
export interface DrivenPlatform {
  /** It is made anew if a restart or a restore takes it out of the world. */
  readonly platform: Platform;
  /** Removes it from the world. */
  dispose(): void;
}

/** In tiles a second. A faster move is a leap. */
const fastest = 90;

/** For each world, how far the host draws each platform ahead of where the simulation would. */
const leads = new WeakMap<World, Map<number, (alpha: number) => Point>>();

/**
 * Adds a platform whose top left corner goes wherever `placeNow` says. A leap, as when an animation starts again,
 * leaves riders behind instead of flinging them.
 */
export function drivePlatform(binding: Binding, options: PlatformOptions, placeNow: () => Point): DrivenPlatform {
  const { world } = binding.subject;
  const ofWorld = leads.get(world) ?? new Map<number, (alpha: number) => Point>();
  leads.set(world, ofWorld);
  const leap = (fastest * world.tileSize) / world.tickRate;
  const isLeap = (a: Point, b: Point, ticks: number): boolean =>
    Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) > leap * Math.max(1, ticks);
  let lastFrame = placeNow();
  let platform = add(lastFrame);

  function lead(alpha: number): Point {
    const [shown, simulated] = [placeNow(), between(platform.previous, platform, alpha)];
    const apart = binding.loop.paused || isLeap(shown, simulated, 2);
    return apart ? { x: 0, y: 0 } : { x: shown.x - simulated.x, y: shown.y - simulated.y };
  }

  function add({ x, y }: Point): Platform {
    const added = world.addPlatform({ ...options, x, y });
    ofWorld.set(added.id, lead);
    return added;
  }

  const present = (): boolean =>
    ofWorld.get(platform.id) === lead && world.platforms.some(({ id }) => id === platform.id);

  const dispose = binding.attach({
    beforeTick(progress, ticks) {
      const now = placeNow();
      // A leap is not spread over the ticks of a slow frame, which would make a fast ride of it.
      const place = isLeap(lastFrame, now, ticks) ? now : between(lastFrame, now, progress);
      if (!present()) platform = add(place);
      else if (isLeap(platform, place, 1)) platform.teleport(place);
      else if (Math.abs(place.x - platform.x) + Math.abs(place.y - platform.y) > 0) platform.moveTo(place);
    },
    draw: () => void (lastFrame = placeNow()),
    dispose() {
      if (present()) platform.remove();
      if (ofWorld.get(platform.id) === lead) ofWorld.delete(platform.id);
    },
  });
  return {
    get platform() {
      return platform;
    },
    dispose,
  };
}

/** Where to draw a character's feet: between ticks, and level with any platform that the host draws itself. */
export function drawnPosition(character: Character, alpha: number): Point {
  const { x, y } = between(character.previous, character.position, alpha);
  const lead = leads.get(character.world)?.get(character.contacts.platform)?.(alpha);
  return lead ? { x: x + lead.x, y: y + lead.y } : { x, y };
}
