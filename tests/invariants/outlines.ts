import type { Platform, Point, Rect } from '@surefoot/controller';

// The pixels of shaped and turned platforms, with the engine's own sine and no code of the controller's.

/** A pixel whose middle is this near to an edge may count either way. */
const DOUBT = [0, 0, 0.15, 0.01, -0.15, -0.01, 0.01, -0.15, -0.01, 0.15];

const length = (x: number, y: number): number => Math.sqrt(x * x + y * y);

function polygonDepth(corners: readonly Point[], x: number, y: number): number {
  let [nearest, inside] = [Infinity, false];
  for (let i = 0, b = corners.at(-1); i < corners.length; b = corners[i++]) {
    const a = corners[i];
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * dx) / dy) inside = !inside;
    const along = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1)));
    nearest = Math.min(nearest, length(a.x + along * dx - x, a.y + along * dy - y));
  }
  return inside ? nearest : -nearest;
}

/** For any point: positive in the platform and negative outside it, by no more than the distance to its edge. */
function depthIn({ x, y, width, height, angle, options: { outline } }: Platform) {
  const sin = Math.sin((angle * Math.PI) / 180);
  const cos = Math.cos((angle * Math.PI) / 180);
  return (pointX: number, pointY: number): number => {
    const across = pointX - x - width / 2;
    const down = pointY - y - height / 2;
    const u = across * cos + down * sin;
    const v = down * cos - across * sin;
    if (!outline) return Math.min(width / 2 - Math.abs(u), height / 2 - Math.abs(v));
    if (outline === 'ellipse') return ((1 - length((2 * u) / width, (2 * v) / height)) * Math.min(width, height)) / 2;
    return polygonDepth(outline, u + width / 2, v + height / 2);
  };
}

/** Whether any pixel of the box is in the platform. The box is halved until its parts are single, or far from an edge. */
export function meets(platform: Platform, box: Rect, how: 'surely' | 'perhaps'): boolean {
  if (platform.state === 'gone') return false;
  const depth = depthIn(platform);
  const search = (left: number, top: number, width: number, height: number): boolean => {
    const x = left + width / 2;
    const y = top + height / 2;
    const middle = depth(x, y);
    if (Math.abs(middle) > length(width - 1, height - 1) / 2 + 0.2) return middle > 0;
    const half = Math.max(width, height) >> 1;
    if (half === 0) {
      const found = [0, 2, 4, 6, 8].map((i) => depth(x + DOUBT[i], y + DOUBT[i + 1]) > 0);
      // A sliver can lie between those points, with an edge right on the middle.
      return how === 'surely' ? found.every(Boolean) : found.some(Boolean) || middle > -1e-6;
    }
    return width > height
      ? search(left, top, half, height) || search(left + half, top, width - half, height)
      : search(left, top, width, half) || search(left, top + half, width, height - half);
  };
  return search(box.x, box.y, box.width, box.height);
}
