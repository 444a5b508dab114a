import { hash, wrap } from '../noise.js';
import type { Theme } from '../themes.js';

/** The pattern repeats after this many art pixels. */
const period = 144;

/** One pixel of a wall of fitted stones. */
export interface StonePixel {
  /** -2 in a joint, -1 on a stone's underside, 0 on its face, 1 on its lit edge. */
  readonly light: number;
  /** The way to the middle of its stone. */
  readonly toX: number;
  readonly toY: number;
  /** From 0 up to 1, the same all over one stone. */
  readonly chance: number;
}

type Size = Theme['stone'];

/** Each stone is the ground nearest to one point of a shaken, staggered grid. */
function nearestStone(x: number, y: number, { width, height }: Size): Omit<StonePixel, 'light'> {
  let nearest = { toX: 0, toY: 0, chance: 0 };
  let least = Infinity;
  for (let row = Math.floor(y / height) - 1; row <= Math.floor(y / height) + 1; row++) {
    for (let column = Math.floor(x / width) - 2; column <= Math.floor(x / width) + 1; column++) {
      const i = wrap(column, period / width);
      const j = wrap(row, period / height);
      const toX = Math.round((column + (j % 2) / 2 + 0.15 + hash(i, j, 1) * 0.7) * width) - x;
      const toY = Math.round((row + 0.25 + hash(i, j, 2) * 0.5) * height) - y;
      const distance = (toX / width) ** 2 + (toY / height) ** 2;
      if (distance < least) {
        least = distance;
        nearest = { toX, toY, chance: hash(i, j, 3) };
      }
    }
  }
  return nearest;
}

function layStones(size: Size): StonePixel[] {
  const stones = Array.from({ length: period * period }, (_, at) =>
    nearestStone(at % period, Math.floor(at / period), size),
  );
  return stones.map((stone, at) => {
    const isOther = (right: number, down: number): boolean =>
      stones[wrap(Math.floor(at / period) + down, period) * period + wrap(at + right, period)]?.chance !== stone.chance;
    const light = isOther(1, 0) || isOther(0, 1) ? -2 : isOther(0, -1) ? 1 : isOther(0, 2) || isOther(1, 1) ? -1 : 0;
    return { light, toX: stone.toX, toY: stone.toY, chance: stone.chance };
  });
}

const laid = new WeakMap<Size, StonePixel[]>();

/** The endless pattern of stones of one size. */
export function stonePattern(size: Size): (x: number, y: number) => StonePixel {
  const pixels = laid.get(size) ?? layStones(size);
  laid.set(size, pixels);
  return (x, y) => pixels[wrap(y, period) * period + wrap(x, period)] as StonePixel;
}
