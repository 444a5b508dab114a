import type { Rect } from '@surefoot/controller';
import type { Quad } from './batch.js';

/** The part of an upright quad that lies in a box, with the part of its picture. Undefined if there is none. */
export function clipped(source: Rect, quad: Quad, box: Rect): [Rect, Quad] | undefined {
  const [x, y, topX, topY, sideX, sideY] = quad;
  /** From and to what share of its length an edge is inside. */
  function inside(edgeX: number, edgeY: number): [number, number] {
    const [from, size, length] = edgeY === 0 ? [box.x - x, box.width, edgeX] : [box.y - y, box.height, edgeY];
    const ends = [from / length, (from + size) / length];
    return [Math.max(0, Math.min(...ends)), Math.min(1, Math.max(...ends))];
  }
  const [[left, right], [top, bottom]] = [inside(topX, topY), inside(sideX, sideY)];
  const [across, down] = [right - left, bottom - top];
  if (!(across > 0 && down > 0)) return undefined;
  return [
    {
      x: source.x + source.width * left,
      y: source.y + source.height * top,
      width: source.width * across,
      height: source.height * down,
    },
    [
      x + topX * left + sideX * top,
      y + topY * left + sideY * top,
      topX * across,
      topY * across,
      sideX * down,
      sideY * down,
    ],
  ];
}
