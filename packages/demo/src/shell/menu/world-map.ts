import type { Rect, Shape } from '@surefoot/controller';
import type { Game, Room } from '@surefoot/controller/game';
import { Bitmap, type Color } from '../../art/bitmap.js';
import { middleOf, overlap, widened } from '../../render/view.js';

export const mapColors = {
  ground: 0x54507c,
  air: 0x1c1836,
  here: 0x3a3468,
  plank: 0xbd7c45,
  water: 0x2a6fc0,
  hazard: 0xf0433f,
  checkpoint: 0x5fe07a,
  way: 0xffd23f,
} as const;

/** The fewest cells that a map shows, and the most pixels that it has. */
const least = { width: 96, height: 48 };
const most = { width: 240, height: 120 };

/** The rooms that have been seen at the player's depth, and the part of the world that the picture covers. */
export interface WorldMap {
  readonly picture: Bitmap;
  readonly box: Rect;
}

function boxAround(rooms: readonly Room[], tileSize: number): Rect {
  const span = (at: 'x' | 'y', size: 'width' | 'height'): [number, number] => {
    const start = rooms.reduce((edge, { bounds }) => Math.min(edge, bounds[at]), Infinity);
    const end = rooms.reduce((edge, { bounds }) => Math.max(edge, bounds[at] + bounds[size]), -Infinity);
    const margin = Math.max(3, Math.ceil((least[size] - (end - start) / tileSize) / 2)) * tileSize;
    return [start - margin, end - start + 2 * margin];
  };
  const [[x, width], [y, height]] = [span('x', 'width'), span('y', 'height')];
  return { x, y, width, height };
}

function shapeAt({ level, place }: Room, { x, y }: Rect): Shape | undefined {
  const column = Math.floor((x - place.x - level.origin.x) / level.tileSize);
  const row = Math.floor((y - place.y - level.origin.y) / level.tileSize);
  return level.shapes[(level.cells[row * level.columns + column] ?? 0) - 1];
}

function colorOf(shape: Shape | undefined): Color | undefined {
  const pixels = shape?.pixels.join('') ?? '';
  if (pixels.includes('^')) return mapColors.hazard;
  if (pixels.replaceAll(/[^#]/g, '').length * 2 > pixels.length) return mapColors.ground;
  if (pixels.includes('=')) return mapColors.plank;
  return shape?.tag === 'water' ? mapColors.water : undefined;
}

/** Paints the rooms that have been seen, their checkpoints, and the ways out of them that have not been taken. */
export function paintWorldMap(game: Game): WorldMap {
  const { tileSize } = game.world;
  const seen = game.roomsSeen.filter(({ layer }) => layer === game.room.layer);
  const around = boxAround(seen, tileSize);
  const step = tileSize * Math.ceil(Math.max(around.width / most.width, around.height / most.height) / tileSize);
  const picture = new Bitmap(Math.ceil(around.width / step), Math.ceil(around.height / step));
  const colors = new Map<Shape | undefined, Color | undefined>();
  const colorIn = (room: Room, spot: Rect): Color | undefined => {
    const shape = shapeAt(room, spot);
    if (!colors.has(shape)) colors.set(shape, colorOf(shape));
    return colors.get(shape);
  };
  const isOpen = (room: Room, spot: Rect): boolean => colorIn(room, spot) !== mapColors.ground;
  picture.paint(0, 0, picture.width, picture.height, (x, y) => {
    const spot = { x: around.x + (x + 0.5) * step, y: around.y + (y + 0.5) * step, width: 1, height: 1 };
    const [room] = game.roomsIn(spot);
    if (!room) return undefined;
    if (seen.includes(room)) return colorIn(room, spot) ?? (room === game.room ? mapColors.here : mapColors.air);
    const leadsHere = ({ bounds }: Room): Rect => ({
      ...spot,
      x: Math.max(bounds.x, Math.min(bounds.x + bounds.width - 1, spot.x)),
      y: Math.max(bounds.y, Math.min(bounds.y + bounds.height - 1, spot.y)),
    });
    const isWay = (from: Room): boolean =>
      overlap(widened(from.bounds, 2 * step), spot) && isOpen(from, leadsHere(from));
    return isOpen(room, spot) && seen.some(isWay) ? mapColors.way : undefined;
  });
  for (const { level, place } of seen) {
    for (const flag of level.entities?.filter(({ type }) => type === 'checkpoint') ?? []) {
      const [x, y] = [place.x + middleOf(flag).x - around.x, place.y + flag.y + flag.height - 1 - around.y];
      picture.fill(x / step, y / step - 1, 1, 2, mapColors.checkpoint);
    }
  }
  return { picture, box: { ...around, width: picture.width * step, height: picture.height * step } };
}
