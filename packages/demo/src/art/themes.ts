import { canyonBackdrop } from './backdrops/canyon.js';
import { cavernBackdrop } from './backdrops/cavern.js';
import type { Layer } from './backdrops/layer.js';
import { meadowBackdrop } from './backdrops/meadow.js';
import type { Color } from './bitmap.js';
import { boulder, bush, cactus, crystals, fence, mushrooms, type Prop, tree } from './sprites/scenery.js';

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
} satisfies Record<string, Theme>;

export type ThemeName = keyof typeof themes;

/** The theme of that name, or the meadow for a level that names none or an unknown one. */
export function themeNamed(name: unknown): Theme {
  return typeof name === 'string' && Object.hasOwn(themes, name) ? themes[name as ThemeName] : themes.meadow;
}
