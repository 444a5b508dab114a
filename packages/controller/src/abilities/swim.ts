import { type CharacterContext, defineAbility, type Rect, type Tick } from '../core.js';

type Senses = Pick<Tick, 'tagged' | 'tuning'>;

/** The part of a floating body that is above the surface. */
const AFLOAT = 0.36;
/** The speed towards the floating height, in px/s for each pixel still to go. */
const SETTLING = 12;

/** The water that one row of the world has at the middle of the body's width. */
function waterAt(c: CharacterContext, tick: Senses, row: number): Rect | undefined {
  return tick.tagged('water', c.x + ((c.width - 1) >> 1), row, 2 - (c.width & 1), 1);
}

const waist = (c: CharacterContext): number => c.y + (c.height >> 1);

/** The first row of the water that the waist is in. It looks no further than a body's height over the head. */
function surface(c: CharacterContext, tick: Senses): number {
  let top = waist(c) + 1;
  for (let water; top > c.y - c.height && (water = waterAt(c, tick, top - 1)); ) top = water.y;
  return top;
}

/** Drag takes a part of the difference on each tick, and the last of it at once, so that the speed comes to rest. */
const dragged = (speed: number, target: number, part: number): number =>
  Math.abs(target - speed) < 1 ? target : speed + (target - speed) * part;

/**
 * Swims in cells and zones tagged `'water'` (state `swim`), and drifts with a zone's `flow`. Left alone it floats up.
 * At the surface, jump leaps out, as `jumped` with the kind `'water'`. Below it, jump swims up.
 */
export const swim = /* @__PURE__ */ defineAbility({
  name: 'swim',
  tuning: {
    swimSpeed: { default: 80, unit: 'px/s' },
    floatSpeed: { default: 36, unit: 'px/s', min: -1000 },
    waterDrag: { default: 6, unit: '1/s', min: 0.1, max: 1000 },
    splashScale: { default: 0.55, unit: '×', max: 1 },
    swimJumpScale: { default: 0.85, unit: '×', max: 100 },
  },
  signals: { splashed: { speed: 0, position: { x: 0, y: 0 } } },
  wakesOn: ['tag'],
  guards: {
    inWater(c, tick) {
      if (!waterAt(c, tick, waist(c))) return false;
      // Crouching in a puddle is not swimming, and neither is the start of a leap out.
      if (c.grounded)
        return waterAt(c, tick, c.y + c.height - ((Math.max(c.height, tick.tuning.height) + 1) >> 1)) !== undefined;
      return c.vy >= 0 || waterAt(c, tick, c.y) !== undefined;
    },
    outOfWater: (c, tick) => !waterAt(c, tick, waist(c)),
    mayLeapOut: (c, tick) => c.buffer >= 0 && !waterAt(c, tick, c.y),
  },
  actions: {
    plunge(c, tick) {
      const top = surface(c, tick);
      if (top > c.y - c.height)
        tick.signal('splashed', { speed: Math.max(0, c.vy), position: { x: c.x + c.width / 2, y: top } });
      if (c.vy > 0) c.vy *= tick.tuning.splashScale;
      c.vx += c.carryX;
      c.carryX = 0;
      c.jumpTicks = -1;
    },
    stroke(c, tick) {
      const { swimSpeed, floatSpeed, waterDrag } = tick.tuning;
      const current = tick.flow('water');
      const part = Math.min(1, waterDrag / tick.tickRate);
      const down = c.moveY === 0 && tick.held('jump') ? -1 : c.moveY;
      const speed = swimSpeed / Math.max(1, Math.sqrt(c.moveX * c.moveX + down * down));
      tick.cancelGravity();
      if (c.moveX !== 0) c.facing = c.moveX < 0 ? -1 : 1;
      c.vx = dragged(c.vx, c.moveX * speed + current.x, part);

      // Only a body that was thrown goes up through the surface.
      const thrown = c.vy < Math.min(0, current.y) - Math.max(swimSpeed, floatSpeed);
      c.vy = dragged(c.vy, down * speed - (1 - Math.abs(down)) * floatSpeed + current.y, part);
      const depth = c.y + Math.floor(c.height * AFLOAT) - surface(c, tick);
      if (!thrown) c.vy = Math.max(c.vy, -depth * Math.min(SETTLING, tick.tickRate));
      if (c.vy < 0 && !tick.fits(0, -1)) c.vy = 0;
      c.passPlanks = down > 0.5;
      c.coyote = -1;
      c.foothold = true;
    },
    leaveWater(c) {
      c.passPlanks = false;
    },
    leapOut(c, tick) {
      tick.jump(tick.tuning.jumpSpeed * tick.tuning.swimJumpScale, 'water');
      // Always the whole leap, so that a tap clears the bank too.
      c.jumpTicks = -1;
    },
  },
  states: { swim: { entry: ['plunge'], exit: ['leaveWater'] } },
  transitions: [
    // Before every kind of jump, so that none is spent on the way in.
    { from: ['grounded', 'airborne'], on: 'decide', guard: 'inWater', to: 'swim', priority: 1 },
    { from: 'swim', on: 'decide', guard: 'mayLeapOut', to: 'jump', actions: ['leapOut'] },
    { from: 'swim', on: 'move', actions: ['stroke', 'travel'] },
    { from: 'swim', on: 'always', guard: 'outOfWater', to: 'airborne' },
  ],
});
