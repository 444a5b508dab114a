import { Bitmap, shade } from '../../art/bitmap.js';
import { frameAt, hash } from '../../art/noise.js';
import { hero } from '../../art/sprites/hero.js';
import { icons } from '../../art/sprites/icons.js';
import { digits, gold, steel, things } from '../../art/sprites/things.js';
import { themeNamed } from '../../art/themes.js';
import { described, element, imageOf } from '../../play/dom.js';
import { withAttributes } from './widgets.js';

// biome-ignore format: a drawing
const star = [
  '....3....',
  '...332...',
  '...322...',
  '333322221',
  '.3222221.',
  '..22221..',
  '..22121..',
  '.221.121.',
  '.21...11.',
];

// biome-ignore format: a drawing
const flag = [
  'w3333....',
  'w3222333.',
  'w2222222.',
  'w1112221.',
  'w...111..',
  'w........',
  'w........',
  'w........',
  'w........',
];

// biome-ignore format: a drawing
const padlock = [
  '..3322..',
  '.3....2.',
  '.2....1.',
  '33333221',
  '322kk221',
  '322kk221',
  '222k2221',
  '11111111',
];

const pictures = {
  ...icons,
  star: Bitmap.fromText(star, digits(gold)).outlined(),
  flag: Bitmap.fromText(flag, digits(themeNamed('meadow').turf, { w: 0xfff8ea })).outlined(),
  padlock: Bitmap.fromText(padlock, digits(steel)).outlined(),
  goat: frameAt(hero.idle, 0),
  leapingGoat: frameAt(hero.jump, 0),
  hurtGoat: frameAt(hero.dead, 0),
  sign: frameAt(things.sign, 0),
};

const drawn = new Map<string, SVGSVGElement>();

/** Sized so that one of its pixels is one of the font's. */
function cached(name: string, alt: string, className: string, paint: () => Bitmap): SVGSVGElement {
  let image = drawn.get(name);
  if (!image) {
    const bitmap = paint();
    image = imageOf(bitmap, '');
    image.style.setProperty('--columns', String(bitmap.width));
    image.style.setProperty('--rows', String(bitmap.height));
    drawn.set(name, image);
  }
  return described(withAttributes(image.cloneNode(true) as SVGSVGElement, { class: className }), alt);
}

/** A small picture. One that is not `earned` is only its shadow. */
export function picture(name: keyof typeof pictures, alt = '', earned = true): SVGSVGElement {
  return cached(name, alt, earned ? 'picture' : 'picture unearned', () => pictures[name]);
}

/** A gem for each that a level has, lit for each that was found. */
export function gemRow(found: readonly boolean[]): HTMLElement {
  const row = element('span', 'gems', ...found.map((it) => picture('gem', '', it)));
  return withAttributes(row, { role: 'img', 'aria-label': `${found.filter(Boolean).length} of ${found.length} gems` });
}

function paintPostcard(themeName: string): Bitmap {
  const theme = themeNamed(themeName);
  const [width, height, ground] = [256, 96, 88];
  const card = new Bitmap(width, height);
  // The layers are drawn closer together than in a level, so that all of them show in a low picture.
  for (const { picture: layer, top, depth } of theme.backdrop())
    card.stamp(layer, -130, Math.round(depth === 0 ? -50 : top * 0.5));
  return card.paint(0, ground, width, height - ground, (x, y) => {
    const turf = 3 + Math.floor(hash(x >> 1) * 3);
    return y < turf ? shade(theme.turf, 3.5 - y * 0.7) : shade(theme.rock, 3 + hash(x >> 2, y >> 1) * 2);
  });
}

/** A view of a world. */
export function postcard(theme: string): SVGSVGElement {
  return cached(`postcard ${theme}`, '', 'picture postcard', () => paintPostcard(theme));
}
