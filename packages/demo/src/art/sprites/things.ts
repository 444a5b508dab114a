import { Bitmap, type Color, type Inks, ink, shade } from '../bitmap.js';
import { times } from '../noise.js';

export const gold = [0xa85a24, 0xe8962a, 0xffd23f, 0xfff6b8];
export const wood = [0x54303a, 0x8a5238, 0xbd7c45, 0xe6b26b];
export const steel = [0x45456b, 0x7a80a8, 0xb4bfdc, 0xf2f7ff];
const ruby = [0x8a1f5c, 0xd93a8c, 0xff7ac0, 0xffe0f4];
export const red = [0x7d1d3f, 0xb02543, 0xf0433f, 0xff9078];
const green = [0x1d6b52, 0x27a35e, 0x5fe07a, 0xd6ffb8];

/** Inks that draw the digits 0 to 3 in the colours of a ramp. */
export function digits(ramp: readonly Color[], more: Inks = {}): Inks {
  return { ...Object.fromEntries(ramp.entries()), k: ink, w: 0xffffff, ...more };
}

/** The chaser, facing right. `bob` lifts its body by a pixel. */
function imp(bob: number, feet: string): Bitmap {
  // biome-ignore format: a drawing
  const body = [
    '.3......3.',
    '.23....32.',
    '.22222222.',
    '2232222222',
    '222kk22kk2',
    '122wk22wk2',
    '1222222222',
    '1122kwkwk1',
    '.11111111.',
  ];
  const rows = bob ? [...body, '.k......k.', feet] : ['..........', ...body, feet];
  return Bitmap.fromText(rows, digits(red)).outlined(ink);
}

function coin(radius: number): Bitmap {
  const face = new Bitmap(8, 10).ellipse(4, 5, radius, 5, (u, v) => {
    const rim = u * u + v * v > 0.52;
    return shade(gold, !rim ? 2 : u + v < -0.3 ? 3 : 1);
  });
  if (radius > 2) face.fill(4, 3, 1, 4, shade(gold, 1)).fill(3, 3, 1, 4, shade(gold, 3));
  return face.outlined(0x6b3420);
}

// biome-ignore format: a drawing
const gemRows = [
  '..33222..',
  '.3332221.',
  '333222211',
  '222111100',
  '.2221100.',
  '..22110..',
  '...210...',
  '....1....',
];

function gem(glint: number): Bitmap {
  const stone = Bitmap.fromText(gemRows, digits(ruby));
  return stone
    .paint(0, 0, 9, 8, (x, y) => (stone.has(x, y) && Math.abs(x + y - glint) < 1.5 ? 0xffffff : undefined))
    .outlined(0x4d1240);
}

function pole(height: number): Bitmap {
  return new Bitmap(6, height)
    .paint(2, 3, 2, height - 3, (x) => shade(steel, 3 - x * 2))
    .text(['.32.', '3221', '2211', '.11.'], digits(gold), 1, 0)
    .text(['.2221.', '221110'], digits(steel), 0, height - 2)
    .outlined();
}

/** Cloth in the wind, tied on at its left edge. */
function flag(
  width: number,
  height: number,
  phase: number,
  colorAt: (x: number, y: number, lit: boolean) => Color | undefined,
): Bitmap {
  const cloth = new Bitmap(width, height + 2);
  for (let x = 0; x < width; x++) {
    const angle = x * 0.55 - (phase * Math.PI) / 3;
    const lift = Math.round(Math.sin(angle) * Math.min(1, x / 5));
    cloth.paint(x, 1 + lift, 1, height, (_, y) => colorAt(x, y, Math.cos(angle) > -0.4));
  }
  return cloth.outlined();
}

function pennant(ramp: readonly Color[], phase: number): Bitmap {
  return flag(11, 7, phase, (x, y, lit) => (Math.abs(y - 3) <= 3.6 - x * 0.33 ? shade(ramp, lit ? 2 : 1) : undefined));
}

