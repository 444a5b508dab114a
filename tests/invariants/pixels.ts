import type { Rect, Shape, World } from '@surefoot/controller';

// Collision the slow and obvious way, from the rows of each shape. It shares no code with the mover.

export const overlap = (a: Rect, b: Rect): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const rectOf = ({ x, y, width, height }: Rect): Rect => ({ x, y, width, height });

/** Whether `test` is true of any cell that a box meets. It gets the box in the cell's own pixels. */
function someCell(world: World, box: Rect, test: (shape: Shape, x: number, y: number) => boolean): boolean {
  const { tileSize: size, bounds } = world;
  const x = box.x - bounds.x;
  const y = box.y - bounds.y;
  const lastRow = Math.min(y + box.height, bounds.height);
  const lastColumn = Math.min(x + box.width, bounds.width);
  for (let row = Math.max(0, Math.floor(y / size)); row * size < lastRow; row++) {
    for (let column = Math.max(0, Math.floor(x / size)); column * size < lastColumn; column++) {
      const shape = world.shapeAt(column, row);
      if (shape && test(shape, x - column * size, y - row * size)) return true;
    }
  }
  return false;
}

function has({ pixels }: Shape, letter: string, x: number, y: number, width: number, height: number): boolean {
  for (let row = Math.max(0, y); row < y + height && row < pixels.length; row++) {
    const found = pixels[row].indexOf(letter, x);
    if (found >= 0 && found < x + width) return true;
  }
  return false;
}

/** Whether a box overlaps a solid tile, a side wall or one of `blocks`. */
export function blocked(world: World, blocks: readonly Rect[], box: Rect, gravity = 'down'): boolean {
  const { bounds } = world;
  const inWall =
    gravity === 'down' || gravity === 'up'
      ? box.x < bounds.x || box.x + box.width > bounds.x + bounds.width
      : box.y < bounds.y || box.y + box.height > bounds.y + bounds.height;
  if (inWall && !world.level.openSides) return true;
  for (const block of blocks) if (overlap(block, box)) return true;
  return someCell(world, box, (shape, x, y) => has(shape, '#', x, y, box.width, box.height));
}

/** Whether a tile that `counts` lies right under the feet. One-way pixels hold only feet that are not in them. */
export function onTile(world: World, body: Rect, counts: (shape: Shape, oneWay: boolean) => boolean): boolean {
  const { width } = body;
  return someCell(
    world,
    { x: body.x, y: body.y + body.height, width, height: 1 },
    (shape, x, y) =>
      (has(shape, '#', x, y, width, 1) && counts(shape, false)) ||
      (has(shape, '=', x, y, width, 1) && !has(shape, '=', x, y - 1, width, 1) && counts(shape, true)),
  );
}

const SQUARE = /^(solid|plank|half|ladder|ladderTop|spikes)(:|$)/;

/** Whether a box meets any cell with a slope or a curve in it. */
export const nearSlope = (world: World, box: Rect): boolean =>
  someCell(world, box, (shape) => !SQUARE.test(shape.name ?? ''));

export const onBox = (box: Rect, body: Rect): boolean =>
  body.y + body.height === box.y && body.x < box.x + box.width && box.x < body.x + body.width;

/** Whether a body could slide from one place to another, straying at most `slack` from the box that holds both. */
export function connected(isBlocked: (box: Rect) => boolean, from: Rect, to: Rect, slack: number): boolean {
  const { width, height } = from;
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  const [top, bottom] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
  const across = { x: left, y: from.y, width: width + right - left, height };
  if (!isBlocked(across) && !isBlocked({ x: to.x, y: top, width, height: height + bottom - top })) return true;

  // Depth first, with the step that leads towards the end tried first.
  const seen = new Set<number>();
  const open = [from.x, from.y];
  while (open.length) {
    const y = open.pop();
    const x = open.pop();
    if (x === to.x && y === to.y) return true;
    const key = (x - left + slack) * 32768 + y - top + slack;
    if (x < left - slack || x > right + slack || y < top - slack || y > bottom + slack || seen.has(key)) continue;
    seen.add(key);
    if (isBlocked({ x, y, width, height })) continue;
    const wayX = to.x > x ? 1 : -1;
    const wayY = to.y > y ? 1 : -1;
    open.push(x - wayX, y, x, y - wayY);
    if (Math.abs(to.x - x) > Math.abs(to.y - y)) open.push(x, y + wayY, x + wayX, y);
    else open.push(x + wayX, y, x, y + wayY);
  }
  return false;
}
