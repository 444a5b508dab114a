import type { Point, Rect } from '@surefoot/controller';
import { entityLooks } from '../../render/entities.js';
import { middleOf, overlap, widened } from '../../render/view.js';
import { areaUnder, boxOfArea, cellAt, clipped, eachIn, indexOf, valueAt } from '../model/grid.js';
import { decorCharacter } from '../model/sheet.js';
import { findThings, type Thing, type ThingList, thingAt, topThing } from '../model/things.js';
import { tileOf } from '../tools/brush.js';
import { shownHandles } from '../tools/handles.js';
import { itemBox } from '../tools/thing-gestures.js';
import type { Workbench } from '../tools/workbench.js';
import type { Pencil } from './pencil.js';
import { itemSwatch, maskOf, type Swatches } from './swatches.js';

const [gold, sky, white] = ['#ffd23f', '#9cecff', '#fff8ea'];
const one = { columns: 1, rows: 1 };

/** Dims all that is outside the level. */
export function drawSurround(pencil: Pencil, bounds: Rect): void {
  const { x, y, width, height } = widened(pencil.view, 8 / pencil.view.scale);
  const [right, bottom] = [bounds.x + bounds.width, bounds.y + bounds.height];
  const outside = [
    { x, y, width: bounds.x - x, height },
    { x: right, y, width: x + width - right, height },
    { x: bounds.x, y, width: bounds.width, height: bounds.y - y },
    { x: bounds.x, y: bottom, width: bounds.width, height: y + height - bottom },
  ];
  for (const box of outside) if (box.width > 0 && box.height > 0) pencil.fill(box, '#14101f');
  pencil.frame(bounds, '#6b6190');
}

/** The grid, the collision, and whatever of the layer in hand would otherwise not be seen. */
export function drawCells(pencil: Pencil, { level, layer, choices }: Workbench, swatches: Swatches): void {
  const { view, ratio } = pencil;
  const { grid } = level.layers[0];
  if (choices.showsCollision) {
    pencil.fill(level.bounds, '#14101f70');
    eachIn(clipped(grid, areaUnder(grid, view)), (column, row) => {
      const shape = level.shapeAt(column, row);
      if (shape) pencil.image(maskOf(shape), boxOfArea(grid, { column, row, ...one }), 0.7);
    });
  }
  const area = clipped(layer.grid, areaUnder(layer.grid, view));
  const isLegible = layer.grid.cellWidth * view.scale >= 12 * ratio;
  const foreground = level.layers[2];
  eachIn(clipped(grid, areaUnder(grid, view)), (column, row) => {
    const box = (): Rect => boxOfArea(grid, { column, row, ...one });
    if (valueAt(foreground.grid, column, row) && !choices.hiddenLayers.has(2)) pencil.fill(box(), '#c79bff50');
    const value = layer.kind === 'decor' && isLegible ? valueAt(layer.grid, column, row) : 0;
    const isUnseen =
      value > 0 && (layer !== level.layers[1] || !swatches.of('decor', value) || level.shapeAt(column, row));
    if (isUnseen) pencil.text(decorCharacter(value), middleOf(box()), white);
  });
  if (!choices.showsGrid || !isLegible) return;
  const box = boxOfArea(layer.grid, area);
  const hair = 1 / view.scale;
  for (let column = 0; column < area.columns; column++) {
    pencil.fill({ ...box, x: box.x + column * layer.grid.cellWidth, width: hair }, '#7a749a38');
  }
  for (let row = 0; row < area.rows; row++)
    pencil.fill({ ...box, y: box.y + row * layer.grid.cellHeight, height: hair }, '#7a749a38');
}

/** The words on a thing that the game does not draw, or whose picture does not tell it apart. */
function captionOf(list: ThingList, thing: Thing): string | undefined {
  const { type = '', name, tag, hazard, gravityScale, gravityDirection, flow, properties } = thing;
  if (type === 'powerup' && typeof properties?.ability === 'string') return properties.ability;
  if (list === 'entities') return type === 'sign' || Object.hasOwn(entityLooks, type) ? undefined : name || type;
  if (list !== 'zones' || hazard) return undefined;
  if (flow) return `${tag === 'water' ? 'current' : (tag ?? 'flow')} ${flow.x}, ${flow.y}`;
  if (gravityDirection) return `gravity ${gravityDirection}`;
  return gravityScale === undefined ? (name ?? tag ?? 'trigger') : `gravity × ${gravityScale}`;
}

