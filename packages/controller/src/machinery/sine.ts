import { type Point, round } from '../geometry.js';

/** The sine of so many whole turns. Engines differ in the last bits of their own, so this one uses only + - * /. */
export function sine(turns: number): number {
  let part = turns - round(turns);
  if (Math.abs(part) > 0.25) part = Math.sign(part) / 2 - part;
  if (Math.abs(part) === 0.25) return Math.sign(part);
  const x = part * 6.283185307179586;
  let sum = 1;
  for (let n = 20; n > 0; n -= 2) sum = 1 - (sum * x * x) / (n * (n + 1));
  return x * sum;
}

export const cosine = (turns: number): number => sine(0.25 - Math.abs(turns - round(turns)));

/** Points turned clockwise about 0,0. */
export function turned(points: readonly Point[], turns: number): Point[] {
  const [sin, cos] = [sine(turns), cosine(turns)];
  return points.map(({ x, y }) => ({ x: x * cos - y * sin, y: x * sin + y * cos }));
}
