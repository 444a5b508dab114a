import { type Bitmap, type Color, mix } from '../bitmap.js';
import { hash, wander, wrap } from '../noise.js';
import { backdropHeight, backdropWidth, type Layer, misty, sky, strip } from './layer.js';

const moon = { x: 226, y: 44, radius: 17 };

function night(): Bitmap {
  const picture = sky([0x141a3c, 0x1f2c58, 0x34487a, 0x66608e, 0xb07c8c], 20);
  for (let star = 0; star < 90; star++) {
    picture.set(hash(star, 4) * backdropWidth, hash(star, 5) ** 2 * 110, hash(star, 6) < 0.3 ? 0xe8ecff : 0x6f7cb4);
  }
  return picture.ellipse(moon.x, moon.y, moon.radius, moon.radius, (u, v) => {
    const isCrater = hash(Math.floor(u * 3.5), Math.floor(v * 3.5 + u), 9) < 0.22;
    return u + v > 1 ? 0x8d92b8 : isCrater ? 0xa9aecb : 0xc4c8dc;
  });
}

/** The sea, with the towers that it has drowned. */
function sea(): Bitmap {
  const [picture, level] = [strip(130), 78];
  for (let tower = 0; tower < 9; tower++) {
    const [left, width] = [tower * 57 + Math.floor(hash(tower, 7) * 30), 7 + Math.floor(hash(tower, 8) * 4) * 2];
    const top = 8 + Math.floor(hash(tower, 9) * 48);
    picture.paint(left, top, width, level - top, (x, y) => {
      const roof = tower % 3 ? (x % 4 < 2 ? 0 : 3) : Math.abs(x - (width - 1) / 2) * 3;
      if (y < roof) return undefined;
      const isLit = x === width >> 1 && y % 13 > 10 && hash(tower, Math.floor(y / 13)) < 0.5;
      return isLit ? 0xe0b070 : misty(0x363e6e, 0x6c6490, (top + y) / level, x, y);
    });
  }
  return picture.paint(0, level, backdropWidth, picture.height - level, (x, y) =>
    hash(Math.floor((x + y * 5) / 8) % 64, y, 3) < 0.07 ? 0x857ca4 : mix(0x4c5284, 0x27335e, Math.min(1, (y >> 2) / 8)),
  );
}

/** Tiers of arches, broken off along a ragged line that lies about `rise` below the top. */
function arcade(span: number, tier: number, rise: number, stone: Color, rim: Color, seed: number): Bitmap {
  const radius = span * 0.36;
  const isStone = (x: number, y: number): boolean => {
    const across = wrap(x, span) - span / 2 + 0.5;
    const up = Math.max(0, 8 + radius - wrap(y, tier));
    const brokenAt = Math.floor((wander(x - wrap(x, 4), 64, seed) * rise * 2) / 5) * 5;
    return y >= brokenAt && Math.hypot(across, up) > radius;
  };
  return strip(backdropHeight).paint(0, 0, backdropWidth, backdropHeight, (x, y) => {
    if (!isStone(x, y)) return undefined;
    if (!isStone(x, y - 1) || !isStone(x + 1, y) || y % tier === 3) return rim;
    const isJoint = y % 5 === 0 || wrap(x + Math.floor(y / 5) * 4, 8) === 0;
    return isJoint && hash(x >> 3, Math.floor(y / 5), seed) < 0.4 ? mix(stone, 0x0c1024, 0.2) : stone;
  });
}

export function ruinsBackdrop(): Layer[] {
  return [
    { picture: night(), top: 0, depth: 0 },
    { picture: sea(), top: 50, depth: 0.06 },
    { picture: arcade(32, 40, 34, 0x2b3560, 0x3d4876, 2), top: 62, depth: 0.18 },
    { picture: arcade(64, 84, 44, 0x1b2344, 0x2c3860, 6), top: 4, depth: 0.42 },
  ];
}
