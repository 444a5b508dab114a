import type { Shape } from '@surefoot/controller';
import { Bitmap, ink, shade } from '../bitmap.js';
import { steel } from '../sprites/things.js';

/** The side of its cell that a row of spikes grows from, and how much of the cell it covers, from 0 to 1. */
interface Spikes {
  readonly from: 'top' | 'bottom' | 'left' | 'right';
  readonly reach: number;
}

const found = new WeakMap<Shape, Spikes | null>();

function findSpikes({ pixels, hazard }: Shape): Spikes | null {
  const size = pixels.length;
  const top = pixels.findIndex((row) => row.includes('^'));
  const bottom = pixels.findLastIndex((row) => row.includes('^')) + 1;
  const line = pixels[top];
  if (!line || !/^\.*\^+\.*$/.test(line) || pixels.slice(top, bottom).some((row) => row !== line)) return null;
  const [left, right] = [line.indexOf('^'), line.lastIndexOf('^') + 1];
  const [wide, tall] = [(right - left) / size, (bottom - top) / size];
  if (wide === 1 && tall === 1) return hazard?.cause === 'spikes' ? { from: 'bottom', reach: 0.9 } : null;
  if (hazard?.cause === 'lava' || Math.max(wide, tall) < 0.7) return null;
  if (wide >= tall)
    return bottom === size ? { from: 'bottom', reach: tall } : top === 0 ? { from: 'top', reach: tall } : null;
  return right === size ? { from: 'right', reach: wide } : left === 0 ? { from: 'left', reach: wide } : null;
}

/** The spikes that a shape stands for, if its hazard is a strip along one side. Any other hazard is painted as lava. */
export function spikesOf(shape: Shape): Spikes | null {
  if (!found.has(shape)) found.set(shape, findSpikes(shape));
  return found.get(shape) ?? null;
}

/** One cell of spikes. They are drawn a little larger than what hurts, so that a near miss looks near. */
export function paintSpikes({ from, reach }: Spikes, size: number): Bitmap {
  const pitch = size / Math.max(1, Math.round(size / 8));
  const length = Math.min(size, reach * size + 3);
  return new Bitmap(size, size).paint(0, 0, size, size, (x, y) => {
    const along = from === 'top' || from === 'bottom' ? x : y;
    const out = { top: y, bottom: size - 1 - y, left: x, right: size - 1 - x }[from];
    const side = Math.floor(along % pitch) - Math.floor((pitch - 1) / 2);
    const spare = (1 - out / length) * (pitch / 2) - Math.abs(side);
    if (spare <= 0) return undefined;
    if (spare <= 0.8) return ink;
    return shade(steel, out === 0 ? 1 : side < 0 || out > length / 2 ? 3 : 2 - Math.min(1, side));
  });
}
