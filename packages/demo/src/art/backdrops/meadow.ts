import type { Bitmap, Color } from '../bitmap.js';
import { hash, wander } from '../noise.js';
import { backdropWidth, type Layer, land, misty, sky, strip } from './layer.js';

function clouds(): Bitmap {
  const picture = strip(70);
  const banks = [
    [40, 34, 1.1],
    [165, 18, 0.6],
    [255, 52, 0.85],
    [360, 26, 1],
    [455, 58, 0.55],
  ] as const;
  for (const [centre, base, size] of banks) {
    for (const [offset, radius] of [
      [-4, 15],
      [12, 11],
      [-20, 9],
      [25, 7],
      [-31, 5],
      [34, 4],
    ] as const) {
      const r = radius * size * (0.85 + hash(centre, offset) * 0.3);
      picture.ellipse(centre + offset * size, base - r * 0.35, r * 1.15, r, (u, v) => {
        const aboveBase = r * 0.35 - v * r;
        if (aboveBase < 0) return undefined;
        return aboveBase < 2.5 || u * 0.8 + v > 0.75 ? 0xd5ebfa : 0xffffff;
      });
    }
  }
  return picture;
}

function mountains(): Bitmap {
  const picture = strip(136);
  const peaks = [
    [150, 26],
    [330, 30],
    [470, 22],
    [70, 8],
    [250, 2],
    [400, 16],
    [10, 42],
    [195, 44],
  ] as const;
  for (const [peakX, peakY] of peaks) {
    for (let y = peakY; y < picture.height; y++) {
      const drop = y - peakY;
      const rough = (seed: number): number => (wander(y, 8, peakX + seed) - 0.5) * Math.min(9, drop);
      const ridge = drop * 0.18 + rough(2) * 1.3;
      for (let x = Math.round(-drop * 1.05 + rough(0)); x <= drop * 1.1 + rough(1); x++) {
        const snowy = y < 30 + peakY * 0.25 + Math.abs(((x + 700) % 12) - 6) * 1.2 + wander(x, 8, peakX) * 8;
        const lit = x < ridge;
        const color = snowy ? (lit ? 0xf7fcff : 0xc3daf4) : lit ? 0x9bbce4 : 0x82a3d8;
        picture.set(peakX + x, y, misty(color, 0xbfe2ee, (y - 48) / 52, x + 700, y));
      }
    }
  }
  return picture;
}

function pine(picture: Bitmap, x: number, foot: number, height: number, lit: Color, dark: Color): void {
  for (let row = 0; row < height; row++) {
    const reach = Math.floor(row * 0.24 + (row % 4) * 0.45);
    picture.paint(x - reach, foot - height + row, reach * 2 + 1, 1, (column) => (column < reach ? lit : dark));
  }
}

function hills(): Bitmap {
  const picture = strip(90);
  const skyline = (x: number): number => 14 + wander(x, 64, 4) * 26;
  for (let x = 0; x < backdropWidth; x += 4) {
    if (wander(x, 32, 9) > 0.5) pine(picture, x, skyline(x) + 4, 9 + Math.floor(hash(x) * 9), 0x7dbdb0, 0x6cadab);
  }
  land(picture, skyline, (_x, _y, depth) => (depth < 2 ? 0xb4e2b4 : 0x97d1ad));
  return land(
    picture,
    (x) => 32 + wander(x + 30, 64, 15) * 20,
    (_x, _y, depth) => (depth < 2 ? 0xa5dba2 : 0x84c5a0),
  );
}

function woods(): Bitmap {
  const picture = strip(64);
  for (let x = 0; x < backdropWidth; x += 16) {
    if (hash(x, 1) < 0.5) pine(picture, x, 40, 24 + Math.floor(hash(x, 2) * 16), 0x5fab94, 0x4f9a8e);
  }
  for (const [row, lit, body] of [
    [32, 0x79bf92, 0x5fab8c],
    [46, 0x5fab8c, 0x4c9783],
  ] as const) {
    picture.fill(0, row + 6, backdropWidth, 64, body);
    // Striding by 13 visits all 32 crowns out of order, so that they overlap both ways.
    for (let crown = 0; crown < 32; crown++) {
      const x = crown * 13 * 16 + hash(crown, row) * 6;
      const radius = 10 + hash(crown, row, 1) * 4;
      const y = row + 1 + hash(crown, row, 2) * 8;
      picture.ellipse(x, y, radius, radius * 0.85, (u, v) => (Math.hypot(u - 0.12, v - 0.3) > 1 && v < 0 ? lit : body));
    }
  }
  return picture;
}

export function meadowBackdrop(): Layer[] {
  return [
    { picture: sky([0x4f9fe8, 0x86c8f4, 0xc9ecf8, 0xe6f8f2], 14), top: 0, depth: 0 },
    { picture: clouds(), top: 6, depth: 0.04, drift: 2 },
    { picture: mountains(), top: 44, depth: 0.08 },
    { picture: hills(), top: 90, depth: 0.2 },
    { picture: woods(), top: 116, depth: 0.4 },
  ];
}