/** Outlines of what the game leaves unseen, and the selection with its path and handles. `reach` is as in `Press`. */
export function drawThings(pencil: Pencil, bench: Workbench, isNear: boolean, reach: number): void {
  const { outline } = bench.level;
  for (const { list, thing } of findThings(outline, (it) => overlap(it, pencil.view))) {
    const caption = captionOf(list, thing);
    if (!isNear) pencil.fill(widened(thing, pencil.ratio / pencil.view.scale), list === 'zones' ? '#9cecff50' : gold);
    else if (caption !== undefined || bench.choices.showsCollision)
      pencil.frame(thing, thing.hazard ? '#ff4d5e' : sky, true);
    if (isNear && caption)
      pencil.text(caption.slice(0, 32), { x: thing.x + thing.width / 2, y: thing.y - 2 * reach }, sky);
  }
  for (const ref of bench.choices.selection) {
    const thing = thingAt(outline, ref);
    if (!thing) continue;
    const stops = (thing.path ?? []).map(({ x, y }) => ({ x, y, width: thing.width, height: thing.height }));
    if (stops.length > 0) pencil.line([thing, ...stops, ...(thing.loop ? [thing] : [])].map(middleOf), sky);
    for (const stop of stops) pencil.frame(stop, sky, true);
    pencil.frame(thing, gold);
  }
  for (const handle of shownHandles(bench, reach)) {
    if (handle.kind === 'edge') pencil.knob(handle, 2.5, gold, false);
    else pencil.knob(handle, handle.kind === 'stop' ? 7 : 5, handle.kind === 'stop' ? sky : white, true);
    if (handle.kind !== 'edge')
      pencil.text(handle.kind === 'stop' ? String(handle.index + 1) : '+', handle, '#14101f', '#0000');
  }
}

function drawBrush(pencil: Pencil, { layer, brush, choices }: Workbench, swatches: Swatches, pointer: Point): void {
  const first = cellAt(layer.grid, pointer);
  if (indexOf(layer.grid, first.column, first.row) < 0) return;
  const paints = choices.tool !== 'erase' && choices.tool !== 'pick';
  const area = { ...first, ...(paints ? { columns: brush.columns, rows: brush.rows } : one) };
  if (paints) {
    eachIn(clipped(layer.grid, area), (column, row) => {
      const picture = swatches.of(layer.kind, tileOf(brush, column - first.column, row - first.row));
      if (picture) pencil.image(picture, boxOfArea(layer.grid, { column, row, ...one }), 0.75);
    });
  }
  pencil.frame(boxOfArea(layer.grid, area), choices.tool === 'erase' ? '#ff4d5e' : white);
}

/** What a press would do here, or what the drag so far will do. */
export function drawCursor(pencil: Pencil, bench: Workbench, swatches: Swatches, reach: number): void {
  const { pointer, marquee, level, choices } = bench;
  if (marquee) {
    pencil.fill(marquee, '#ffd23f40');
    pencil.frame(marquee, gold, true);
    const { cellWidth, cellHeight } = bench.layer.grid;
    if (choices.tool !== 'select')
      pencil.text(`${marquee.width / cellWidth} × ${marquee.height / cellHeight}`, middleOf(marquee), white);
  } else if (pointer && choices.tool === 'select') {
    const ref = topThing(level.outline, pointer, reach);
    const thing = ref && thingAt(level.outline, ref);
    if (thing) pencil.frame(thing, white, true);
  } else if (pointer && choices.tool === 'place') {
    const box = itemBox(bench, cellAt(level.layers[0].grid, pointer));
    const picture = itemSwatch(choices.item);
    const [width, height] = [picture.width * pencil.view.grain, picture.height * pencil.view.grain];
    const middle = middleOf(box);
    pencil.image(picture, { x: middle.x - width / 2, y: middle.y - height / 2, width, height }, 0.75);
    pencil.frame(box, white, true);
  } else if (pointer && choices.tool !== 'watch') drawBrush(pencil, bench, swatches, pointer);
}
