import { type CharacterContext, defineAbility, type Tick } from '../core.js';

/** A stick counts along an axis from sin 22.5°, which gives eight equal sectors. */
const way = (axis: number): number => (axis > 0.38 ? 1 : axis < -0.38 ? -1 : 0);

/** Lifts or lowers a level dash past a corner that it would clip by `cornerCorrection` or less. */
function dodgeCorner(c: CharacterContext, tick: Pick<Tick, 'fits' | 'shift' | 'tuning' | 'tickRate'>): void {
  const reach = Math.ceil(Math.abs(c.vx) / tick.tickRate) + 1;
  let ahead = 1;
  while (ahead <= reach && tick.fits(ahead * c.facing, 0)) ahead++;
  if (ahead > reach) return;
  for (let attempt = 1; attempt <= 2 * tick.tuning.cornerCorrection; attempt++) {
    const dy = attempt % 2 ? -(attempt + 1) / 2 : attempt / 2;
    if (!tick.fits(0, dy) || !tick.fits(ahead * c.facing, dy)) continue;
    tick.shift(0, dy);
    return;
  }
}

/**
 * A short, straight burst in one of eight directions (button and state `dash`, signal `dashed`).
 * Ground, springs and ladders give it back, and a jump from the ground cuts it short with its speed kept.
 */
export const dash = /* @__PURE__ */ defineAbility({
  name: 'dash',
  tuning: {
    dashSpeed: { default: 300, unit: 'px/s', min: 1 },
    dashTime: { default: 0.15, unit: 's', max: 60 },
    dashEndSpeed: { default: 150, unit: 'px/s' },
    dashCooldown: { default: 0.15, unit: 's', max: 60 },
    dashes: { default: 1, max: 100, whole: true },
  },
  buttons: ['dash'],
  memory: { dashesUsed: 0, dashTicks: 0, dashWait: 0, dashBuffer: -1, dashVx: 0, dashVy: 0 },
  signals: { dashed: { direction: { x: 0, y: 0 } } },
  wakesOn: ['dash'],
  count(c, tick) {
    if (c.foothold) c.dashesUsed = 0;
    if (c.dashWait > 0) c.dashWait--;
    c.dashBuffer = tick.pressed('dash') ? tick.ticks(tick.tuning.jumpBufferTime) : Math.max(c.dashBuffer - 1, -1);
  },
  guards: {
    mayDash: (c, tick) =>
      c.dashBuffer >= 0 && c.dashTicks + c.dashWait + c.lockTicks === 0 && c.dashesUsed < tick.tuning.dashes,
    // Stopped dead by a wall or a teleport, or thrown upward by a spring or an impulse.
    dashBroken: (c) => (c.vx === 0 && c.vy === 0) || c.vy < Math.min(c.dashVy, 0),
    dashOver: (c) => c.dashTicks === 0,
  },
  actions: {
    startDash(c, tick) {
      const y = c.grounded ? Math.min(way(c.moveY), 0) : way(c.moveY);
      const x = way(c.moveX) || (y === 0 ? c.facing : 0);
      const speed = tick.tuning.dashSpeed * (x !== 0 && y !== 0 ? Math.SQRT1_2 : 1);
      c.facing = x || c.facing;
      c.vx = c.dashVx = x * speed;
      c.vy = c.dashVy = y * speed;
      c.carryX = 0;
      c.dashBuffer = c.jumpTicks = -1;
      if (y < 0) c.coyote = -1;
      c.dashesUsed++;
      c.dashTicks = Math.max(1, tick.ticks(tick.tuning.dashTime));
      tick.signal('dashed', { direction: { x, y } });
    },
    holdCourse(c, tick) {
      if (c.grounded && c.dashVy > 0) c.dashVy = 0;
      c.vx = c.dashVx;
      c.vy = c.dashVy;
      c.dashTicks--;
      if (c.vy === 0 && !c.grounded) dodgeCorner(c, tick);
    },
    easeOutOfDash(c, { tuning }) {
      const kept = Math.min(1, tuning.dashEndSpeed / tuning.dashSpeed);
      c.vx = c.vx * kept + 0;
      if (c.vy < 0) c.vy = c.vy * kept + 0;
    },
    endDash(c, tick) {
      c.dashTicks = c.dashVx = c.dashVy = 0;
      // One more, because the count of the next tick comes before its decision.
      c.dashWait = tick.ticks(tick.tuning.dashCooldown) + 1;
    },
  },
  states: { dash: { entry: ['startDash'], exit: ['endDash'] } },
  transitions: [
    { from: 'alive', on: 'decide', guard: 'mayDash', to: 'dash' },
    { from: 'dash', on: 'decide', guard: 'mayJump', to: 'jump', actions: ['takeOff'] },
    { from: 'dash', on: 'move', actions: ['holdCourse', 'travel'] },
    { from: 'dash', on: 'always', guard: 'dashBroken', to: 'airborne' },
    { from: 'dash', on: 'always', guard: 'dashOver', to: 'airborne', actions: ['easeOutOfDash'] },
  ],
});
