// These stand in for loaded images.
import type Phaser from 'phaser';

type Painter = (x: number, y: number) => string | undefined;

const inks: Record<string, string> = {
  y: '#ffc833',
  s: '#ffe0bd',
  k: '#14172b',
  r: '#ef5f5f',
  b: '#6f8fe0',
  w: '#f2f2f2',
};
const head = ['...yyyy...', '..yyyyyy..', '.yyyyyyyyy', '..ssksks..', '..ssksks..', '..ssssss..', '.rrrrrrr..'];
/** Two frames of standing, four of running, a jump and a fall. */
const bodies = [
  ['r.yyyyyy..', '..yyyyyy..', '.syyyyyys.', '..bbbbbb..', '..bb..bb..', '..bb..bb..', '..www.www.'],
  ['r.yyyyyy..', '.syyyyyys.', '..bbbbbb..', '..bb..bb..', '..bb..bb..', '..www.www.'],
  ['r.yyyyyys.', '.syyyyyy..', '..yyyyyy..', '..bbbbbbb.', 'wbbb...bbw', 'w.......ww', '..........'],
  ['r.yyyyyy..', '..yysyyy..', '..yyyyyy..', '..bbbbbb..', '.wwbbbb...', '....bb....', '....www...'],
  ['r.yyyyyy..', '..yyyyyys.', '.syyyyyy..', '..bbbbbb..', '.bbb..bbb.', 'wb.....bww', 'w.........'],
  ['r.yyyyyy..', '..yyysyy..', '..yyyyyy..', '..bbbbbb..', '...bbbbww.', '...bb.....', '...www....'],
  ['..yyyyyys.', 'rsyyyyyy..', 'r.yyyyyy..', '..bbbbbbb.', '..bb...bb.', '.bb....www', '.ww.......'],
  ['s.yyyyyy.s', '.yyyyyyyy.', '..yyyyyy..', '..bbbbbb..', '.bb....bb.', '.bb....bb.', '.ww....ww.'],
];

const hero: Painter = (x, y) => {
  const rows = [...head, ...bodies[x >> 4]!];
  return inks[rows[y - 16 + rows.length]?.[(x % 16) - 3] ?? ''];
};

const plank: Painter = (x, y) => (y > 4 ? undefined : y === 4 || x % 8 === 7 ? '#8a5a36' : '#c98f5a');

const tiles: Painter = (across, y) => {
  const [tile, x] = [across >> 4, across % 16];
  if (tile === 2) return plank(x, y);
  const depth = y - [0, -16, 0, 15 - x, x][tile]!;
  if (depth < 0) return undefined;
  if (depth < 3 + Number(x % 4 < 2)) return depth < 1 ? '#8fe0a0' : '#4f9d7e';
  return (x * 7 + y * y * 3) % 23 === 0 ? '#7a6078' : '#54425e';
};

const hills: Painter = (x, y) => {
  if (y > 88 + 9 * Math.sin(x / 23) + 5 * Math.sin(x / 9)) return '#394178';
  if (y > 62 + 16 * Math.sin(x / 41 + 2) + 4 * Math.sin(x / 13)) return '#2d335f';
  return (x * x * 31 + y * y * 17 + x * y) % 701 === 3 ? '#b4bad8' : undefined;
};

export function paintTextures(textures: Phaser.Textures.TextureManager): void {
  function paint(key: string, width: number, height: number, inkAt: Painter): Phaser.Textures.CanvasTexture {
    const texture = textures.createCanvas(key, width, height)!;
    for (let at = 0; at < width * height; at++) {
      const [x, y] = [at % width, Math.floor(at / width)];
      texture.context.fillStyle = inkAt(x, y) ?? 'transparent';
      texture.context.fillRect(x, y, 1, 1);
    }
    return texture.refresh();
  }
  paint('tiles', 80, 16, tiles);
  paint('lift', 24, 5, plank);
  paint('hills', 420, 144, hills);
  const sheet = paint('hero', 16 * bodies.length, 16, hero);
  bodies.forEach((_, frame) => sheet.add(frame, 0, 16 * frame, 0, 16, 16));
}
