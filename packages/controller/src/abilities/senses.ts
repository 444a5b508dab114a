import { type CharacterContext, type Point, queryBox, type Tick } from '../index.js';

type Senses = Pick<Tick, 'world' | 'tuning' | 'tickRate'>;

export function hazard(tick: Senses, x: number, y: number, width: number, height: number): boolean {
  return queryBox(tick.world, { x, y, width, height }).hazard;
}

export function flow(c: CharacterContext, tick: Senses, tag: string): Point {
  const sum = { x: 0, y: 0 };
  const middle = { x: c.x + c.width / 2 - 0.5, y: c.y + c.height / 2 - 0.5, width: 1, height: 1 };
  for (const { options } of queryBox(tick.world, middle).zones) {
    if (options.tag !== tag || !options.flow) continue;
    sum.x += options.flow.x;
    sum.y += options.flow.y;
  }
  return sum;
}

export function stop(c: CharacterContext): void {
  Object.assign(c, { vx: 0, vy: 0, carryX: 0, remainderX: 0, remainderY: 0, jumpTicks: -1 });
}

export function cancelGravity(c: CharacterContext, { tuning, tickRate }: Senses): void {
  if (c.grounded) return;
  const falling = (tuning.gravity * tuning.fallGravityScale) / tickRate;
  c.vy -= c.vy >= falling ? falling : tuning.gravity / tickRate;
}
