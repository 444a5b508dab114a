import { type Bitmap, type Color, mix } from '../bitmap.js';
import { hash, wander } from '../noise.js';
import { backdropWidth, type Layer, land, misty, sky, strip, traced } from './layer.js';

function sunset(): Bitmap {
  const picture = sky([0x4a3a82, 0x9a4f96, 0xe8708a, 0xffab70, 0xffd98c, 0xffd98c], 20);
  for (let star = 0; star < 40; star++) picture.set(hash(star, 1) * backdropWidth, hash(star, 2) ** 2 * 36, 0xd9b8ea);
  return picture
    .ellipse(214, 84, 31, 31, () => 0xffc487)
    .ellipse(214, 84, 26, 26, (_, v) => (v < 0.1 ? 0xfff6cf : 0xffe9a8));
}

function streaks(): Bitmap {
  const picture = strip(76);
  for (let cloud = 0; cloud < 11; cloud++) {
    const x = cloud * 47 + hash(cloud, 3) * 20;
    const y = 8 + ((cloud * 23) % 60);
    const body = mix(0xb5609f, 0xff9d8a, y / 70);
    const colorAt = (_: number, v: number): Color => (v > 0.35 ? mix(0xf58c96, 0xffdca0, y / 70) : body);
    picture.ellipse(x + 12, y - 3, 12 + hash(cloud, 5) * 10, 3, () => body);
    picture.ellipse(x, y, 24 + hash(cloud, 4) * 22, 2.6, colorAt);
  }
  return picture;
}

/** A flat-topped rock: where its middle is, half its width, and the height of its top. */
type Butte = readonly [x: number, half: number, top: number];

function mesas(
  height: number,
  floor: number,
  buttes: readonly Butte[],
  [rock, rim, mist]: readonly [Color, Color, Color],
): Bitmap {
  const skyline = traced((x) => {
    let y = floor + wander(x, 32, height) * 6;
    for (const [middle, half, top] of buttes) {
      const apart = Math.abs(x - middle) % backdropWidth;
      const out = Math.min(apart, backdropWidth - apart) - half;
      const cliff = (floor - top) * 0.55;
      const ledge = out <= 0 ? 0 : out < 3 ? out * 2 : out < 5 ? cliff * 0.6 : cliff + (out - 5) * 0.6;
      y = Math.min(y, top + ledge + Math.round(wander(x, 8, middle) * 1.6));
    }
    return y;
  });
  return land(strip(height), skyline, (x, y, depth) => {
    const sunlit = depth === 0 || skyline(x + 2) > y;
    const seam = Math.floor(y + wander(x, 32, 7) * 3) % 9 === 0 && wander(x + y * 8, 16, 2) > 0.35;
    const color = sunlit ? rim : seam || skyline(x - 4) > y ? mix(rock, 0x3a2458, 0.1) : rock;
    return misty(color, mist, (y - floor * 0.6) / (height - floor * 0.6), x, y);
  });
}

export function canyonBackdrop(): Layer[] {
  const far: Butte[] = [
    [30, 26, 14],
    [120, 8, 6],
    [146, 3, 16],
    [290, 34, 12],
    [400, 14, 4],
    [450, 5, 20],
  ];
  const middle: Butte[] = [
    [70, 18, 4],
    [106, 3, 14],
    [250, 6, 22],
    [345, 28, 8],
    [470, 9, 18],
  ];
  const near: Butte[] = [
    [10, 12, 10],
    [170, 24, 18],
    [300, 3, 4],
    [316, 6, 16],
    [420, 18, 24],
  ];
  return [
    { picture: sunset(), top: 0, depth: 0 },
    { picture: streaks(), top: 14, depth: 0.03, drift: 1.5 },
    { picture: mesas(100, 34, far, [0xe08a8a, 0xffc08f, 0xf7ad8a]), top: 80, depth: 0.08 },
    { picture: mesas(104, 54, middle, [0xb0628a, 0xec9488, 0xcf7a88]), top: 76, depth: 0.2 },
    { picture: mesas(76, 46, near, [0x7d4680, 0xbd6a86, 0x683c78]), top: 104, depth: 0.4 },
  ];
}
