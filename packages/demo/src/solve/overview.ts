import type { Level, Rect } from '@surefoot/controller';
import { Bitmap, type Color, ink, mix } from '../art/bitmap.js';
import { frameOf, missedColor, reachColor } from './marks.js';
import type { Checked } from './messages.js';

const MOST_WIDTH = 1000;
const MOST_HEIGHT = 400;

const pixelColors: Readonly<Record<string, Color>> = { '#': 0x8a82a3, '=': 0xd99a4e, '^': 0xe5484d };
const targetColors: Readonly<Record<string, Color>> = { goal: 0xffffff, checkpoint: 0x6cc6ff, coin: 0xffd23f };

/** The whole level in small: its collision, what is reachable, and each target. */
export function overview(level: Level, { reach, findings }: Checked): Bitmap {
  const { columns, rows, tileSize, origin, cells, shapes } = level;
  const scale = Math.min(MOST_WIDTH / columns, MOST_HEIGHT / rows, 16) / tileSize;
  const picture = new Bitmap(Math.ceil(columns * tileSize * scale), Math.ceil(rows * tileSize * scale));
  const tinted = mix(ink, reachColor, 0.35);
  picture.paint(0, 0, picture.width, picture.height, (u, v) => {
    const [x, y] = [Math.floor(u / scale), Math.floor(v / scale)];
    const shape = shapes[(cells[Math.floor(y / tileSize) * columns + Math.floor(x / tileSize)] ?? 0) - 1];
    const visited = reach.cells[Math.floor(y / reach.cellSize) * reach.columns + Math.floor(x / reach.cellSize)];
    return pixelColors[shape?.pixels[y % tileSize]?.[x % tileSize] ?? '.'] ?? (visited ? tinted : ink);
  });

  const placed = ({ x, y, width, height }: Rect, inset = 0): Rect => ({
    x: Math.round((x - origin.x + width * inset) * scale),
    y: Math.round((y - origin.y + height * inset) * scale),
    width: Math.max(2, Math.round(width * (1 - 2 * inset) * scale)),
    height: Math.max(2, Math.round(height * (1 - 2 * inset) * scale)),
  });
  const fill = ({ x, y, width, height }: Rect, color: Color): void =>
    void picture.paint(x, y, width, height, () => color);
  for (const platform of level.platforms ?? []) fill(placed(platform), 0xb9b2d0);
  for (const finding of findings) {
    fill(placed(finding, 0.2), targetColors[finding.type] ?? 0xc98bff);
    if (!finding.reached) for (const side of frameOf(placed(finding), 2)) fill(side, missedColor);
  }
  return picture;
}

/** Brings the start into the middle of the frame that scrolls a level's overview. */
export function scrollToSpawn(frame: HTMLElement, { spawn, origin, columns, rows, tileSize }: Level): void {
  frame.scrollLeft = (frame.scrollWidth * (spawn.x - origin.x)) / (columns * tileSize) - frame.clientWidth / 2;
  frame.scrollTop = (frame.scrollHeight * (spawn.y - origin.y)) / (rows * tileSize) - frame.clientHeight / 2;
}
