import { defineAbility } from '@surefoot/controller';

/** Holding jump on the way down opens a glider, for so long in each flight. */
export const glide = defineAbility({
  name: 'glide',
  tuning: {
    glideFallSpeed: { default: 30, unit: 'px/s' },
    glideTime: { default: 2, unit: 's', max: 60 },
  },
  memory: { glidedTicks: 0 },
  signals: { gliderOpened: { fallSpeed: 0 } },
  count(c) {
    if (c.foothold) c.glidedTicks = 0;
  },
  guards: {
    mayGlide: (c, tick) => tick.held('jump') && c.vy > 0 && c.glidedTicks < tick.ticks(tick.tuning.glideTime),
    glideOver: (c, tick) => !tick.held('jump') || c.vy < 0 || c.glidedTicks >= tick.ticks(tick.tuning.glideTime),
  },
  actions: {
    openGlider: (c, tick) => tick.signal('gliderOpened', { fallSpeed: c.vy }),
    float(c, tick) {
      c.vy = Math.min(c.vy, tick.tuning.glideFallSpeed);
      c.glidedTicks++;
    },
  },
  // Inside `airborne`, so landing ends it with no rule of its own.
  states: { glide: { parent: 'airborne', entry: ['openGlider'] } },
  transitions: [
    { from: 'fall', on: 'decide', guard: 'mayGlide', to: 'glide' },
    { from: 'glide', on: 'move', actions: ['float', 'move'] },
    { from: 'glide', on: 'always', guard: 'glideOver', to: 'fall' },
  ],
});
