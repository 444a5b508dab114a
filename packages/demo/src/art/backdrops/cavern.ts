import { type Bitmap, type Color, mix } from '../bitmap.js';
import { hash, wander } from '../noise.js';
import { shard } from '../sprites/scenery.js';
import { backdropHeight, backdropWidth, type Layer, land, misty, sky, strip, traced } from './layer.js';

function depths(): Bitmap {
  const picture = sky([0x120f2e, 0x1a1c48, 0x1f3663, 0x24587a, 0x1f4468], 18);
  for (let worm = 0; worm < 110; worm++) {
    picture.set(hash(worm, 1) * backdropWidth, hash(worm, 2) * 100, hash(worm, 3) < 0.25 ? 0x8fe6ea : 0x3f6c9e);
  }
  return picture;
}

/** Columns that reach from floor to roof, narrowest in the middle. */
function pillars(places: readonly number[], girth: number, rock: Color, rim: Color, mist: Color): Bitmap {
  const picture = strip(backdropHeight);
  for (const x of places) {
    const waist = 70 + hash(x) * 40;
    for (let y = 0; y < backdropHeight; y++) {
      const flare = girth * (0.5 + hash(x, 1) * 0.6) + ((y - waist) / 21) ** 2;
      const left = Math.round(flare + wander(y, 8, x) * 4);
      const width = left + Math.round(flare + wander(y, 8, x + 1) * 4);
      picture.paint(x - left, y, width, 1, (column) => misty(column < 2 ? rim : rock, mist, (y - 50) / 120, column, y));
    }
  }
  return picture;
}

/** How far a row of stone teeth sticks out at x. */
function teeth(x: number, longest: number, seed: number): number {
  let length = wander(x, 32, seed) * longest * 0.3;
  for (let tooth = Math.floor(x / 16) - 1; tooth <= Math.floor(x / 16) + 1; tooth++) {
    const index = (tooth + 32) % 32;
    const tip = tooth * 16 + hash(index, 1, seed) * 16;
    length = Math.max(length, longest * (0.25 + hash(index, 2, seed) ** 2 * 0.75) - Math.abs(x - tip) * 4);
  }
  return length;
}

function roof(): Bitmap {
  const edge = traced((x) => 3 + teeth(x, 48, 5));
  return strip(54).paint(0, 0, backdropWidth, 54, (x, y) => {
    if (y > edge(x)) return undefined;
    return y > edge(x - 1) ? 0x27285a : 0x0f0c26;
  });
}

function floor(height: number, rock: Color, rim: Color, seed: number): Bitmap {
  const picture = strip(height);
  for (let cluster = 0; cluster < 6; cluster++) {
    const x = cluster * 85 + hash(cluster, seed) * 40;
    const tint = cluster % 2 ? 0x4fd8e8 : 0xb070f0;
    const ramp = [0.1, 0.2, 0.34, 0.5].map((amount) => mix(rock, tint, amount));
    shard(picture, x - 6, 50, 26, -0.4, ramp);
    shard(picture, x + 7, 50, 30, 0.35, ramp);
    shard(picture, x, 50, 36 + hash(cluster, 4) * 12, 0.04, ramp);
  }
  const skyline = traced((x) => 50 - teeth(x, 30, seed));
  return land(picture, skyline, (x, y, depth) => (depth === 0 || skyline(x - 1) > y ? rim : rock));
}

export function cavernBackdrop(): Layer[] {
  return [
    { picture: depths(), top: 0, depth: 0 },
    { picture: pillars([40, 150, 215, 330, 440], 6, 0x1b2552, 0x233566, 0x21496f), top: 0, depth: 0.08, hangs: true },
    { picture: floor(90, 0x1d3760, 0x285278, 3), top: 90, depth: 0.15 },
    { picture: pillars([95, 280, 400], 10, 0x161942, 0x252f63, 0x1a2a54), top: 0, depth: 0.24, hangs: true },
    { picture: roof(), top: 0, depth: 0.4, hangs: true },
    { picture: floor(68, 0x151a42, 0x263468, 8), top: 112, depth: 0.4 },
  ];
}
