import { defineAbility } from '../core.js';

/**
 * Falls slowly while jump is held (state `glide`), and drifts with the `flow` of zones tagged `'wind'`.
 * An updraught that is faster than `glideFallSpeed` lifts it.
 */
export const glide = /* @__PURE__ */ defineAbility({
  name: 'glide',
  tuning: {
    glideFallSpeed: { default: 40, unit: 'px/s' },
    glideBraking: { default: 1500, unit: 'px/s²', max: 1e12 },
    windAcceleration: { default: 400, unit: 'px/s²', max: 1e12 },
  },
  wakesOn: ['jump'],
  guards: {
    // A press belongs to any jump that wants it, also to the one that waits for the ground.
    mayGlide: (c, tick) =>
      tick.held('jump') && !c.grounded && c.vy >= 0 && (c.buffer < 0 || !(tick.pressed('jump') || tick.aboutToLand())),
    glideOver: (c, tick) =>
      !tick.held('jump') || (c.foothold && c.vy < 0 && !tick.tagged('wind', c.x, c.y, c.width, c.height)),
  },
  actions: {
    spreadWings(c) {
      c.jumpTicks = -1;
    },
    soar(c, tick) {
      const { glideFallSpeed, glideBraking, windAcceleration } = tick.tuning;
      const wind = tick.flow('wind');
      const gust = windAcceleration / tick.tickRate;
      c.carryX = Math.max(c.carryX - gust, Math.min(c.carryX + gust, wind.x));

      const sink = glideFallSpeed + wind.y;
      if (c.vy <= sink) return;
      tick.cancelGravity();
      // The wings check a fall sharply, and the wind then lifts them gently.
      c.vy = Math.max(sink, c.vy - (c.vy > glideFallSpeed ? glideBraking / tick.tickRate : gust));
      if (c.vy < 0 && !tick.fits(0, -1)) c.vy = 0;
    },
    // What the wind gave becomes the body's own speed, which steering wears down.
    foldWings(c) {
      c.vx += c.carryX;
      c.carryX = 0;
    },
  },
  states: { glide: { parent: 'airborne', entry: ['spreadWings'], exit: ['foldWings'] } },
  transitions: [
    // After a wall slide.
    { from: 'fall', on: 'always', guard: 'mayGlide', to: 'glide', priority: -1 },
    { from: 'glide', on: 'move', actions: ['soar', 'steer', 'travel'] },
    { from: 'glide', on: 'always', guard: 'glideOver', to: 'fall' },
  ],
});
