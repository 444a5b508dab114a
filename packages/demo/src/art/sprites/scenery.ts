import { Bitmap, type Color, shade } from '../bitmap.js';
import { hash } from '../noise.js';
import { digits, wood } from './things.js';

/** Something that stands on flat ground, behind the player. */
export interface Prop {
  readonly picture: Bitmap;
  /** The colour of the light around it, if it shines. */
  readonly glow?: Color;
}

/** A round mass of leaves at x, y with this radius. */
type Clump = readonly [x: number, y: number, radius: number];

function leaves(picture: Bitmap, clumps: readonly Clump[], ramp: readonly Color[]): Bitmap {
  for (const [x, y, radius] of clumps) {
    picture.ellipse(x, y, radius, radius * 0.9, (u, v) => {
      const dapple = hash(Math.floor((x + u * radius) / 2), Math.floor((y + v * radius) / 2), radius) - 0.5;
      return shade(ramp, 2.3 - u * 0.55 - v * 1.35 + dapple * 0.8);
    });
  }
  return picture;
}

export function bush(ramp: readonly Color[], berries?: Color): Prop {
  const picture = leaves(
    new Bitmap(24, 11),
    [
      [12, 7, 7],
      [5, 9, 5],
      [19, 9, 5],
    ],
    ramp,
  );
  if (berries) picture.text(['......b', '', '..........b', 'b', '......b.......b'], { b: berries }, 5, 3);
  return { picture: picture.outlined(shade(ramp, 0)) };
}

export function tree(ramp: readonly Color[]): Prop {
  const picture = new Bitmap(40, 50)
    .paint(17, 24, 6, 26, (x, y) => shade(wood, y < 11 || x > 3 || hash(x, y >> 2) < 0.2 ? 0 : x < 2 ? 2 : 1))
    .text(['.1......0.', '11......00'], digits(wood), 15, 48);
  leaves(
    picture,
    [
      [20, 10, 11],
      [10, 17, 9],
      [30, 17, 9],
      [20, 20, 10],
      [8, 25, 7],
      [32, 25, 7],
      [20, 28, 7],
    ],
    ramp,
  );
  return { picture: picture.outlined(shade(ramp, 0)) };
}

export function boulder(ramp: readonly Color[]): Prop {
  const facet = (u: number, v: number): Color => shade(ramp, v + u * 0.6 < -0.6 ? 3 : u < 0.35 ? 2 : 1);
  const picture = new Bitmap(14, 7).ellipse(6, 6, 6, 6, facet).ellipse(11, 7, 3, 3, facet);
  return { picture: picture.outlined(shade(ramp, 0)) };
}

export function fence(): Prop {
  const picture = new Bitmap(23, 10);
  for (const y of [2, 6]) picture.paint(0, y, 23, 2, (_, row) => shade(wood, 2 - row));
  for (const x of [1, 10, 19]) picture.paint(x, 0, 3, 10, (column, y) => shade(wood, y === 0 ? 3 : 3 - column));
  return { picture };
}

export function cactus(ramp: readonly Color[], height: number): Prop {
  const picture = new Bitmap(17, height);
  const limb = (left: number, top: number, width: number, length: number): void => {
    picture.paint(left, top, width, length, (x, y) =>
      y === 0 && (x === 0 || x === width - 1) ? undefined : shade(ramp, x === 0 || y === 0 ? 3 : x % 2 ? 2 : 1),
    );
  };
  picture.fill(2, height * 0.55, 5, 3, shade(ramp, 1)).fill(10, height * 0.42, 5, 3, shade(ramp, 1));
  limb(1, height * 0.55 - 6, 3, 8);
  limb(13, height * 0.42 - 5, 3, 7);
  limb(6, 1, 5, height);
  picture.text(['.p.', 'pyp'], { p: 0xff7ac0, y: 0xfff6b8 }, 7, 0);
  return { picture: picture.outlined(shade(ramp, 0)) };
}

/** Draws a crystal that grows from x, y: up for a positive length, down for a negative one. */
export function shard(
  picture: Bitmap,
  x: number,
  y: number,
  length: number,
  lean: number,
  ramp: readonly Color[],
): void {
  const size = Math.abs(length);
  const half = 1.5 + size / 9;
  for (let step = 0; step < size; step++) {
    const reach = Math.min(half, (size - step) * 0.7);
    const middle = x + step * lean;
    for (let column = Math.round(middle - reach); column < middle + reach; column++) {
      const side = (column + 0.5 - middle) / half;
      const tone = (side < -0.3 ? 3 : side < 0.35 ? 2 : 1) - Number(step < size * 0.2);
      picture.set(column, y - step * Math.sign(length), shade(ramp, tone));
    }
  }
}

export function crystals(ramp: readonly Color[], height: number): Prop {
  const picture = new Bitmap(22, height);
  shard(picture, 7, height - 1, height * 0.6, -0.4, ramp);
  shard(picture, 14, height - 1, height * 0.7, 0.35, ramp);
  shard(picture, 11, height - 1, height, -0.05, ramp);
  return { picture: picture.outlined(shade(ramp, 0)), glow: shade(ramp, 2) };
}

export function mushrooms(ramp: readonly Color[]): Prop {
  const rows = [
    '..2332.....',
    '.23w222....',
    '2222w221...',
    '11111111...',
    '...ss...232',
    '...ss..2w21',
    '...ss....s.',
    '...ss....s.',
  ];
  const picture = Bitmap.fromText(rows, digits(ramp, { s: 0xe8dcd0 })).outlined(shade(ramp, 0));
  return { picture, glow: shade(ramp, 2) };
}

/** What is left of a fluted column. */
export function column(ramp: readonly Color[], height: number): Prop {
  const picture = new Bitmap(12, height)
    .paint(2, 0, 8, height, (x, y) => (y < hash(x >> 1, height) * 6 ? undefined : shade(ramp, x % 3 === 2 ? 1 : 2)))
    .paint(0, height - 3, 12, 3, (_, y) => shade(ramp, 3 - y));
  return { picture: picture.outlined(shade(ramp, 0)) };
}

export function lantern(ramp: readonly Color[]): Prop {
  // biome-ignore format: a drawing
  const rows = [
    '...33...',
    '.333222.',
    '33222211',
    '.1fwwf1.',
    '.1ffff1.',
    '.322221.',
    '...21...',
    '...21...',
    '..3221..',
  ];
  const picture = Bitmap.fromText(rows, digits(ramp, { f: 0xffb84a, w: 0xfff6b8 }));
  return { picture: picture.outlined(shade(ramp, 0)), glow: 0xffb84a };
}
