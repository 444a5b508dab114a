import type { Rect, Shape } from '@surefoot/controller';
import { frameAt, hash, pick, wrap } from '../art/noise.js';
import { fixtures } from '../art/sprites/fixtures.js';
import { particles } from '../art/sprites/particles.js';
import type { Prop } from '../art/sprites/scenery.js';
import type { Theme } from '../art/themes.js';
import type { SeenCells } from './level-cells.js';
import { centred, type Pen } from './pen.js';
import { eachCell, widened } from './view.js';

function isFlatGround(shape: Shape | null): boolean {
  return shape !== null && !shape.surface && !/[^#]/.test(shape.pixels[0] ?? '.');
}

/** What stands at the foot of a cell: what the background layer asks for, or whatever grows wild where there is room. */
function propAt(cells: SeenCells, theme: Theme, column: number, row: number): Prop | undefined {
  const asked = cells.backgroundAt(column, row);
  const chance = hash(column, row, 11);
  if (asked === 'T' || asked === 'b') return pick(asked === 'T' ? theme.tallProps : theme.lowProps, chance);
  if (asked !== '.' || wrap(column, 3) !== 0 || hash(column, row, 12) > 0.6) return undefined;
  const isClear = (height: number): boolean =>
    [column - 1, column, column + 1].every((x) => cells.isVacant(x, row - height));
  const supported = [column - 1, column, column + 1].every((x) => isFlatGround(cells.shapeAt(x, row + 1)));
  if (!supported || !isClear(0) || !isClear(1)) return undefined;
  const tall = hash(column, row, 13) < 0.4 && [2, 3].every(isClear);
  return pick(tall ? theme.tallProps : theme.lowProps, chance);
}

/** Draws a conveyor's belt along the top of a box. Its arrows move at the conveyor's speed. */
export function drawBelt(pen: Pen, top: Omit<Rect, 'height'>, speed: number, seconds: number): void {
  const picture = frameAt(fixtures.belt, (seconds * speed) / pen.view.grain);
  pen.tile(picture, { ...top, height: picture.height * pen.view.grain });
}

/** Draws the plants, rocks and belts that belong to the cells in view. */
export function drawScenery(pen: Pen, cells: SeenCells, theme: Theme, seconds: number): void {
  const { tileSize, origin } = cells;
  const { grain } = pen.view;
  eachCell(widened(pen.view, 52 * grain), origin, tileSize, (column, row) => {
    const [x, y] = [origin.x + column * tileSize, origin.y + row * tileSize];
    const shape = cells.shapeAt(column, row);
    if (shape?.surface?.conveyor) {
      const sunk = shape.pixels.findIndex((line) => /[#=]/.test(line));
      drawBelt(pen, { x, y: y + sunk, width: tileSize }, shape.surface.conveyor, seconds);
    }
    const prop = shape ? undefined : propAt(cells, theme, column, row);
    if (!prop) return;
    const foot = { x: x + Math.round(tileSize / grain / 2) * grain, y: y + tileSize + grain };
    if (prop.glow !== undefined) {
      const heart = { x: foot.x, y: foot.y - Math.round(prop.picture.height / 2) * grain };
      pen.sprite(frameAt(particles.glow, 0), heart, { anchor: centred, tint: prop.glow, opacity: 0.6 });
    }
    pen.sprite(prop.picture, foot);
  });
}

/** Draws specks that drift in the air. */
export function drawMotes(pen: Pen, theme: Theme, seconds: number): void {
  const { view } = pen;
  for (let mote = 0; mote < 14; mote++) {
    const sway = Math.sin(seconds * 0.8 + mote) * 6;
    const x = hash(mote, 1) * view.width - seconds * (3 + hash(mote, 3) * 6) * view.grain;
    const y = hash(mote, 2) * view.height + (sway - seconds * 2) * view.grain;
    const at = { x: view.x + wrap(x - view.x, view.width), y: view.y + wrap(y - view.y, view.height) };
    pen.sprite(frameAt(particles.dot, 0), at, {
      tint: theme.motes,
      opacity: 0.45 + 0.4 * Math.sin(seconds * 2 + mote * 2),
    });
  }
}

/** Dims what lies beside and below a level that is smaller than the view. */
export function dimOutside(pen: Pen, bounds: Rect): void {
  const { x, y, width, height } = pen.view;
  const [right, bottom] = [bounds.x + bounds.width, bounds.y + bounds.height];
  const outside = [
    { x, y, width: bounds.x - x, height },
    { x: right, y, width: x + width - right, height },
    { x: bounds.x, y: bottom, width: bounds.width, height: y + height - bottom },
  ];
  for (const box of outside) pen.fill(box, 0x14101f, 0.6);
}
