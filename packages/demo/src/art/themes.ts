import { canyonBackdrop } from './backdrops/canyon.js';
import { cavernBackdrop } from './backdrops/cavern.js';
import type { Layer } from './backdrops/layer.js';
import { meadowBackdrop } from './backdrops/meadow.js';
import { ruinsBackdrop } from './backdrops/ruins.js';
import type { Color } from './bitmap.js';
import {
  boulder,
  bush,
  cactus,
  column,
  crystals,
  fence,
  lantern,
  mushrooms,
  type Prop,
  tree,
} from './sprites/scenery.js';

/** The look of a world. Ramps run from dark to light. */
export interface Theme {
  /** Seven colours: the outline, the deep inside, then the stones. */
  readonly rock: readonly Color[];
  /** Four colours for whatever covers the top of the ground. */
  readonly turf: readonly Color[];
  /** Three colours for the walls of the background layer. */
  readonly wall: readonly Color[];
  /** The usual size of one stone, in art pixels. Both must divide 144. */
  readonly stone: { readonly width: number; readonly height: number };
  readonly flowers: readonly Color[];
  readonly dust: Color;
  /** The specks that float in the air. */
  readonly motes: Color;
  readonly tallProps: readonly Prop[];
  readonly lowProps: readonly Prop[];
  readonly backdrop: () => Layer[];
}

const foliage = [0x1f5548, 0x2f7d4f, 0x4aa552, 0x86cc5c];
const sage = [0x3d3a45, 0x4f6b4f, 0x6f9455, 0xaec46a];
const aqua = [0x16386b, 0x2a7fb8, 0x4fd0e8, 0xc4fbff];
const amethyst = [0x35206b, 0x6c3fc0, 0xa870f0, 0xe6c8ff];
const marble = [0x1c2238, 0x46526e, 0x66788e, 0x8fa2b0];
const heather = [0x3a1f48, 0x74346c, 0xb0508a, 0xe88aa8];

export const themes = {
  meadow: {
    rock: [0x2f1e2e, 0x452b36, 0x573539, 0x70443e, 0x915b43, 0xb5794f, 0xd69f68],
    turf: [0x1f5548, 0x35913f, 0x62c23f, 0xb4ec5c],
    wall: [0x3d3348, 0x4b3f50, 0x584a58],
    stone: { width: 9, height: 8 },
    flowers: [0xffffff, 0xffe066, 0xff8fb0],
    dust: 0xfff6e0,
    motes: 0xfffbd0,
    tallProps: [tree(foliage)],
    lowProps: [bush(foliage), bush(foliage, 0xff8fb0), fence(), boulder([0x45456b, 0x7a80a0, 0x9fa8c0, 0xcbd3e0])],
    backdrop: meadowBackdrop,
  },
  canyon: {
    rock: [0x2e1630, 0x47213a, 0x5e293c, 0x823640, 0xad4c42, 0xd66f48, 0xf29c5c],
    turf: [0x6b3038, 0xd18a45, 0xf2bd5c, 0xffe9a0],
    wall: [0x42264c, 0x522f54, 0x61385a],
    stone: { width: 18, height: 6 },
    flowers: [0xff7ac0, 0xfff6cf],
    dust: 0xffe0b0,
    motes: 0xffd9a0,
    tallProps: [cactus(sage, 30), cactus(sage, 21)],
    lowProps: [bush(sage), boulder([0x47213a, 0x823640, 0xad4c42, 0xe08450])],
    backdrop: canyonBackdrop,
  },
  cavern: {
    rock: [0x0a0819, 0x1a1533, 0x262045, 0x383060, 0x4f4682, 0x6d64a8, 0x968fd0],
    turf: [0x0f3548, 0x1a8088, 0x35c4a8, 0xa0ffd8],
    wall: [0x12132e, 0x1a1c3c, 0x222548],
    stone: { width: 12, height: 12 },
    flowers: [0x8ff4ff, 0xe6c8ff],
    dust: 0xc4d0ff,
    motes: 0x8ff4ff,
    tallProps: [crystals(aqua, 20), crystals(amethyst, 24)],
    lowProps: [mushrooms(aqua), mushrooms(amethyst), boulder([0x0a0819, 0x262045, 0x383060, 0x4f4682])],
    backdrop: cavernBackdrop,
  },
  ruins: {
    rock: [0x0f1220, 0x1f2836, 0x2d3a48, 0x445862, 0x667e80, 0x93a89c, 0xcbd6ba],
    turf: [0x4a2a40, 0xa8623c, 0xe0a040, 0xffe08a],
    wall: [0x161c34, 0x1e2642, 0x283250],
    stone: { width: 16, height: 8 },
    flowers: [0xfff6e0, 0xe88aa8],
    dust: 0xe8e4c8,
    motes: 0xffd98a,
    tallProps: [column(marble, 34), column(marble, 22)],
    lowProps: [lantern(marble), bush(heather), lantern(marble), boulder(marble)],
    backdrop: ruinsBackdrop,
  },
} satisfies Record<string, Theme>;

export type ThemeName = keyof typeof themes;

/** The theme of that name, or the meadow for a level that names none or an unknown one. */
export function themeNamed(name: unknown): Theme {
  return typeof name === 'string' && Object.hasOwn(themes, name) ? themes[name as ThemeName] : themes.meadow;
}
