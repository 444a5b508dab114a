import { type CharacterContext, defineAbility, type Tick } from '../core.js';

type Senses = Pick<Tick<{ readonly wallClimbReach: number }>, 'solid' | 'fits' | 'bounds' | 'tuning'>;

const way = (axis: number): number => (axis > 0.5 ? 1 : axis < -0.5 ? -1 : 0);

/** The column of pixels so far in front of the body. */
const ahead = (c: CharacterContext, gap = 0): number => (c.facing > 0 ? c.x + c.width + gap : c.x - 1 - gap);

/** Pixels to an upright wall in front, or -1 if none is within reach. Slopes and the map's edges are no walls. */
function gapToWall(c: CharacterContext, tick: Senses): number {
  const { bounds } = tick;
  const third = Math.floor(c.height / 3);
  for (let gap = 0; gap <= tick.tuning.wallClimbReach; gap++) {
    const x = ahead(c, gap);
    if (x === bounds.x - 1 || x === bounds.x + bounds.width) break;
    if (!tick.solid(x, c.y, 1, c.height)) continue;
    return tick.solid(x, c.y + third, 1, 1) && tick.solid(x, c.y + c.height - 1 - third, 1, 1) ? gap : -1;
  }
  return -1;
}

/** Pixels up to where the feet clear the wall's top, or 0 if this tick's climb does not get there. */
function toTop(c: CharacterContext, tick: Senses, stride: number): number {
  for (let up = 1; up <= stride && tick.fits(0, -up); up++) if (tick.fits(c.facing, -up)) return up;
  return 0;
}

/**
 * Clings to the wall in front while the button `grab` is held (state `wallClimb`), and climbs it with up and down,
 * until its stamina is spent: then it signals `tired`. Ground, springs, ladders, ledges and water give that back.
 * Jump hops up the wall, or away from it, as `jumped` with the kind `'climb'`.
 */
export const wallClimb = /* @__PURE__ */ defineAbility({
  name: 'wallClimb',
  tuning: {
    wallClimbSpeed: { default: 60, unit: 'px/s' },
    wallClimbReach: { default: 2, unit: 'px', max: 256, whole: true },
    stamina: { default: 2.5, unit: 's', max: 3600 },
    clingCost: { default: 0.5, unit: '×', max: 100 },
    climbJumpCost: { default: 0.75, unit: 's', max: 3600 },
    climbJumpScale: { default: 0.85, unit: '×', max: 100 },
  },
  buttons: ['grab'],
  // In ticks of climbing.
  memory: { staminaUsed: 0 },
  signals: { tired: {} },
  wakesOn: ['grab'],
  count(c) {
    if (c.foothold) c.staminaUsed = 0;
  },
  guards: {
    mayGripWall: (c, tick) =>
      tick.held('grab') &&
      // A jump keeps its rise, and on the ground it takes up as well.
      (c.grounded ? way(c.moveY) < 0 && tick.fits(0, -1) : c.vy >= -tick.tuning.wallClimbSpeed) &&
      c.staminaUsed < tick.ticks(tick.tuning.stamina) &&
      gapToWall(c, tick) >= 0,
    jumpsOffWall: (c) => c.buffer >= 0,
    outOfStamina: (c, tick) => c.staminaUsed >= tick.ticks(tick.tuning.stamina),
    lostGrip(c, tick) {
      const third = Math.floor(c.height / 3);
      if (!tick.held('grab') || c.vx !== 0 || c.vy < -tick.tuning.wallClimbSpeed) return true;
      return (c.grounded && way(c.moveY) >= 0) || !tick.solid(ahead(c), c.y + third, 1, c.height - third);
    },
  },
  actions: {
    holdWall: (c, tick) => tick.attach(tick.platformIn(ahead(c), c.y, 1, c.height)),
    leaveWall: (_, tick) => tick.attach(0),
    takeWall(c, tick) {
      tick.shift(gapToWall(c, tick) * c.facing, 0);
      tick.stop();
    },
    climbWall(c, tick) {
      const { wallClimbSpeed, clingCost } = tick.tuning;
      const down = way(c.moveY);
      c.vy = down < 0 && !tick.fits(0, -1) ? 0 : down * wallClimbSpeed;
      c.coyote = -1;
      c.staminaUsed += c.vy < 0 ? 1 : clingCost;
      const up = down < 0 ? toTop(c, tick, Math.ceil(wallClimbSpeed / tick.tickRate)) : 0;
      if (up === 0) return;
      c.vy = 0;
      if (tick.hazard(c.x + c.facing * c.width, c.y - up, c.width, c.height)) return;
      // A small hop over the top. Steering does not wear `carryX` down, so it gets there with no help.
      tick.shift(0, -up);
      c.vy = -1.75 * wallClimbSpeed;
      c.carryX = 0.7 * wallClimbSpeed * c.facing;
    },
    jumpOffWall(c, tick) {
      const { jumpSpeed, runSpeed, climbJumpScale, climbJumpCost } = tick.tuning;
      if (c.moveX * c.facing < 0) c.vx = c.moveX * runSpeed;
      else c.staminaUsed += tick.ticks(climbJumpCost);
      tick.jump(jumpSpeed * climbJumpScale, 'climb');
    },
    tire: (_, tick) => tick.signal('tired', {}),
  },
  states: { wallClimb: { entry: ['takeWall', 'holdWall'], exit: ['leaveWall'] } },
  transitions: [
    // After every kind of jump, a ladder and a ledge, which cost no stamina.
    { from: ['grounded', 'airborne', 'swim?'], on: 'decide', guard: 'mayGripWall', to: 'wallClimb', priority: -4 },
    { from: 'wallClimb', on: 'decide', guard: 'jumpsOffWall', to: 'jump', actions: ['jumpOffWall'] },
    { from: 'wallClimb', on: 'move', actions: ['holdWall', 'climbWall', 'travel'] },
    { from: 'wallClimb', on: 'always', guard: 'lostGrip', to: 'airborne' },
    { from: 'wallClimb', on: 'always', guard: 'outOfStamina', to: 'airborne', actions: ['tire'] },
  ],
});
