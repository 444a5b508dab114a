import type { Character, Contacts, Point, Rect } from '@surefoot/controller';

type Direction = Character['gravityDirection'];

/** The world box of a body whose feet are at a point. */
export function bodyAt({ x, y }: Point, gravity: Direction, { width, height }: Character['tuning']): Rect {
  if (gravity === 'down' || gravity === 'up')
    return { x: x - width / 2, y: gravity === 'down' ? y - height : y, width, height };
  return { x: gravity === 'right' ? x - height : x, y: y - width / 2, width: height, height: width };
}

/** For each gravity, the sides of the screen on which a character has its floor, ceiling, left and right. */
const SIDES = {
  down: ['down', 'up', 'left', 'right'],
  up: ['up', 'down', 'left', 'right'],
  left: ['left', 'right', 'up', 'down'],
  right: ['right', 'left', 'up', 'down'],
} as const;

/** The two ends of each side of a body that touches something. */
export function touchingSides(body: Rect, gravity: Direction, { floor, ceiling, left, right }: Contacts): Point[][] {
  const corner = (across: number, down: number): Point => ({
    x: body.x + across * body.width,
    y: body.y + down * body.height,
  });
  const ends = {
    down: [corner(0, 1), corner(1, 1)],
    up: [corner(0, 0), corner(1, 0)],
    left: [corner(0, 0), corner(0, 1)],
    right: [corner(1, 0), corner(1, 1)],
  };
  return [floor, ceiling, left, right].flatMap((touches, i) => (touches ? [ends[SIDES[gravity][i]!]] : []));
}
