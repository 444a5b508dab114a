import { defineAbility } from '../core.js';

/** Jumps in mid-air, signalled as `jumped` with the kind `'double'`. Ground, springs and ladders give them back. */
export const doubleJump = /* @__PURE__ */ defineAbility({
  name: 'doubleJump',
  tuning: {
    airJumps: { default: 1, max: 100, whole: true },
    airJumpScale: { default: 0.9, unit: '×', max: 100 },
  },
  memory: { airJumpsUsed: 0 },
  wakesOn: ['jump'],
  count(c) {
    if (c.foothold) c.airJumpsUsed = 0;
  },
  guards: {
    // A press is left in the buffer while the ground is about to answer it, or while a jump would slow the rise.
    mayJumpAgain: (c, tick) =>
      c.buffer >= 0 &&
      c.airJumpsUsed < tick.tuning.airJumps &&
      c.vy > -tick.tuning.jumpSpeed * tick.tuning.airJumpScale &&
      !tick.aboutToLand(),
  },
  actions: {
    jumpAgain(c, tick) {
      c.airJumpsUsed++;
      tick.jump(tick.tuning.jumpSpeed * tick.tuning.airJumpScale, 'double');
    },
  },
  // It is the only jump that costs something, so every other one is tried first.
  transitions: [
    { from: 'airborne', on: 'decide', guard: 'mayJumpAgain', to: 'jump', actions: ['jumpAgain'], priority: -1 },
  ],
});
