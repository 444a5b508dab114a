import type { Point } from '@surefoot/controller';
import { middleOf } from '../../render/view.js';
import { type Thing, type ThingList, thingAt } from '../model/things.js';
import type { Press } from './gesture.js';
import type { Workbench } from './workbench.js';

/** A point of the selected thing that can be dragged. */
export type Handle = Point &
  (
    | { readonly kind: 'edge'; readonly across: number; readonly down: number }
    /** A `stop` is a point of the path. Dragging a `gap` puts a new one in at that index. */
    | { readonly kind: 'stop' | 'gap'; readonly index: number }
  );

function handlesOf(list: ThingList, thing: Thing, reach: number): Handle[] {
  const { x, y, width, height, path = [] } = thing;
  const middles = [thing, ...path].map((stop) => middleOf({ x: stop.x, y: stop.y, width, height }));
  const along = middles.slice(1).flatMap((to, index): Handle[] => {
    const from = middles[index] as Point;
    const gap = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const isClear = Math.abs(gap.x - from.x) > width / 2 + reach || Math.abs(gap.y - from.y) > height / 2 + reach;
    return [{ kind: 'stop', index, ...to }, ...(isClear ? [{ kind: 'gap' as const, index, ...gap }] : [])];
  });
  if (list === 'spawn') return along;
  // They stand off the box, so that even a thin one can still be dragged by its middle.
  const edges = [-1, 0, 1].flatMap((down) =>
    [-1, 0, 1]
      .filter((across) => across !== 0 || down !== 0)
      .map((across): Handle => {
        const at = {
          x: x + width / 2 + across * (width / 2 + reach * 0.7),
          y: y + height / 2 + down * (height / 2 + reach * 0.7),
        };
        return { kind: 'edge', across, down, ...at };
      }),
  );
  return [...along, ...edges];
}

/** There are handles only while the select tool has exactly one thing. */
export function shownHandles({ level, choices }: Workbench, reach: number): Handle[] {
  const [ref, second] = choices.selection;
  const thing = ref && !second && choices.tool === 'select' && thingAt(level.outline, ref);
  return thing ? handlesOf(ref.list, thing, reach) : [];
}

export function handleAt(bench: Workbench, { x, y, reach }: Press): Handle | undefined {
  const distance = (handle: Handle): number => Math.max(Math.abs(handle.x - x), Math.abs(handle.y - y));
  const near = shownHandles(bench, reach).filter((handle) => distance(handle) <= reach);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}

/** The thing with a handle moved. It never gets thinner than `least`, unless it was already. */
export function pulled(thing: Thing, handle: Handle, by: Point, least: number): Thing {
  const { path = [] } = thing;
  if (handle.kind === 'edge') {
    const stretch = (side: number, size: number, amount: number) =>
      Math.max(Math.min(least, size), size + side * amount);
    const [width, height] = [stretch(handle.across, thing.width, by.x), stretch(handle.down, thing.height, by.y)];
    const shift = { x: handle.across < 0 ? thing.width - width : 0, y: handle.down < 0 ? thing.height - height : 0 };
    const move = ({ x, y }: Point): Point => ({ x: x + shift.x, y: y + shift.y });
    return { ...thing, ...move(thing), width, height, ...(thing.path && { path: path.map(move) }) };
  }
  const from = path[handle.index - 1] ?? thing;
  const to = path[handle.index] ?? from;
  const halfway = (start: number, end: number): number => start + Math.round((end - start) / 2 / least) * least;
  const start = handle.kind === 'stop' ? to : { x: halfway(from.x, to.x), y: halfway(from.y, to.y) };
  const stop = { x: start.x + by.x, y: start.y + by.y };
  return { ...thing, path: path.toSpliced(handle.index, handle.kind === 'stop' ? 1 : 0, stop) };
}

export function withoutStop({ path = [], ...thing }: Thing, index: number): Thing {
  return path.length > 1 ? { ...thing, path: path.toSpliced(index, 1) } : thing;
}
