import type { Point, Rect } from '@surefoot/controller';
import { overlap, widened } from '../../render/view.js';
import { areaBetween, boxOfArea, type Cell, cellAt, indexOf } from '../model/grid.js';
import {
  findThings,
  sameRef,
  shifted,
  type Thing,
  topThing,
  withNewThing,
  withoutThings,
  withThings,
} from '../model/things.js';
import type { Gesture, Press } from './gesture.js';
import { handleAt, pulled, withoutStop } from './handles.js';
import { cellsAlong } from './painting.js';
import type { Workbench } from './workbench.js';

/** Changes the selection by how far the pointer has come, in half cells, or with Alt in pixels. */
function dragSelection(
  bench: Workbench,
  press: Press,
  change: (thing: Thing, by: Point, step: number) => Thing,
): Gesture {
  const { level } = bench;
  const start = level.outline;
  return {
    move(to) {
      const step = to.alt ? 1 : start.tileSize / 2;
      const by = { x: Math.round((to.x - press.x) / step) * step, y: Math.round((to.y - press.y) / step) * step };
      level.cancel();
      if (by.x || by.y)
        level.setOutline(withThings(start, bench.choices.selection, (thing) => change(thing, by, step)));
    },
  };
}

function selectByBox(bench: Workbench, press: Press): Gesture {
  const kept = press.shift ? bench.choices.selection : [];
  bench.choose({ selection: kept });
  return {
    move({ x, y }) {
      bench.marquee = {
        x: Math.min(x, press.x),
        y: Math.min(y, press.y),
        width: Math.abs(x - press.x),
        height: Math.abs(y - press.y),
      };
    },
    end() {
      const box = bench.marquee;
      const touched = box ? findThings(bench.level.outline, (thing) => overlap(thing, box)) : [];
      bench.choose({ selection: [...kept, ...touched.filter((ref) => !kept.some((it) => sameRef(it, ref)))] });
    },
  };
}

function startSelecting(bench: Workbench, press: Press): Gesture {
  const handle = handleAt(bench, press);
  if (handle) return dragSelection(bench, press, (thing, by, step) => pulled(thing, handle, by, step));
  const { selection } = bench.choices;
  const ref = topThing(bench.level.outline, press, press.reach);
  if (!ref) return selectByBox(bench, press);
  const others = selection.filter((it) => !sameRef(it, ref));
  const isSelected = others.length < selection.length;
  if (press.shift) bench.choose({ selection: isSelected ? others : [...selection, ref] });
  else if (!isSelected) bench.choose({ selection: [ref] });
  return dragSelection(bench, press, shifted);
}

/** Where the chosen item goes for a cell: an entity stands on it, and a box hangs from its corner. */
export function itemBox(bench: Workbench, cell: Cell): Rect {
  const { list, size } = bench.choices.item;
  const spot = boxOfArea(bench.level.layers[0].grid, areaBetween(cell, cell));
  if (list === 'spawn') return spot;
  const [width, height] = [size[0] * bench.unit, size[1] * bench.unit];
  if (list !== 'entities') return { x: spot.x, y: spot.y, width, height };
  return { x: spot.x + (spot.width - width) / 2, y: spot.y + spot.height - height, width, height };
}

function startPlacing(bench: Workbench, press: Press): Gesture {
  const { level } = bench;
  const { item } = bench.choices;
  const { grid } = level.layers[0];
  const first = cellAt(grid, press);
  const isInside = ({ column, row }: Cell): boolean => indexOf(grid, column, row) >= 0;
  if (!isInside(first)) return {};

  function add(box: Rect): void {
    const thing = item.make(box, bench.unit);
    const twins = findThings(level.outline, ({ type, x, y, width }) => {
      return type === thing.type && width === box.width && overlap(widened({ ...box, x, y }, -1), box);
    });
    const twin = item.list === 'entities' ? twins[0] : undefined;
    const [outline, ref] = twin ? [level.outline, twin] : withNewThing(level.outline, item.list, thing);
    level.setOutline(outline);
    bench.choose({ selection: [ref] });
  }

  function dragged(cell: Cell): Rect {
    const area = areaBetween(first, cell);
    if (item.drag === 'carry' || area.columns * area.rows === 1) return itemBox(bench, cell);
    const box = boxOfArea(grid, area);
    return area.rows === 1 && item.size[1] < 1 ? { ...box, height: item.size[1] * bench.unit } : box;
  }

  let last = first;
  add(itemBox(bench, first));
  return {
    move(to) {
      const cell = cellAt(grid, to);
      if (!isInside(cell) || (cell.column === last.column && cell.row === last.row)) return;
      if (item.drag === 'trail') for (const next of cellsAlong(last, cell).slice(1)) add(itemBox(bench, next));
      else {
        level.cancel();
        add(dragged(cell));
      }
      last = cell;
    },
    // A box is usually adjusted next, by its handles.
    end: () => bench.choose(item.drag === 'size' ? { tool: 'select' } : {}),
  };
}

/** Starts the tool that places or selects. The right button removes a thing, or a point of its path. */
export function startOnThings(bench: Workbench, press: Press): Gesture {
  if (!press.secondary)
    return bench.choices.tool === 'place' ? startPlacing(bench, press) : startSelecting(bench, press);
  const { outline } = bench.level;
  const handle = handleAt(bench, press);
  const ref = topThing(outline, press, 0);
  if (handle?.kind === 'stop')
    bench.edit(withThings(outline, bench.choices.selection, (it) => withoutStop(it, handle.index)));
  else if (ref) bench.edit(withoutThings(outline, [ref]), []);
  return {};
}
