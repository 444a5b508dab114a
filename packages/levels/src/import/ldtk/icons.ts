import type { Rect } from '@surefoot/controller';
import type { LdtkEntityDefinition } from './schema.js';

/** A stretch of a picture along one axis, and the stretch of the entity's box that it is drawn on. */
type Span = readonly [from: number, length: number, to: number, drawn: number];

/** Past this, a repeated picture is stretched instead. */
const maxRepeats = 64;

function repeated(from: number, length: number, to: number, room: number): Span[] {
  if (length <= 0 || room <= 0) return [];
  if (room / length > maxRepeats) return [[from, length, to, room]];
  return Array.from({ length: Math.ceil(room / length) }, (_, index) => {
    const part = Math.min(length, room - index * length);
    return [from, part, to + index * length, part];
  });
}

function spansOf(mode: string, size: number, room: number, pivot: number, scale: number, borders: number[]): Span[] {
  if (mode === 'Repeat') return repeated(0, size, 0, room);
  if (mode === 'NineSlice') {
    const [low = 0, high = 0] = borders;
    const middle = repeated(low, size - low - high, low, room - low - high);
    return [[0, low, 0, low], ...middle, [size - high, high, room - high, high]];
  }
  const shown = mode === 'Cover' || mode === 'FullSizeCropped' ? Math.min(size, room / scale) : size;
  return [[(size - shown) * pivot, shown, (room - shown * scale) * pivot, shown * scale]];
}

/** The parts of an entity's picture and where each is drawn, by its `tileRenderMode`; undefined if it is stretched. */
export function iconPieces(
  icon: Rect,
  box: Rect,
  pivot: readonly [number, number],
  { tileRenderMode: mode, nineSliceBorders }: LdtkEntityDefinition,
): { part: Rect; drawn: Rect }[] | undefined {
  const scales = [box.width / icon.width, box.height / icon.height];
  if (!mode || mode === 'Stretch' || !scales.every((scale) => scale > 0 && scale < Infinity)) return undefined;
  const scale = mode === 'FitInside' ? Math.min(...scales) : mode === 'Cover' ? Math.max(...scales) : 1;
  const [up = 0, right = 0, down = 0, left = 0] = nineSliceBorders;
  const across = spansOf(mode, icon.width, box.width, pivot[0], scale, [left, right]);
  const downward = spansOf(mode, icon.height, box.height, pivot[1], scale, [up, down]);
  return downward
    .flatMap(([y, height, toY, drawnHeight]) =>
      across.map(([x, width, toX, drawnWidth]) => ({
        part: { x: icon.x + x, y: icon.y + y, width, height },
        drawn: { x: box.x + toX, y: box.y + toY, width: drawnWidth, height: drawnHeight },
      })),
    )
    .filter(({ part }) => part.width > 0 && part.height > 0);
}
