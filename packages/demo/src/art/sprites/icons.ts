import { Bitmap } from '../bitmap.js';
import { frameAt } from '../noise.js';
import { digits, steel, things } from './things.js';

// biome-ignore format: a drawing
const skull = [
  '..333333..',
  '.33333332.',
  '3333333322',
  '33kk33kk22',
  '33kk33kk22',
  '3333k33322',
  '.23333322.',
  '..3k3k32..',
  '..32322...',
];

// biome-ignore format: a drawing
const watch = [
  '...111...',
  '..22222..',
  '.233k332.',
  '2333k3332',
  '2333k3332',
  '2333kkk32',
  '233333332',
  '.2333332.',
  '..22222..',
];

/** Pictures for the HUD and the menus. */
export const icons = {
  coin: frameAt(things.coin, 0),
  gem: frameAt(things.gem, 0),
  key: frameAt(things.key, 0),
  deaths: Bitmap.fromText(skull, digits(steel)).outlined(),
  time: Bitmap.fromText(watch, digits(steel)).outlined(),
};