function chequers(phase: number): Bitmap {
  return flag(18, 12, phase, (x, y, lit) => {
    const white = (Math.floor(x / 3) + Math.floor(y / 3)) % 2 === 0;
    return white ? (lit ? 0xffffff : 0xcfd3ea) : shade(red, lit ? 2 : 1);
  });
}

// biome-ignore format: a drawing
const keyRows = [
  '.332........',
  '32.22.......',
  '3...23333332',
  '22.211112121',
  '.111....1.1.',
];

// biome-ignore format: a drawing
const signRows = [
  '333333333332',
  '322222222221',
  '320002000221',
  '322222222221',
  '320020000021',
  '322222222221',
  '211111111111',
  '.....00.....',
  '.....21.....',
  '.....21.....',
  '.....21.....',
];

// biome-ignore format: a drawing
const beetleRows = [
  '...2222......',
  '.22332221....',
  '.23322k211...',
  '22222222ggggg',
  '22k22221gkwgk',
  '22222k11gwkgw',
  '11111111ggggg',
  '.0000000.ggg.',
];
const beetleInks = digits(red, { g: 0x9a88c8, f: 0x9a88c8 });

function beetle(legs: string, bob: number): Bitmap {
  return new Bitmap(13, 10).text(['.f..f..f.', legs], beetleInks, 0, 8).text(beetleRows, beetleInks, 0, bob).outlined();
}

function target(): Bitmap {
  return new Bitmap(12, 12)
    .ellipse(6, 6, 6, 6, (u, v) => {
      const white = Math.floor(Math.hypot(u, v) * 3) === 1;
      const lit = u + v < 0.5;
      return white ? (lit ? 0xffffff : 0xcfd3ea) : shade(red, lit ? 2 : 1);
    })
    .outlined();
}

/** A glass ball with a sign in it. */
function charm(dark: number, light: number, sign: readonly string[]): Bitmap {
  return new Bitmap(11, 11)
    .ellipse(5.5, 5.5, 5.5, 5.5, (u, v) => (u + v < -0.4 ? light : dark))
    .text(sign, { w: 0xffffff }, 3, 3)
    .outlined();
}

/** Frames of the things that a level holds. */
export const things = {
  coin: [4, 4, 3, 2, 1, 2, 3].map(coin),
  gem: [-9, -9, -9, -9, -9, -9, 2, 5, 8, 11].map(gem),
  pole: [pole(26)],
  tallPole: [pole(42)],
  loweredFlag: [pennant(red, 0)],
  raisedFlag: times(6, (phase) => pennant(green, phase)),
  goalFlag: times(6, chequers),
  key: [Bitmap.fromText(keyRows, digits(gold)).outlined(0x6b3420)],
  lock: [Bitmap.fromText(['.3322.', '32kk21', '32kk21', '222k21', '222k21', '.1111.'], digits(gold)).outlined()],
  sign: [Bitmap.fromText(signRows, digits(wood)).outlined()],
  walker: [beetle('f..f..f..', 0), beetle('.f..f..f.', 1), beetle('..f..f..f', 0), beetle('.f..f..f.', 1)],
  chaser: [imp(0, '.kk....kk.'), imp(1, 'kk......kk'), imp(0, '...kkkk...'), imp(1, 'kk......kk')],
  target: [target()],
  powerup: [charm(0x2f7fe0, 0x7ce4ff, ['..w..', '.www.', 'wwwww', '.www.', '.www.'])],
  refill: [charm(0x2aa058, 0x8ff0a0, ['..w..', '..w..', 'wwwww', '..w..', '..w..'])],
  projectile: [
    Bitmap.fromText(['.232.', '23w32', '3www3', '23w32', '.232.'], digits(gold)).outlined(0xe8602a),
    Bitmap.fromText(['..3..', '.3w3.', '3www3', '.3w3.', '..3..'], digits(gold)).outlined(0xe8962a),
  ],
};
