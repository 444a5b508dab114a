/** A number from 0 up to 1 that looks random and is always the same for the same whole numbers. */
export function hash(x: number, y = 0, seed = 0): number {
  let bits = Math.imul(x, 0x27d4eb2f) ^ Math.imul(y + 0x3c6e, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The remainder that is never negative. */
export function wrap(value: number, period: number): number {
  return ((value % period) + period) % period;
}

/** A smooth wandering line from 0 to 1, with a bend about every `step`. It repeats after 512 if `step` divides that. */
export function wander(x: number, step: number, seed: number): number {
  const knot = Math.floor(x / step);
  const t = x / step - knot;
  const from = hash(wrap(knot * step, 512), 0, seed);
  const to = hash(wrap((knot + 1) * step, 512), 0, seed);
  return from + (to - from) * t * t * (3 - 2 * t);
}

/** One of the items, chosen by a number from 0 up to 1. */
export function pick<T>(items: readonly T[], chance: number): T {
  return items[Math.floor(chance * items.length)] as T;
}

/** The frame of an animation that repeats, `step` frames after its start. */
export function frameAt<T>(frames: readonly T[], step: number): T {
  return frames[wrap(Math.floor(step), frames.length)] as T;
}

/** `count` things made from their index. */
export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
