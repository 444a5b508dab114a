import { type CharacterContext, defineAbility, type Tick } from '../core.js';

type Senses = Pick<Tick, 'solid' | 'bounds'>;

/** Pixels to an upright wall on one side, or -1 if none is within `reach`. Slopes and the map's edges are no walls. */
function gapToWall(c: CharacterContext, tick: Senses, side: number, reach: number): number {
  const { bounds } = tick;
  const third = Math.floor(c.height / 3);
  for (let gap = 0; gap <= reach; gap++) {
    const x = side > 0 ? c.x + c.width + gap : c.x - 1 - gap;
    if (x === bounds.x - 1 || x === bounds.x + bounds.width) break;
    if (tick.solid(x, c.y + third, 1, 1) && tick.solid(x, c.y + c.height - 1 - third, 1, 1)) return gap;
  }
  return -1;
}

/** The side of the nearer wall within `reach`, the faced one on a tie, or 0. */
function nearestWall(c: CharacterContext, tick: Senses, reach: number): number {
  const ahead = gapToWall(c, tick, c.facing, reach);
  const behind = gapToWall(c, tick, -c.facing, ahead < 0 ? reach : ahead - 1);
  return behind >= 0 ? -c.facing : ahead >= 0 ? c.facing : 0;
}

/** Falling while pushing against a wall. Holding down lets go. */
function clings(c: CharacterContext, tick: Senses): boolean {
  return !c.grounded && c.vy >= 0 && c.moveX !== 0 && c.moveY <= 0.5 && gapToWall(c, tick, c.moveX, 0) === 0;
}

/** Slides down a wall that it pushes against (state `wallSlide`), and jumps off one: `jumped` with the kind `'wall'`. */
export const wallJump = /* @__PURE__ */ defineAbility({
  name: 'wallJump',
  tuning: {
    wallSlideSpeed: { default: 60, unit: 'px/s' },
    wallJumpScale: { default: 0.92, unit: '×', max: 100 },
    wallJumpPush: { default: 150, unit: 'px/s' },
    wallJumpLockTime: { default: 0.2, unit: 's', max: 60 },
    wallJumpReach: { default: 3, unit: 'px', max: 256, whole: true },
  },
  // The side of the wall last slid on is kept for coyote time, and is 0 after that.
  memory: { wallSide: 0, wallCoyote: -1, wallLock: 0 },
  wakesOn: ['jump', 'moveX'],
  count(c) {
    c.wallCoyote = c.foothold ? -1 : Math.max(c.wallCoyote - 1, -1);
    if (c.wallCoyote < 0) c.wallSide = 0;
    c.wallLock = c.foothold || c.wall !== 0 ? 0 : Math.max(c.wallLock - 1, 0);
  },
  guards: {
    clinging: clings,
    offWall: (c, tick) => !clings(c, tick),
    mayWallJump: (c, tick) =>
      c.buffer >= 0 &&
      (c.wallSide !== 0 || (nearestWall(c, tick, tick.tuning.wallJumpReach) !== 0 && !tick.aboutToLand())),
    steeringLocked: (c) => c.wallLock > 0,
  },
  actions: {
    touchWall(c, tick) {
      tick.attach(tick.platformIn(c.moveX > 0 ? c.x + c.width : c.x - 1, c.y, 1, c.height));
    },
    leaveWall: (_, tick) => tick.attach(0),
    gripWall(c, tick) {
      c.vy = Math.min(c.vy, tick.tuning.wallSlideSpeed);
      c.wallSide = c.moveX < 0 ? -1 : 1;
      c.wallCoyote = tick.ticks(tick.tuning.coyoteTime);
    },
    kickOffWall(c, tick) {
      const { jumpSpeed, wallJumpScale, wallJumpPush, wallJumpLockTime, wallJumpReach } = tick.tuning;
      c.facing = -(nearestWall(c, tick, wallJumpReach) || c.wallSide);
      c.vx = c.facing * wallJumpPush;
      c.carryX = c.wallSide = 0;
      c.wallCoyote = -1;
      c.wallLock = tick.ticks(wallJumpLockTime);
      tick.jump(jumpSpeed * wallJumpScale, 'wall');
    },
  },
  states: { wallSlide: { parent: 'airborne', entry: ['touchWall'], exit: ['leaveWall'] } },
  transitions: [
    { from: ['fall', 'glide?'], on: 'always', guard: 'clinging', to: 'wallSlide' },
    { from: 'wallSlide', on: 'always', guard: 'offWall', to: 'fall' },
    { from: 'wallSlide', on: 'move', actions: ['touchWall', 'gripWall', 'move'] },
    { from: 'airborne', on: 'decide', guard: 'mayWallJump', to: 'jump', actions: ['kickOffWall'] },
    // Steering is left out, not overruled, so that a dash or a shot still goes where the player points.
    { from: 'airborne', on: 'move', guard: 'steeringLocked', actions: ['cutJump', 'travel'] },
  ],
});
