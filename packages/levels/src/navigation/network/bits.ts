// A motion as a few bits, one for each band that a number of it lies in. A rail has the bits of all its ticks, widened by
// a `reach`, so one `&` tells that most rails do not fit a character.

export interface Scale {
  /** The side of a square, in pixels. */
  readonly size: number;
  /** In px/s, and at least 1. */
  readonly runSpeed: number;
}

const BANDS = 16;

const bandOf = (value: number): number => Math.max(0, Math.min(BANDS - 1, Math.floor(value)));
const bands = (value: number, reach: number): number => (2 << bandOf(value + reach)) - (1 << bandOf(value - reach));

export function speedBits(vx: number, vy: number, reach: number, { runSpeed }: Scale): number {
  const across = 6 / runSpeed;
  const down = 3 / runSpeed;
  return bands(vx * across + BANDS / 2, reach * across) | (bands(vy * down + BANDS / 2, reach * down) << BANDS);
}

/** Measured from the corner of a square. */
export function positionBits(x: number, y: number, reach: number, { size }: Scale): number {
  const scale = BANDS / size;
  return bands(x * scale, reach * scale) | (bands(y * scale, reach * scale) << BANDS);
}

/** For a platform's corner and way. The bands repeat, and each way has half of the bits. At rest it has both halves. */
export function poseBits(x: number, y: number, way: number, reach: number, { size }: Scale): number {
  let bits = 0;
  for (let band = Math.floor((x + y - reach) / size); band <= (x + y + reach) / size; band++)
    bits |= 1 << (band & (BANDS - 1));
  return (way >= 0 ? bits : 0) | (way <= 0 ? bits << BANDS : 0);
}
