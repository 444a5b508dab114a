import { createRequire } from 'node:module';
import type Bump from 'bump-ts';
import { BODY, type Crowd, startOf, TILE } from './course.js';
import { Pilot, SECONDS, solidRuns } from './pilot.js';

const bump = (createRequire(import.meta.url)('bump-ts') as { default: typeof Bump }).default;

export function bumpCrowd(cells: number[][], count: number): Crowd {
  const world = bump.newWorld(4 * TILE);
  solidRuns(cells, true).forEach(({ x, y, length }, i) =>
    world.add(`wall${i}`, x * TILE, y * TILE, length * TILE, TILE),
  );
  const boxes = Array.from({ length: count }, (_, i) => ({
    x: startOf(i).x - BODY.width / 2,
    y: startOf(i).y - BODY.height,
    pilot: new Pilot(i),
  }));
  // One item stands for each character in turn, so that they do not pay for meeting each other.
  world.add('hero', 0, 0, BODY.width, BODY.height);
  let tick = 0;
  return {
    step() {
      tick++;
      for (const box of boxes) {
        const { pilot } = box;
        pilot.steer(tick);
        const rect = world.getRect('hero');
        if (rect.x !== box.x || rect.y !== box.y) world.update('hero', box.x, box.y);
        const { x, y, collisions } = world.check('hero', box.x + pilot.vx * SECONDS, box.y + pilot.vy * SECONDS);
        box.x = x;
        box.y = y;
        pilot.grounded = false;
        for (const { normal } of collisions) {
          if (normal.x) pilot.vx = 0;
          if (normal.y) pilot.vy = 0;
          if (normal.y < 0) pilot.grounded = true;
        }
      }
    },
    feet: (index) => ({ x: boxes[index]!.x + BODY.width / 2, y: boxes[index]!.y + BODY.height }),
  };
}
