import { Bitmap, type Color, ink, shade } from '../bitmap.js';
import { hash, times, wrap } from '../noise.js';
import { digits, gold, red, steel, wood } from './things.js';

export const ice = [0x3f7fc4, 0x7cc4ee, 0xb5ecff, 0xffffff];
export const clay = [0x6b3a3a, 0xa8604a, 0xd4936a, 0xf3cf9c];
export const lava = [0xa3203a, 0xe8452c, 0xff9530, 0xffe98a];

/** A pixel of a wooden board, `depth` pixels below its top, or undefined where it is cut away. */
export function plankColor(x: number, depth: number, isBottom: boolean): Color {
  const along = wrap(x, 16);
  if (depth === 0 || isBottom) return ink;
  if (along === 15) return shade(wood, 0);
  if (depth === 1) return shade(wood, 3);
  if (depth === 2 && (along === 1 || along === 13)) return shade(wood, 0);
  return shade(wood, wrap(depth, 5) === 4 || hash(x >> 2, depth, 3) < 0.15 ? 1 : 2);
}

/** A pixel of a ladder that is `width` wide. */
export function ladderColor(x: number, y: number, width: number): Color | undefined {
  const inset = Math.min(x, width - 1 - x);
  if (inset < 1) return undefined;
  if (inset === 1) return ink;
  if (inset < 4) return shade(wood, inset === 2 ? 2 : 1);
  return [shade(wood, 3), shade(wood, 1), ink][wrap(y, 6)];
}

/** A 16 px box whose edges and middle can be repeated to any size: see `Pen.panel`. */
function panel(colorAt: (x: number, y: number, inset: number) => Color): Bitmap {
  return new Bitmap(16, 16).paint(0, 0, 16, 16, (x, y) => {
    const across = Math.min(x, 15 - x);
    const down = Math.min(y, 15 - y);
    if (across + down === 0) return undefined;
    return across === 0 || down === 0 ? ink : colorAt(x, y, Math.min(across, down));
  });
}

function block(ramp: readonly Color[], trim: readonly Color[]): Bitmap {
  return panel((x, y, inset) => {
    if (x < 4 || x > 11) return shade(trim, y === 1 ? 3 : y === 14 || x === 14 ? 0 : x === 1 ? 2 : 1.5 + Number(y < 4));
    if (inset === 1) return shade(ramp, y === 1 ? 3 : 0);
    return shade(ramp, y > 3 && y < 12 && wrap(x + y, 4) === 0 ? 1 : y > 12 ? 1 : 2);
  });
}

function saw(turn: number): Bitmap {
  return new Bitmap(18, 18)
    .ellipse(9, 9, 9, 9, (u, v) => {
      const reach = Math.hypot(u, v);
      const tooth = wrap((Math.atan2(v, u) / Math.PI) * 4 - turn, 1);
      if (reach > 0.68 + tooth * 0.36) return undefined;
      if (reach < 0.3) return reach < 0.15 ? ink : 0xf0433f;
      return shade(steel, reach > 0.62 ? 3 : reach < 0.42 ? 0 : u + v < 0 ? 2 : 1);
    })
    .outlined();
}

function lavaTop(phase: number): Bitmap {
  return new Bitmap(16, 8).paint(0, 0, 16, 8, (x, y) => {
    const depth = y - Math.round(1 + Math.sin(((x + phase * 2) * Math.PI) / 8));
    return depth < 0 ? undefined : shade(lava, depth < 1 ? 3 : depth < 3 || (depth === 3 && x % 2 === 0) ? 2 : 1);
  });
}

function lavaBody(): Bitmap {
  return new Bitmap(16, 16)
    .fill(0, 0, 16, 16, shade(lava, 1))
    .text(['.00.', '0000'], digits(lava), 2, 4)
    .text(['000'], digits(lava), 10, 12)
    .text(['2'], digits(lava), 12, 3);
}

function belt(phase: number): Bitmap {
  return new Bitmap(16, 6).paint(0, 0, 16, 6, (x, y) => {
    if (y === 0 || y === 5) return ink;
    const arrow = wrap(x - phase + Math.floor(Math.abs(y - 2.5)), 8) < 3;
    return arrow ? shade(gold, y === 1 ? 3 : 2) : shade(steel, y === 1 ? 1 : 0);
  });
}

function crate(): Bitmap {
  return panel((x, y, inset) => {
    if (inset === 3) return shade(wood, 0);
    if (inset > 3) return shade(wood, wrap(x - y, 4) === 0 ? 1 : 2);
    const corner = Math.min(x, 15 - x) < 3 && Math.min(y, 15 - y) < 3;
    return shade(corner ? steel : wood, y === 1 || x === 1 ? 3 : y === 14 || x === 14 ? 1 : 2);
  });
}

function crumbly(): Bitmap {
  const isCrack = (x: number, y: number) => wrap(x + (y >> 1) * (y & 4 ? 1 : -1), 8) === 6;
  return panel((x, y) => shade(clay, isCrack(x, y) ? 0 : y === 1 ? 3 : y > 12 ? 1 : 2));
}

const button = (ramp: readonly Color[]): Bitmap => panel((_, y) => shade(ramp, y === 1 ? 3 : y > 13 ? 1 : 2));

/** Frames of what is built into a level. */
export const fixtures = {
  solidPlatform: [block(steel, gold)],
  oneWayPlatform: [block(wood, steel)],
  icePlatform: [block(ice, ice)],
  springPlatform: [block(red, steel)],
  crumblingPlatform: [crumbly()],
  crate: [crate()],
  plateBase: [button(steel)],
  /** Released, then pressed. */
  plate: [button(red), button(gold)],
  axle: [Bitmap.fromText(['.32.', '3k11', '2110', '.10.'], digits(gold)).outlined()],
  bolt: [Bitmap.fromText(['32', '10'], digits(gold)).outlined()],
  leftChevron: [Bitmap.fromText(['..w', '.w.', 'w..', '.w.', '..w'], { w: 0xffffff })],
  door: [panel((x, _, inset) => (inset < 3 ? shade(steel, 3 - inset) : shade(wood, x % 4 === 1 ? 1 : 2)))],
  gate: [panel((x, y, inset) => (inset < 3 ? shade(steel, 3 - inset) : wrap(x + y, 8) < 4 ? shade(red, 2) : 0xf2f7ff))],
  ladder: [new Bitmap(16, 18).paint(0, 0, 16, 18, (x, y) => ladderColor(x, y, 16))],
  pathEnd: [Bitmap.fromText(['.32.', '3k11', '2110', '.10.'], digits(steel)).outlined()],
  pathLink: [Bitmap.fromText(['32', '10'], digits(steel))],
  saw: times(3, (frame) => saw(frame / 3)),
  lavaTop: times(8, lavaTop),
  lavaBody: [lavaBody()],
  belt: times(8, belt),
};
