import type { Piece } from '../collision/piece.js';
import type { Point } from '../geometry.js';

/** Columns to each side from which the slant of an underside is read. */
const SPAN = 2;

function unit(x: number, y: number): Point {
  const length = Math.sqrt(x * x + y * y);
  return { x: x / length + 0, y: y / length };
}

/** The row of a piece's lowest pixel in one column of the world, if it has any. */
function lowest(piece: Piece, x: number): number | undefined {
  for (let y = piece.bottom - 1; y >= piece.top; y--) if (piece.overlaps(x, y, x + 1, y + 1)) return y;
  return undefined;
}

/** The normal of the slope that a pixel of a piece belongs to, top or underside, if one faces the ray. */
export function slopeNormal(piece: Piece, x: number, y: number, ray: Point): Point | undefined {
  const { mask } = piece;
  if (mask === null) return undefined;
  const gradient = mask.gradients[x - piece.left]!;
  const depth = y - piece.top - mask.tops[x - piece.left]!;
  if (depth < Math.abs(gradient) && gradient * ray.x + ray.y > 0) return unit(-gradient, -1);

  // Shapes store no gradient for their undersides.
  let [from, to] = [x, x];
  while (from > x - SPAN && lowest(piece, from - 1) !== undefined) from--;
  while (to < from + 2 * SPAN && lowest(piece, to + 1) !== undefined) to++;
  while (from > to - 2 * SPAN && lowest(piece, from - 1) !== undefined) from--;
  const slant = to === from ? 0 : (lowest(piece, to)! - lowest(piece, from)!) / (to - from);
  return lowest(piece, x)! - y < Math.abs(slant) && slant * ray.x > ray.y ? unit(-slant, 1) : undefined;
}
